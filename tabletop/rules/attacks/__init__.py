"""An attack as figures that players can edit, and its exact odds, in values that name no game."""
