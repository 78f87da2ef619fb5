"""The mesh file formats, and the cache that makes a second opening quick."""
