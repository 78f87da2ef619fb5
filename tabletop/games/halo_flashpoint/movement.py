"""Advancing and sprinting, cube by cube."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from types import MappingProxyType
from typing import final

import numpy as np
import shapely

from ...geometry import AT_LIMIT, Flags, Floats, Vec
from ...rules.movement.destinations import why_no_footing
from ...rules.movement.modes import STEP, Charge, Mode, MovementRules, Mover
from ...rules.movement.route import Reach, Remark, Route
from ...rules.named import Bearing, OnTable
from ...rules.places import cube_at, cubes_at
from ...rules.profiles import stat_of
from ...rules.sight import Layout, Reason
from ...rules.spots import are_vacant, have_floors, resting_spots, size_of
from ...rules.wording import listed
from ...scene import Cube, Model, cube_name
from . import constants
from .cube_steps import CubeSearch, Position
from .cube_terrain import Room, cube_terrain_of
from .cubes import enemies_in_cube, occupants, square_of
from .named_rules import NAMED

ADVANCE, SPRINT, FALLING = "Advance", "Sprint", "Falling"
CAPACITY = 2
# A cube with no more floor than this is half a cube.
_HALF = 0.55
_FINE_STEP = 0.25


@dataclass(frozen=True, kw_only=True)
class CubeMode(Mode):
    flies: bool = False
    may_break_away: bool = True

    def mover(self, layout: Layout, model: Model, careful: bool) -> Mover:
        return CubeMover(layout, model, self, careful)


@final
class HaloMovement(MovementRules):
    charge = Charge("sprint")
    usual_stats = MappingProxyType({"speed": (1, 2)})

    def modes(self, where: OnTable, model: Model) -> tuple[Mode, ...]:
        on = NAMED.on(where, model)
        (short, long), flies = speeds_of(on) or (None, None), on.has("flies")
        advance = CubeMode(
            name="advance", may_then_shoot=True, section=ADVANCE, allowance=short, unit="cubes", flies=flies
        )
        sprint = replace(
            advance, name="sprint", may_then_shoot=False, section=SPRINT, allowance=long, may_break_away=False
        )
        return (
            advance,
            sprint,
            replace(advance, name="fly", flies=True, needs=() if flies else on.keywords_granting("flies")),
        )

    def are_in_range(self, layout: Layout, shooters: Floats, targets: Floats, limit: float) -> Flags:
        here, there = (cubes_at(layout.scene.board, each[:, :3]) for each in (shooters, targets))
        return np.abs(here - there).max(axis=1) <= limit


def speeds_of(on: Bearing) -> tuple[float, float] | None:
    """The cubes that the model may advance, and sprint. None if neither its stats nor its rules say."""
    speed = stat_of(on.scene, on.model, "speed") or ((0, 0) if on.sources("set", "advance") else None)
    return speed and (max(on.value("advance", speed[0]), 0), max(on.value("sprint", speed[1]), 0))


def capacity_of(layout: Layout, cube: Cube) -> int:
    """How many models of each team the cube holds."""
    floor = cube_terrain_of(layout).floor
    return CAPACITY // 2 if cube[2] < floor.shape[2] and 0 < floor[cube] <= _HALF else CAPACITY


class CubeMover:
    def __init__(self, layout: Layout, model: Model, mode: CubeMode, careful: bool) -> None:
        self._layout, self._model, self._mode, self._board = layout, model, mode, layout.scene.board
        self._terrain = cube_terrain_of(layout)
        self._start = self._terrain.room_at(model.at)
        self._engaged = [each.id for each in enemies_in_cube(layout, model)]
        self._enemy_rooms = frozenset(self._terrain.room_at(enemy.at) for enemy in layout.scene.enemies_of(model))
        has_jump_pack = NAMED.has(layout, model, "jumps")
        search = CubeSearch(self._terrain, self._enemy_rooms, mode.flies, has_jump_pack, careful)
        self._arrivals = cache(search.arrivals)

    def route(self, to: Vec, via: Sequence[Vec] = ()) -> Route:
        model, mode, cube = self._model, self._mode, cube_at(self._board, to)
        if why := self._why_not(to, cube):
            return mode.refusal(model, to, why)
        spots = {room: spot for room in self._terrain.rooms_meant_by(to) if (spot := self._spot_near(to, room))}
        if not spots:
            return mode.refusal(model, to, f"There is no room for {model.id} in {cube_name(cube)}.")
        rooms = [self._start]
        steps: list[tuple[Position, str]] = []
        for ends in (*map(self._terrain.rooms_meant_by, via), [*spots]):
            must_stop = steps and (steps[-1][0].stance == "fallen" or rooms[-1] in self._enemy_rooms)
            leg = self._leg(rooms[-1], ends)
            if leg is None or (must_stop and leg):
                goal = cube_name(ends[0].cube)
                return mode.refusal(model, to, f"There is no way for {model.id} to {mode.name} to {goal}.")
            steps += leg
            rooms += [position.room for position, _ in leg]
        path = [model.at, *map(self._terrain.middle_of, rooms[1:-1]), spots[rooms[-1]]]
        falls = [rooms[-2].cube[2] - cube[2]] if steps and rooms[-2].cube[2] > cube[2] else []
        hows, remarks = [how for _, how in steps] or ["walk"], [*self._remarks(rooms[-1], falls)] if steps else []
        return mode.success(model, len(steps), path, hows, remarks, falls)

    def route_to_enemy(self, enemy: Model, furthest: float = np.inf) -> Route:
        return self.route(enemy.at)

    def reach(self, limit: float) -> Reach:
        spots = resting_spots(self._layout, size_of(self._model), STEP)
        costs = self.costs_to(spots, limit, limit)
        kept = np.isfinite(costs)
        return Reach(spots[kept], costs[kept], STEP)

    def within(self, limit: float) -> shapely.Geometry:
        rooms = self._start, *self._rooms_within(limit)
        return shapely.union_all([square_of(self._board, room.cube) for room in rooms])

    def costs_to(self, spots: Floats, enough: float, limit: float) -> Floats:
        costs, steps = np.full(len(spots), np.inf), self._rooms_within(limit)
        for room, rows in self._terrain.rooms_at(spots).items():
            costs[rows] = steps.get(room, np.inf)
        return np.where(are_vacant(self._layout, self._model, spots), costs, np.inf)

    def _rooms_within(self, limit: float) -> dict[Room, float]:
        costs: dict[Room, float] = {}
        for position, arrival in self._arrivals(self._start).items() if not self._is_held else ():
            if arrival.steps <= limit + AT_LIMIT and not self._is_full(position.room.cube):
                costs.setdefault(position.room, arrival.steps)
        return costs

    @property
    def _is_held(self) -> bool:
        return bool(self._engaged) and not self._mode.may_break_away

    def _leg(self, start: Room, goals: list[Room]) -> list[tuple[Position, str]] | None:
        """The steps to the nearest goal, or None with no way. Of two ways as short, it takes one with no fall."""
        arrivals, steps = self._arrivals(start), []
        ends = [position for position in arrivals if position.room in goals]
        here = min(ends, key=lambda each: (arrivals[each].steps, each.stance == "fallen"), default=None)
        while here is not None and (previous := arrivals[here].previous):
            steps.append((here, arrivals[here].how))
            here = previous
        return steps[::-1] if ends else None

    def _is_full(self, cube: Cube) -> bool:
        team = [each for each in occupants(self._layout, cube) if each.team == self._model.team]
        return cube != self._start.cube and len(team) >= capacity_of(self._layout, cube)

    def _why_not(self, to: Vec, cube: Cube) -> str | None:
        layout, model, (x, y, _) = self._layout, self._model, to
        if not (0 <= x <= self._board.width and 0 <= y <= self._board.depth):
            return f"({x:g}, {y:g}) is off the board."
        is_divided = len(self._terrain.rooms_meant_by(to)) > 1
        if not is_divided and not have_floors(layout, size_of(model), np.array([to]))[0]:
            return why_no_footing(layout, model, to)
        if self._is_held:
            return f"{model.id} cannot sprint, with {listed(self._engaged)} in its cube."
        return f"{cube_name(cube)} holds no more of {model.id}'s team." if self._is_full(cube) else None

    def _spot_near(self, to: Vec, room: Room) -> Vec | None:
        """The free spot in the room that is nearest to `to`, since only the cube matters."""
        layout, model = self._layout, self._model
        is_free = not why_no_footing(layout, model, to) and are_vacant(layout, model, np.array([to]))[0]
        if is_free and self._terrain.room_at(to) == room:
            return to
        spots = resting_spots(layout, size_of(model), _FINE_STEP)
        spots = spots[(cubes_at(self._board, spots) == room.cube).all(axis=1)]
        spots = spots[self._terrain.rooms_at(spots).get(room, slice(0))]
        # Those already there make way for a model that has nowhere else to go.
        spots = spots[vacant] if (vacant := are_vacant(layout, model, spots)).any() else spots
        return tuple(spots[np.linalg.norm(spots - to, axis=1).argmin()].tolist()) if len(spots) else None

    def _remarks(self, end: Room, falls: list[int]) -> Iterator[Remark]:
        """What comes of a move that leaves its cube: free assaults and falls."""
        id = self._model.id
        if self._engaged:
            sentence = f"Leaving {listed(self._engaged)} draws a free assault on {id}."
            yield Remark("break-away", Reason(sentence, ADVANCE))
        for levels in falls:
            if dice := gravity_dice(self._layout, self._model, levels):
                yield Remark("fall", Reason(f"{id} falls {levels} cubes, against {dice} dice of gravity.", FALLING))
        if end in self._enemy_rooms:
            yield Remark("contact", Reason(f"{id} enters an enemy's cube, which ends the move in an assault.", ADVANCE))


def gravity_dice(where: OnTable, model: Model, levels: int) -> int:
    """How many dice attack a model that falls that many levels: 0 if it takes no harm."""
    is_harmful = levels > 1 and not NAMED.has(where, model, "falls-safely")
    return min(levels + 1, constants.MOST_GRAVITY_DICE) if is_harmful else 0
