"""What a game has to show about a table or a model, beyond its rulings."""
