"""Asks a ruleset one question across the whole table."""
