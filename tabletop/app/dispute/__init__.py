"""The quick dispute: a ruling both ways from a few readings of a tape."""
