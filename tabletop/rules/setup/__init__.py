"""Deployment zones, scenarios, the check of a table, and the `SetupRules` that a game supplies."""
