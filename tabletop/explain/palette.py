"""The colours that mean something, on the table and in the panels."""

from ..render.colours import colour_of

GOOD, CAUTION, BAD = colour_of("#5fe08a"), colour_of("#ffc44d"), colour_of("#ff6b61")
MUTED, TAPE = colour_of("#a3adba"), colour_of("#7fd6ff")
