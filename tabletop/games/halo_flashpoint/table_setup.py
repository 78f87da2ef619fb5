"""Cube capacity, and sample scenarios. The rules summary prints none, so these are our own."""

from collections import defaultdict
from collections.abc import Iterator
from typing import final

import numpy as np
import shapely

from ...geometry import Flags, Floats
from ...rules.places import cubes_at
from ...rules.setup.report import SetupIssue
from ...rules.setup.scenario import Objective, Scenario, Shapes, area, facing_strips
from ...rules.setup.setup_rules import SetupRules, TerrainRecipe
from ...rules.sight import Layout
from ...scene import Board, Cube, cube_name
from .cubes import cube_of, square_of
from .movement import capacity_of

_SAMPLE = "This is our own sample, not an official scenario. Change it to match yours."
_PANELS = ["panel-wall"] * 5 + ["panel-window", "panel-doorway", "panel-barrier"] * 2


def _first_rows(board: Board) -> Shapes:
    return facing_strips(board.cube_side)(board)


def _corners(board: Board) -> Shapes:
    reach = min(2 * board.cube_side, board.width / 2, board.depth / 2)
    far = shapely.box(board.width - reach, board.depth - reach, board.width, board.depth)
    return [shapely.box(0, 0, reach, reach), far]


def _flags(board: Board) -> list[Objective]:
    columns, rows = board.columns_and_rows
    squares = square_of(board, (columns // 2, 0, 0)), square_of(board, ((columns - 1) // 2, rows - 1, 0))
    return [Objective(f"flag-{n + 1}", square.centroid.coords[0], player=n) for n, square in enumerate(squares)]


def _strongholds(board: Board) -> list[Objective]:
    columns, rows = board.columns_and_rows
    near = columns // 4, (rows - 1) // 2
    cubes = (*near, 0), (columns - 1 - near[0], rows - 1 - near[1], 0)
    return [area(f"stronghold-{number}", square_of(board, cube)) for number, cube in enumerate(cubes, 1)]


@final
class HaloSetup(SetupRules):
    has_usual_zones = False
    scenarios = (
        Scenario("sample-skirmish", "Sample: skirmish", _first_rows, note=_SAMPLE),
        Scenario("sample-corners", "Sample: opposite corners", _corners, note=_SAMPLE),
        Scenario("sample-flags", "Sample: two flags", _first_rows, _flags, _SAMPLE),
        Scenario("sample-strongholds", "Sample: two strongholds", _first_rows, _strongholds, _SAMPLE),
    )
    recipe = TerrainRecipe(pairs=(*["container-short"] * 2, *_PANELS, "crate", "pillar"), gap=0.0, is_on_grid=True)

    def faults(self, layout: Layout) -> Iterator[SetupIssue]:
        sharing: dict[tuple[Cube, str], list[str]] = defaultdict(list)
        for model in layout.scene.models:
            sharing[cube_of(layout, model), model.team].append(model.id)
        for (cube, team), ids in sharing.items():
            if len(ids) > 1 and len(ids) > (capacity := capacity_of(layout, cube)):
                message = f"{cube_name(cube)} holds {len(ids)} of {team}'s models, and has room for {capacity}."
                yield SetupIssue("cube-full", tuple(ids), message)

    def are_in_zone(self, zone: shapely.Geometry, volumes: Floats) -> Flags:
        """Flags the volumes that have the centre of their base in the zone."""
        return shapely.intersects_xy(zone, volumes[:, 0], volumes[:, 1])

    def have_room(self, layout: Layout, spots: Floats, taken: Floats) -> Flags:
        cubes, free = cubes_at(layout.scene.board, spots), np.ones(len(spots), bool)
        held, counts = np.unique(cubes_at(layout.scene.board, taken), axis=0, return_counts=True)
        for cube, count in zip(held, counts, strict=True):
            if count >= capacity_of(layout, tuple(cube)):
                free &= (cubes != cube).any(axis=1)
        return free

    def deployment_depth(self, board: Board) -> float:
        """The first row of cubes, for a table with no scenario to give its own."""
        return board.cube_side
