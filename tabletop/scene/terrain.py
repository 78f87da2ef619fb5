"""Pieces of terrain, and all of a table's pieces together."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import shapely

from ..geometry import Flags, Vec
from ..geometry.obstacles import Obstacles, Placed, pack
from .shapes import Shape, solid_of
from .vocabulary import AREA_TRAITS, BODY_TRAITS


@dataclass(frozen=True)
class Piece:
    id: str
    shape: Shape
    at: Vec = (0.0, 0.0, 0.0)
    turn: float = 0.0
    traits: tuple[str, ...] = ()
    look: str | None = None
    colour: str | None = None
    notes: str = ""
    # For asking "what if it were taller?" without rebuilding its mesh. Never saved.
    stretch: float = 1.0
    is_open: bool = False  # a door or hatch that stands open is in nobody's way
    kit: str | None = field(default=None, compare=False)  # the kit's name for it, if it came from there
    breached_for: tuple[str, ...] = ()  # the teams that may move through it
    paired_with: str | None = None  # the id of a portal's other end. One of the two is enough

    def has(self, *traits: str) -> bool:
        """Whether it has any of these traits."""
        return any(trait in self.traits for trait in traits)

    @property
    def is_body(self) -> bool:
        return not self.is_open and (self.has(*BODY_TRAITS) or not self.has(*AREA_TRAITS))

    @property
    def top(self) -> float:
        return self.at[2] + self.shape.height * self.stretch

    @cached_property
    def placed(self) -> Placed:
        return Placed(solid_of(self.shape), self.at, self.turn, self.stretch)

    @cached_property
    def footprint(self) -> shapely.Geometry:
        """Its outline on the table, seen from above."""
        turning = self.placed.matrix[:2, :2].T
        return shapely.transform(self.shape.outline, lambda points: points @ turning + self.at[:2])


@dataclass(frozen=True)
class Terrain:
    """All the pieces. Scenes that differ only in their models share it, and all that is worked out here."""

    pieces: tuple[Piece, ...] = ()

    def __iter__(self) -> Iterator[Piece]:
        return iter(self.pieces)

    def __len__(self) -> int:
        return len(self.pieces)

    @cached_property
    def obstacles(self) -> Obstacles:
        """The pieces' true shapes, in order, packed for the kernels."""
        return pack([piece.placed for piece in self])

    @cached_property
    def bodies(self) -> Flags:
        return np.array([piece.is_body for piece in self], bool)

    @cached_property
    def _by_trait(self) -> dict[tuple[str, ...], Flags]:
        return {}

    def having(self, *traits: str) -> Flags:
        """For each piece, whether it has any of these traits."""
        if traits not in self._by_trait:
            self._by_trait[traits] = np.array([piece.has(*traits) for piece in self], bool)
        return self._by_trait[traits]

    def areas_having(self, *traits: str) -> Flags:
        return self.having(*traits) & ~self.bodies

    def where(self, flags: Flags) -> list[Piece]:
        return [self.pieces[index] for index in np.flatnonzero(flags)]

    def other_end(self, portal: Piece) -> Piece | None:
        return next((each for each in self if each.id == portal.paired_with or each.paired_with == portal.id), None)

    def replacing(self, piece: Piece) -> "Terrain":
        return Terrain(tuple(piece if old.id == piece.id else old for old in self))
