"""The terrain editor: one tool, whose modes are in its side panel."""
