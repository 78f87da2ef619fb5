"""What every game's turn is written with: choices, the questions they ask, and the table they change."""
