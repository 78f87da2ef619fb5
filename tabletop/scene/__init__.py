"""What is on a table, as frozen values, and the file format that holds them. Knows no game."""
