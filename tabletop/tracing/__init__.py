"""A table traced on a photo: what was clicked, the table that it makes, and how far that may be out."""
