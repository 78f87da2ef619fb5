"""A computer player, which chooses one of a game's options. It knows no game by name."""
