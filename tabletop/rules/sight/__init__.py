"""Sight under any game: from a layout, through the proof and what a game makes of it, to a ruling."""
