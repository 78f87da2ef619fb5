"""Pieces of terrain, and all of a table's pieces together."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import shapely

from ..geometry import TOUCHING, Flags, Ints, Vec
from ..geometry.obstacles import Obstacles, Placed, pack
from ..geometry.tiles import seamless, touching_pairs
from ..geometry.topology import group_labels
from .shapes import EVERY_HEIGHT, Shape, solid_of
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

    @property
    def ground_top(self) -> float:
        """How high it reaches as difficult, hazardous or rift ground. With no height, it lies on its own surface."""
        return self.at[2] + 2 * TOUCHING if not self.is_body and self.shape.height == EVERY_HEIGHT else self.top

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
    def grounds(self) -> Obstacles:
        """`obstacles`, with each piece only as tall as its `ground_top`."""
        return pack([each.placed._replace(stretch=(each.ground_top - each.at[2]) / each.shape.height) for each in self])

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

    @cached_property
    def wholes(self) -> Ints:
        """A number for each piece, shared by the tiles of one whole: touching areas or hills, alike in all else."""
        rows = np.flatnonzero([not piece.is_open and (piece.has("hill") or not piece.is_body) for piece in self])
        pairs = rows[touching_pairs([self.pieces[row].footprint for row in rows])].T.tolist()
        alike = [pair for pair in pairs if _are_alike(self.pieces[pair[0]], self.pieces[pair[1]])]
        return group_labels(len(self), *np.array(alike, np.int64).reshape(-1, 2).T)

    @cached_property
    def _tiled(self) -> list[Ints]:
        """The rows of the tiles of each whole that has more than one."""
        return [np.flatnonzero(self.wholes == whole) for whole in np.flatnonzero(np.bincount(self.wholes) > 1)]

    def with_whole(self, flags: Flags) -> Flags:
        """The flags, whose last axis starts with the pieces, with every tile of a whole flagged if any one is."""
        flags = flags.copy() if self._tiled else flags
        for rows in self._tiled:
            flags[..., rows] = flags[..., rows].any(axis=-1, keepdims=True)
        return flags

    @cached_property
    def _whole_footprints(self) -> dict[str, shapely.Geometry]:
        wholes = [(rows, seamless([self.pieces[row].footprint for row in rows])) for rows in self._tiled]
        return {self.pieces[row].id: footprint for rows, footprint in wholes for row in rows}

    def whole_footprint(self, piece: Piece) -> shapely.Geometry:
        """The footprint of the whole that the piece is a tile of, or else its own."""
        return self._whole_footprints.get(piece.id) or piece.footprint

    def other_end(self, portal: Piece) -> Piece | None:
        return next((each for each in self if each.id == portal.paired_with or each.paired_with == portal.id), None)

    def replacing(self, piece: Piece) -> "Terrain":
        return Terrain(tuple(piece if old.id == piece.id else old for old in self))


def _are_alike(one: Piece, other: Piece) -> bool:
    is_level = abs(one.at[2] - other.at[2]) <= TOUCHING and abs(one.top - other.top) <= TOUCHING
    return is_level and set(one.traits) == set(other.traits)
