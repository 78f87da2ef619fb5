"""A game being played: its options, its log and its autosave. Nothing here names a game."""
