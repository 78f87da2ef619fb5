"""What a game must supply (`ruleset`), and what all games share. It is handed a game, and never looks one up."""
