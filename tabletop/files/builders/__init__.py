"""Imports the rosters that other list builders save."""
