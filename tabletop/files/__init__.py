"""Scenes and rosters to and from disk: the format, the kit, bundles, importers and caches. Knows no game."""
