"""The rulebooks. Geometry reports facts; these packages interpret them, in the players' words."""
