"""Attacks on an area: the templates that a game supplies, and placing one."""
