"""Playing a game in the window. It knows choices and questions, and names no rulebook."""
