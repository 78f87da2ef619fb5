"""What a game must say for its tables to be checked, and to be laid out."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

import numpy as np
import shapely

from ...geometry.arrays import Flags, Floats
from ...geometry.bases import wholly_inside
from ...scene.board import Board
from ...scene.model import Model
from ...scene.scene import Scene
from ..sight.layout import Layout
from .report import SetupIssue
from .scenario import Scenario


class TerrainRecipe(NamedTuple):
    """How to fill a table from the kit. Pieces go down in pairs, a half turn apart, so that the sides are alike."""

    pairs: tuple[str, ...]  # each is tried once, in order
    gap: float  # between bodies
    filler: tuple[str, ...] = ()  # then these at random,
    coverage: float = 0.0  # until this share of the board is under terrain
    singles: tuple[str, ...] = ()  # first of all: one of each, half-way between the sides
    is_on_grid: bool = False  # pieces fill cubes, and thin ones stand on their faces


class SetupRules(Protocol):
    scenarios: tuple[Scenario, ...]
    recipe: TerrainRecipe
    has_usual_zones: bool = True  # False if only a scenario can say where to deploy

    def deployment_depth(self, board: Board) -> float:
        """How far the usual deployment zones reach from two facing edges, in inches."""

    def faults(self, layout: Layout) -> Iterable[SetupIssue]:
        """Beyond those that every game has."""
        return ()

    def advice(self, layout: Layout) -> Iterable[SetupIssue]:
        return ()

    def must_deploy_in_zone(self, model: Model) -> bool:
        return True

    def are_in_zone(self, zone: shapely.Geometry, volumes: Floats) -> Flags:
        return wholly_inside(zone, volumes)

    def have_room(self, layout: Layout, spots: Floats, taken: Floats) -> Flags:
        """Whether a model may join its team at each spot, bases aside, with the others at `taken`."""
        return np.ones(len(spots), bool)

    def terrain_room(self, scene: Scene) -> shapely.Geometry | None:
        """What the whole of the next piece must lie within, if the book limits that."""
        return None

    def still_to_place(self, scene: Scene) -> tuple[str, ...]:
        """The kit's names for what is left of the game's pool of terrain."""
        return ()
