"""Edits: each takes a scene and returns a new one, or raises SceneError and changes nothing."""
