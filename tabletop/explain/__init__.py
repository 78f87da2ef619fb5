"""Lays out rulings as text, and as marks to draw."""
