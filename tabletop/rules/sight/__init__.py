"""Rulings on sight: a `Layout` gives a `Sighting`, of which a game's `SightRules` make `Findings` for a `Ruling`."""
