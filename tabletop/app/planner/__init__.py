"""Routes, threat maps, deployments and set-up checks, in the window."""
