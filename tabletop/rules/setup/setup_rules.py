"""What a game must supply for its tables to be checked, and to be laid out."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

import numpy as np
import shapely

from ...geometry import Flags, Floats
from ...geometry.bases import wholly_inside
from ...scene import Board, Model, Scene
from ..sight import Layout
from .report import SetupIssue
from .scenario import Scenario


class TerrainRecipe(NamedTuple):
    """How to fill a table from the kit. Pieces go down in pairs, a half turn apart, so that the sides are alike."""

    pairs: tuple[str, ...]  # each is tried once, in order
    gap: float  # inches between solid pieces
    filler: tuple[str, ...] = ()  # then these at random,
    coverage: float = 0.0  # until this share of the board is under terrain
    singles: tuple[str, ...] = ()  # first of all: one of each, half-way between the sides
    is_on_grid: bool = False  # pieces fill cubes, and thin ones stand on their faces


class SetupRules(Protocol):
    """Says how a table is laid out and checked. A game gives `scenarios`, `recipe` and `deployment_depth`."""

    scenarios: tuple[Scenario, ...]  # the ready-made zones and objectives that a player may pick
    recipe: TerrainRecipe  # for generating a table
    has_usual_zones: bool = True  # False if only a scenario can say where to deploy

    def deployment_depth(self, board: Board) -> float:
        """How far the usual deployment zones reach from two facing edges, in inches."""

    def faults(self, layout: Layout) -> Iterable[SetupIssue]:
        """The game's own rules that the table breaks. Overlaps, the board's edge and zones are checked already."""
        return ()

    def advice(self, layout: Layout) -> Iterable[SetupIssue]:
        """What is legal about the table but may play badly."""
        return ()

    def must_deploy_in_zone(self, layout: Layout, model: Model) -> bool:
        """Whether it is a fault for the model to start outside its team's zone."""
        return True

    def are_in_zone(self, zone: shapely.Geometry, volumes: Floats) -> Flags:
        """For each model's volume, whether it counts as deployed in the zone."""
        return wholly_inside(zone, volumes)

    def have_room(self, layout: Layout, spots: Floats, taken: Floats) -> Flags:
        """For each spot, whether a model may join its team there, bases aside, with the others at `taken`."""
        return np.ones(len(spots), bool)

    def terrain_room(self, scene: Scene) -> shapely.Geometry | None:
        """The area that the whole of the next piece must lie within. None if the book sets no limit."""
        return None

    def still_to_place(self, scene: Scene) -> tuple[str, ...]:
        """The kit's names for what is left of the game's pool of terrain."""
        return ()
