"""A scenario's objectives in play: finding them, and moving them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from ...scene import Marker, Zone, reading
from ...scene.positions import standing_point
from ..setup.zones import deployment_area
from .scoring import OBJECTIVE, is_on
from .scoring_places import shape_of
from .table import Table

Goal = Marker | Zone


def objectives_named(table: Table, start: str) -> list[Goal]:
    """The objectives whose ids start like that."""
    things = (each for each in table.scene.things if isinstance(each, Marker | Zone))
    return [each for each in things if each.kind == OBJECTIVE and each.id.startswith(start)]


def touched_by(table: Table, id: str, start: str) -> list[Goal]:
    return [each for each in objectives_named(table, start) if is_on(table.referee, table[id], each)]


def middle_of(goal: Goal) -> list[float]:
    return [round(each, 4) for each in shape_of(goal).centroid.coords[0]]


def move_objective(table: Table, goal: Goal, place: list[float], team: str) -> None:
    """Puts its middle there, and gives it to that team."""
    scene = table.scene
    with reading(goal.id):
        at = standing_point(scene.board, scene.terrain, Marker(goal.id, (0, 0, 0)).as_model, place)
    if isinstance(goal, Marker):
        table.change_marker(goal.id, at=at, team=team)
        return
    corners = np.round(np.array(goal.outline) + at[:2] - middle_of(goal), 4).tolist()
    moved = replace(goal, outline=tuple(map(tuple, corners)), team=team)
    table.scene = replace(scene, zones=tuple(moved if each.id == moved.id else each for each in scene.zones))


def bring_to_the_side_of(table: Table, defender: str, goals: Sequence[Goal], owner: str) -> None:
    """Turns the objectives about the middle of the board, if they lie on the side of the defender's enemy."""
    board, middle = table.scene.board, shapely.MultiPoint([*map(middle_of, goals)]).centroid
    teams = defender, table.rivals_of(defender)[0]
    own, other = (deployment_area(table.referee, team).distance(middle) for team in teams)
    for goal in goals if other < own else ():
        x, y = middle_of(goal)
        move_objective(table, goal, [board.width - x, board.depth - y], owner)
