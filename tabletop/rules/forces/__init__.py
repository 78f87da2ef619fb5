"""Rosters: the books' figures, what a force costs, its file, and putting it on a table."""
