"""What a roster costs, and putting it on a table."""
