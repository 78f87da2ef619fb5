"""Setting up a table: what every game shares. Each game adds its own in its `setting_up` module."""
