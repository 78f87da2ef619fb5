"""Attacks on an area under any game."""
