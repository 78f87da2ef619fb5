"""Forced movement by one cube: scatter and knockback, with the walls and falls on the way."""

import itertools
import math
from dataclasses import replace

from ...geometry import Vec
from ...geometry.tolerances import LEVEL_ALLOWANCE
from ...rules.places import cube_at
from ...rules.referee import Referee
from ...rules.setup.zones import why_cube_full
from ...rules.turns import Table
from ...rules.turns.moves import ask_path, floor_below, why_no_room
from ...scene import Cube, Model, Scene, cube_name
from . import constants, damage, dice
from .attacks import impact
from .cube_terrain import Room, Step, cube_terrain_of, stepped
from .movement import CAPACITY, capacity_of, gravity_dice

# The book lacks its diagram. Ours starts with the far side of the table, and goes clockwise.
COMPASS = tuple((x, y, 0) for x, y in ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)))
WALL_DICE, _TO_LAND = 4, 5
_PLACES_IN_A_CUBE = (0.5, 0.5), *itertools.product((0.25, 0.75), repeat=2)


def scatter_step(table: Table) -> Step:
    return COMPASS[table.die("scatter", len(COMPASS)) - 1]


def step_away(start: Vec, end: Vec) -> Step:
    eighths = round(math.atan2(end[0] - start[0], end[1] - start[1]) / (math.pi / 4))
    return COMPASS[eighths % len(COMPASS)]


def is_on_board(scene: Scene, cube: Cube) -> bool:
    return all(0 <= index < count for index, count in zip(cube, scene.board.columns_and_rows, strict=False))


def rooms_beyond(referee: Referee, start: Vec, step: Step) -> list[Room]:
    """Where the step may lead from that point: nowhere, if a wall or the board's edge bars it."""
    terrain = cube_terrain_of(referee.layout)
    rooms = (there for here in terrain.rooms_meant_by(start) for there in terrain.beyond(here, step))
    return [room for room in rooms if is_on_board(referee.scene, room.cube)]


def spot_in(referee: Referee, model: Model, rooms: list[Room], lands: bool | None = None) -> Vec | None:
    """Somewhere free in those rooms of one cube, or below them. `lands` says whether it is on the cube's own floor."""
    cube, terrain, board = rooms[0].cube, cube_terrain_of(referee.layout), referee.scene.board
    for across, along in _PLACES_IN_A_CUBE:
        spot = _dropped_in(referee.scene, model, cube, across, along)
        is_free = not why_no_room(referee.layout, model, spot) and not why_cube_full(referee, replace(model, at=spot))
        entered = terrain.room_at((spot[0], spot[1], max(spot[2], cube[2] * board.cube_side)))
        if is_free and entered in rooms and lands in (None, cube_at(board, spot) == cube):
            return spot
    return None


def lands_on_partial_floor(table: Table, cube: Cube) -> bool | None:
    """Rolls for something that scatters into a cube with only part of a floor. None for any other cube."""
    is_partial = cube[2] > 0 and capacity_of(table.layout, cube) < CAPACITY
    return table.die("to land on the walkway", dice.SIDES) >= _TO_LAND if is_partial else None


def throw_model(table: Table, id: str, step: Step, is_scatter: bool = False) -> bool:
    """Throws the model one step, into any wall and down any fall, and returns whether it reached another cube."""
    scene, cube = table.scene, cube_at(table.scene.board, table[id].at)
    if not (rooms := rooms_beyond(table.referee, table[id].at, step)):
        _slam(table, id)
        return False
    lands = lands_on_partial_floor(table, rooms[0].cube) if is_scatter else None
    spot = spot_in(table.referee, table[id], rooms, lands)
    if spot is None:
        table.say(f"There is no room for {id} in {cube_name(stepped(cube, step))}.")
        return False
    table.put(id, spot)
    table.unmark(id, constants.CROUCHED)
    table.say(f"{id} is thrown into {cube_name(cube_at(scene.board, spot))}.")
    _let_owner_place(table, id)
    fall(table, id, cube[2] - cube_at(scene.board, spot)[2])
    return True


def _slam(table: Table, id: str) -> None:
    table.say(f"{id} is slammed into a wall.")
    if damage.resolve_attack(table, impact(table.referee, table[id], WALL_DICE, "wall")).is_hit:
        damage.pin(table, id)


def _let_owner_place(table: Table, id: str) -> None:
    if table.confirm(table[id].team, f"Does {id} stand elsewhere in that cube?"):
        table.put(id, ask_path(table, id, 0).to)


def fall(table: Table, id: str, levels: int) -> None:
    if count := gravity_dice(table.referee, table[id], levels):
        table.say(f"{id} falls {levels} levels.")
        damage.resolve_attack(table, impact(table.referee, table[id], count, "fall"))
        damage.pin(table, id)


def landing(table: Table, thrower: Model, cube: Cube) -> Cube:
    """Where something that scatters into the cube comes to rest."""
    scene, lands = table.scene, lands_on_partial_floor(table, cube)
    places = _PLACES_IN_A_CUBE[:1] if lands is None else _PLACES_IN_A_CUBE
    levels = [min(cube[2], cube_at(scene.board, _dropped_in(scene, thrower, cube, *each))[2]) for each in places]
    return cube if lands else (cube[0], cube[1], min(levels))


def _dropped_in(scene: Scene, model: Model, cube: Cube, across: float, along: float) -> Vec:
    """Where the model lands if it is let go under the cube's ceiling, those shares of the way over it."""
    side = scene.board.cube_side
    x, y = (cube[0] + across) * side, (cube[1] + along) * side
    return x, y, floor_below(scene, model, (x, y, (cube[2] + 1) * side - 3 * LEVEL_ALLOWANCE))
