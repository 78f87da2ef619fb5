"""A scene together with the files that it needs."""
