"""Each table of a scene file, to and from its value."""
