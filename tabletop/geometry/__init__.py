"""Facts about shapes on a table: footprints, solids, sight and standing. Knows no game."""

from .arrays import Flags, Floats, Ints
from .tolerances import AT_LIMIT, BUMP, TOUCHING
from .vectors import Point, Vec
from .volume import Volume
