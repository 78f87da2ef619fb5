"""Ways across the table for a real base. docs/movement.md explains the method."""
