"""Routes and reach, the `MovementRules` that a game supplies, and a mover for games that measure with a tape."""
