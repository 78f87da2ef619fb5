"""The window: tools, panels and key bindings."""
