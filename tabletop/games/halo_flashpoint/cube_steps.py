"""The fewest steps from one cube to every other."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from .cube_terrain import CubeTerrain, Room, Step, stepped

# Straight steps come first, so that of two equal ways the plainer is found.
_STEPS = sorted(((x, y, z) for x, y, z in product((-1, 0, 1), repeat=3)), key=lambda step: sum(map(abs, step)))[1:]
_UP, _DOWN = (0, 0, 1), (0, 0, -1)

# In a cube with no floor, a model is on its way somewhere.
Stance = Literal["standing", "rising", "sinking", "fallen"]


class Position(NamedTuple):
    room: Room
    stance: Stance = "standing"


class Arrival(NamedTuple):
    steps: int
    previous: Position | None
    how: str = "walk"


@dataclass(frozen=True)
class CubeSearch:
    """A breadth-first search for one model's ways across the cubes. A `careful` one on foot never drops."""

    terrain: CubeTerrain
    enemy_rooms: frozenset[Room]
    has_flight: bool = False
    has_jump_pack: bool = False
    careful: bool = False

    def arrivals(self, start: Room) -> dict[Position, Arrival]:
        """How each position is first reached, in order of steps. A fall, or entering an enemy's cube, ends a move."""
        found, waiting = {Position(start): Arrival(0, None)}, deque([Position(start)])
        known = _steps_known(replace(self, enemy_rooms=frozenset()))
        while waiting:
            here = waiting.popleft()
            if here not in known:
                known[here] = tuple(dict.fromkeys(self._steps_from(here)))
            for there, how in known[here]:
                if there not in found:
                    found[there] = Arrival(found[here].steps + 1, here, how)
                    if there.stance != "fallen" and there.room not in self.enemy_rooms:
                        waiting.append(there)
        return found

    def _has_floor(self, room: Room) -> bool:
        return room in self.terrain.rooms_with_floors

    def _steps_from(self, here: Position) -> Iterator[tuple[Position, str]]:
        is_airborne = self.has_flight or self.has_jump_pack
        for step in _STEPS:
            rise = step[2]
            if not self.terrain.holds(stepped(here.room.cube, step)):
                continue
            # Climbing a wall leads onto a floor, never over it and down the other side.
            if here.stance == "rising" and rise < 0 and not is_airborne:
                continue
            for room in self.terrain.beyond(here.room, step, is_airborne):
                yield from self._entering(here, room, rise)
            if self.has_jump_pack and not rise:
                yield from ((Position(room), "jump") for room in self._vaults(here.room, step) if self._has_floor(room))

    def _entering(self, here: Position, room: Room, rise: int) -> Iterator[tuple[Position, str]]:
        aloft = "fly" if self.has_flight else "jump" if self.has_jump_pack else None
        if self._has_floor(room):
            yield Position(room), (aloft or "climb") if rise > 0 else (aloft or "drop") if rise else "walk"
        elif self.has_flight or (self.has_jump_pack and (rise or here.stance == "standing")):
            yield Position(room, "rising"), str(aloft)
        elif rise and self.terrain.can_climb[room.cube]:
            yield Position(room, "rising" if rise > 0 else "sinking"), "climb"
        if not self._has_floor(room) and rise <= 0 and here.stance != "rising" and (aloft or not self.careful):
            yield from ((Position(each, "fallen"), "drop") for each in self._landings(room))

    def _landings(self, room: Room) -> Iterator[Room]:
        """Where a fall from the room may end."""
        below = self.terrain.beyond(room, _DOWN) if room.cube[2] and not self._has_floor(room) else []
        yield from (landing for each in below for landing in self._landings(each)) if below else [room]

    def _vaults(self, room: Room, step: Step) -> list[Room]:
        """Where a jump pack can come down after taking the step over a wall one cube high."""
        rooms = [room] if self.terrain.holds(stepped(room.cube, _UP)) else []
        for leg in (_UP, step, _DOWN):
            rooms = [there for here in rooms for there in self.terrain.beyond(here, leg, can_fly=True)]
        return rooms


@lru_cache(maxsize=16)
def _steps_known(search: CubeSearch) -> dict[Position, tuple[tuple[Position, str], ...]]:
    """The steps from each position, which are the same wherever the models stand."""
    return {}
