"""A game being played: its options and its log. Nothing here names a game."""
