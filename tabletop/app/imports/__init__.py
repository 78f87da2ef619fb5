"""Meshes, maps and photos, brought in by dropping them or from the menu."""
