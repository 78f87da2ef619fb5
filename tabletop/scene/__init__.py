"""What is on a table or in a roster, as frozen values, and edits of them. Knows no game, and opens no file."""
