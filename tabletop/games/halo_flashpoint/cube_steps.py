"""The fewest steps from one cube to every other."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations, product
from typing import Literal, NamedTuple

from ...scene import Cube
from .cube_terrain import CubeTerrain

# With less of a floor than this a cube has none.
LEAST_FLOOR = 0.1
# Straight steps come first, so that of two equal ways the plainer is found.
_STEPS = sorted((step for step in product((-1, 0, 1), repeat=3) if any(step)), key=lambda step: sum(map(abs, step)))

# In a cube with no floor, a model is on its way somewhere.
Stance = Literal["standing", "rising", "sinking", "fallen"]


class Position(NamedTuple):
    cube: Cube
    stance: Stance = "standing"


class Arrival(NamedTuple):
    steps: int
    previous: Position | None
    how: str = "walk"


@dataclass(frozen=True)
class CubeSearch:
    """A breadth-first search for one model's ways across the cubes. A `careful` one on foot never drops."""

    terrain: CubeTerrain
    enemy_cubes: frozenset[Cube]
    has_flight: bool = False
    has_jump_pack: bool = False
    careful: bool = False

    def arrivals(self, start: Cube) -> dict[Position, Arrival]:
        """How each position is first reached, in order of steps. A fall, or entering an enemy's cube, ends a move."""
        found, waiting = {Position(start): Arrival(0, None)}, deque([Position(start)])
        while waiting:
            here = waiting.popleft()
            for there, how in self._steps_from(here):
                if there not in found:
                    found[there] = Arrival(found[here].steps + 1, here, how)
                    if there.stance != "fallen" and there.cube not in self.enemy_cubes:
                        waiting.append(there)
        return found

    def _has_floor(self, cube: Cube) -> bool:
        return bool(self.terrain.floor[cube] > LEAST_FLOOR)

    def _steps_from(self, here: Position) -> Iterator[tuple[Position, str]]:
        is_airborne = self.has_flight or self.has_jump_pack
        for step in _STEPS:
            cube, rise = _added(here.cube, step), step[2]
            if not all(0 <= place < size for place, size in zip(cube, self.terrain.floor.shape, strict=True)):
                continue
            # Climbing a wall leads onto a floor, never over it and down the other side.
            if here.stance == "rising" and rise < 0 and not is_airborne:
                continue
            if self._is_open(here.cube, step):
                yield from self._entering(here, cube, rise)
            elif self.has_jump_pack and not rise and self._has_floor(cube) and self._can_vault(here.cube, step):
                yield Position(cube), "jump"

    def _entering(self, here: Position, cube: Cube, rise: int) -> Iterator[tuple[Position, str]]:
        aloft = "fly" if self.has_flight else "jump" if self.has_jump_pack else None
        if self._has_floor(cube):
            yield Position(cube), (aloft or "climb") if rise > 0 else (aloft or "drop") if rise else "walk"
        elif self.has_flight or (self.has_jump_pack and (rise or here.stance == "standing")):
            yield Position(cube, "rising"), str(aloft)
        elif rise and self.terrain.can_climb[cube]:
            yield Position(cube, "rising" if rise > 0 else "sinking"), "climb"
        if not self._has_floor(cube) and rise <= 0 and here.stance != "rising" and (aloft or not self.careful):
            while cube[2] and not self._has_floor(cube) and self.terrain.is_open[2, *_added(cube, (0, 0, -1))]:
                cube = _added(cube, (0, 0, -1))
            yield Position(cube, "fallen"), "drop"

    def _is_open(self, cube: Cube, step: tuple[int, ...]) -> bool:
        """Whether the step can be taken by one of its shortest face-by-face routes."""
        axes = [axis for axis in range(3) if step[axis]]
        return any(self._can_follow(cube, step, order) for order in permutations(axes))

    def _can_follow(self, cube: Cube, step: tuple[int, ...], order: tuple[int, ...]) -> bool:
        for axis in order:
            following = _added(cube, tuple(step[each] * (each == axis) for each in range(3)))
            if not self.terrain.is_open[axis, *min(cube, following)]:
                return False
            if following[2] > cube[2] and not (self.terrain.can_climb[cube] or self.has_flight or self.has_jump_pack):
                return False
            cube = following
        return True

    def _can_vault(self, cube: Cube, step: tuple[int, ...]) -> bool:
        """Whether a jump pack can take the step over a wall one cube high."""
        above, is_open = _added(cube, (0, 0, 1)), self.terrain.is_open
        has_room = above[2] < is_open.shape[3] and is_open[2, *cube] and is_open[2, *_added(cube, step)]
        return bool(has_room) and self._is_open(above, step)


def _added(cube: Cube, step: tuple[int, ...]) -> Cube:
    return cube[0] + step[0], cube[1] + step[1], cube[2] + step[2]
