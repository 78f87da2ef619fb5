"""An attack as figures that players can edit, its exact odds, and the `AttackRules` that a game supplies."""
