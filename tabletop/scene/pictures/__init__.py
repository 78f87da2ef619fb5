"""The picture under the table: reading it, and straightening it to scale."""
