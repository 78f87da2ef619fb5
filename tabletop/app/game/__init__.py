"""Playing a game in the window. It knows offers and questions, and names no ruleset."""
