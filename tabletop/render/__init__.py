"""Draws a scene and marks into any framebuffer. Knows no rules, and opens no window."""
