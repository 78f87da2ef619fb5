"""Other programs' files, turned into scenes."""
