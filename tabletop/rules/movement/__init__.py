"""Moving a model: what every game shares. Each game lists its own modes in its `movement` module."""
