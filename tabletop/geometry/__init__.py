"""Facts about shapes on a table: footprints, solids, sight and standing. Knows no game."""

from .arrays import Flags, Floats, Ints
from .vectors import Point, Vec
from .volume import Volume
