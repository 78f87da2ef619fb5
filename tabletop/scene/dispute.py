"""The tape readings of a quick dispute, as they were typed."""

from dataclasses import dataclass

Length = float | str

SHOOTER, TARGET = "shooter", "target"


@dataclass(frozen=True)
class Figure:
    """One of the two models. Sizes override the preset's. With neither, it is the game's usual model."""

    preset: str | None = None
    base: Length | None = None
    height: Length | None = None
    standing_on: Length = 0.0  # it stands at the very edge of something this tall


@dataclass(frozen=True)
class Obstacle:
    along: Length | None = None  # level, from the shooter's base to its near face. Not needed if it is touching
    side: Length = 0.0  # from the tape to its middle: the shooter's right is positive
    height: Length | None = None  # sizes left out are those of its kind
    kind: str = "wall"
    width: Length | None = None  # across the tape
    depth: Length | None = None  # along the tape
    touching: str | None = None  # SHOOTER or TARGET: it slides along the tape until it meets that base
    side_to_edge: bool = False  # `side` runs to its nearer end, and it stretches away from the tape
    # Of a window or a doorway, which is in the middle of its wall.
    sill: Length | None = None  # from the table
    opening_width: Length | None = None
    opening_height: Length | None = None


@dataclass(frozen=True)
class Dispute:
    rules: str
    distance: Length  # base to base
    obstacles: tuple[Obstacle, ...] = ()
    shooter: Figure = Figure()
    target: Figure = Figure()
    weapon: Length | None = None  # the shooter's: a name from the game's lists, or just a range
    direct: bool = False  # the tape slanted straight from base to base, and was not held level
