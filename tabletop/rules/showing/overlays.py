"""What a game adds to the picture of a table: its grid, its deployment zones, and insights on a model."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

from ...geometry.arrays import Floats, Ints
from ...geometry.cube_grid import cube_edges
from ...geometry.tolerances import TOUCHING
from ...scene.board import LEVEL_ALLOWANCE, Board, Zone, cube_name
from ...scene.model import Model
from ...scene.scene import Scene
from ..games import ruleset_of
from ..setting_up.scenario import Shapes, facing_strips
from ..sight.verdicts import layout_of
from .insights import Insights

_MOST_LEVELS = 12


@dataclass(frozen=True, eq=False)
class Grid:
    """Every cube on the table, and those above it that terrain reaches. Levels count from zero."""

    side: float
    cubes: Ints  # (n, 3): column, row and level
    labels: tuple[str, ...]  # for each cube
    centres: Floats  # (n, 3): the middle of each cube's floor
    lines: Floats  # (m, 2, 3): every edge, once
    line_levels: Ints  # (m,): the level whose floor the line lies in or rises from

    @property
    def levels(self) -> int:
        return int(self.cubes[:, 2].max()) + 1


def grid_of(scene: Scene) -> Grid | None:
    """None in a game without cubes. It changes only with the board and the terrain."""
    if ruleset_of(scene).schema.cube is None:
        return None
    side, cubes = scene.board.cube_side, _cubes_in_play(scene)
    lines = cube_edges(cubes, side)
    levels = np.rint(lines[:, :, 2].min(axis=1) / side).astype(np.int64)
    labels = tuple(cube_name(cube) for cube in cubes.tolist())
    return Grid(side, cubes, labels, (cubes + np.array([0.5, 0.5, 0.0])) * side, lines, levels)


def _cubes_in_play(scene: Scene) -> Ints:
    side, stacks = scene.board.cube_side, np.argwhere(np.ones(scene.board.columns_and_rows, bool))
    squares = shapely.box(*(stacks * side + TOUCHING).T, *((stacks + 1) * side - TOUCHING).T)
    levels = np.ones(len(stacks), np.int64)
    for piece in scene.terrain.where(scene.terrain.bodies):
        reached = min(math.floor((piece.top + LEVEL_ALLOWANCE) / side) + 1, _MOST_LEVELS)
        levels = np.maximum(levels, reached * shapely.intersects(piece.footprint, squares))
    return np.array([(*stack, level) for stack, count in zip(stacks, levels, strict=True) for level in range(count)])


def deployment_zones(scene: Scene) -> tuple[Zone, ...]:
    """The scene's own, and for each of the first two teams that has none, the game's usual strip along a long edge."""
    own = tuple(zone for zone in scene.zones if zone.kind == "deployment")
    teams = list(scene.teams[:2])
    # Each team keeps to the side that it is already on.
    seatings = _usual_strips(scene.board, ruleset_of(scene).deployment_depth(scene.board))
    places = [_places_of(scene, team) for team in teams]
    strips = min(seatings, key=lambda pair: sum(each.sum() for each in map(shapely.distance, places, pair)))
    usual = (
        Zone(f"{team}-usual-zone", "deployment", tuple(strip.exterior.coords[:-1]), team)
        for team, strip in zip(teams, strips, strict=False)
        if all(zone.team != team for zone in own)
    )
    return (*own, *usual)


@lru_cache(maxsize=8)
def _usual_strips(board: Board, depth: float) -> list[Shapes]:
    """Each way to seat two teams. On a square board, every edge is a long one."""
    strips = facing_strips(depth)(board)
    pairs = [strips]
    if board.width == board.depth:
        pairs.append([shapely.transform(strip, np.fliplr) for strip in strips])
    return [seating for pair in pairs for seating in (pair, pair[::-1])]


def _places_of(scene: Scene, team: str) -> Shapes:
    spots = [model.at[:2] for model in scene.models if model.team == team and min(model.at[:2]) >= 0]
    zones = [shapely.Polygon(zone.outline).centroid for zone in scene.zones if zone.team == team]
    return zones or shapely.points(np.reshape(spots, (-1, 2)))


def insights_on(scene: Scene, model: Model) -> Insights:
    return ruleset_of(scene).insights(layout_of(scene), scene.model(model.id))
