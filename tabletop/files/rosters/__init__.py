"""Roster files, and the bundled catalogue of each printed book's profiles, weapons and gear."""
