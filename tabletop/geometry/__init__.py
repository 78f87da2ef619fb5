"""Facts about shapes on a table: footprints, solids, sight and standing. Knows no game."""
