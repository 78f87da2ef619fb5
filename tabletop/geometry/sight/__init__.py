"""Sight between volumes: the proof, a line fit to show, and the share of a target that is seen."""
