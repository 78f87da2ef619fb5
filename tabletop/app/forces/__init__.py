"""Building a force, and bringing it to the table."""
