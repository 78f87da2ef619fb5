"""What is laid over the table: menus, bars and the side panel."""
