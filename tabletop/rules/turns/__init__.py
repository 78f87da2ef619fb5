"""What a game's turn is written with: its `TurnRules`, offers, questions, and the `Table` that actions change."""
