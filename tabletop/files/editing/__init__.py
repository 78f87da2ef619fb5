"""Edits that are given as the keys of a file, which may name a mesh, a picture or a piece of the kit."""
