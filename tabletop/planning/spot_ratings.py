"""What each of some spots offers a model: shelter, lines of fire, and a short way to an objective."""

from collections.abc import Callable
from functools import partial
from itertools import compress, pairwise

import numpy as np
import scipy
import shapely

from ..games import layout_of
from ..geometry import Flags, Floats, Ints
from ..geometry.sight.search import HIDDEN, VISIBLE
from ..rules.spots import resting_spots, size_of, spread_out
from ..rules.wording import listed
from ..scene import Model, Scene
from .deployment_spots import deployment_spots
from .posts import Posts
from .sight_matrix import who_may_see
from .stand_ins import with_stand_ins, with_usual_enemy

# Places in each enemy's zone by which seen spots are ranked.
_ZONE_PLACES = 24
# Lines of fire are tried to a grid of places: at least so many each way, and at most so many inches apart.
_TARGETS_ACROSS, _TARGETS_APART = 4, 9.0
_FIRST_LOOKERS = 4
# Spots are ranked by so many of the nearest targets and enemies, so that a large game costs no more for each spot.
# Further enemies are asked only about a spot that none of those sees.
_NEAREST = 16


class SpotRatings:
    """What each spot offers the model. Arrays have a row for each. `is_first`: it deploys before its enemies do.

    A spot is rated at its best until `refine` has learnt better, so that poor spots need never be worked out in full.
    """

    def __init__(self, scene: Scene, model: Model, spots: Floats, is_first: bool) -> None:
        self.spots, self._model, self._is_first = spots, model, is_first
        self._scene = with_stand_ins(scene, model) if is_first else scene
        self._lookers, self._fire = _lookers(self._scene, model, is_first), FieldOfFire(self._scene, model)
        self._sample = max(len(self._lookers) if is_first else min(len(self._lookers), _NEAREST), 1)
        self._seeing = np.zeros(len(spots), int)
        self.exposure, self.field_of_fire = np.zeros(len(spots)), np.ones(len(spots))
        objectives = objectives_for(scene)
        self._objectives, self._distances = [*objectives], distances_to(objectives, spots)
        self.nearness = 1 - self._distances.min(axis=1) / np.hypot(scene.board.width, scene.board.depth)
        ends = sorted({min(_FIRST_LOOKERS << step, len(self._lookers)) for step in range(len(self._lookers))})
        self._stages: list[Callable[[Ints], None]] = [
            partial(self._look, range(*each)) for each in pairwise([0, *ends])
        ]
        self._stages.insert(1, self._aim)
        self._stages += [self._search_zones] * is_first
        self._done = np.zeros(len(spots), int)

    def are_final(self, rows: Ints) -> Flags:
        return self._done[rows] == len(self._stages)

    def refine(self, rows: Ints) -> None:
        """Takes each of these spots one stage further. Exposure can only rise, and the field of fire only shrink."""
        done = self._done[rows]
        for number, stage in enumerate(self._stages):
            if len(due := rows[done == number]):
                stage(due)
                self._done[due] += 1

    def reasons(self, rows: list[int]) -> list[str]:
        """A sentence for each of these spots. It counts every enemy, and the whole table."""
        seen = self._lookers.verdicts(self._model, self.spots[rows]) != HIDDEN
        return [*map(self._reason, rows, seen, self._fire.shares_from(self.spots[rows]))]

    def _reason(self, row: int, seen: Flags, field_of_fire: float) -> str:
        nearest = self._distances[row].argmin()
        if not self._is_first:
            seeing = [each.id for each in compress(self._lookers.models, seen)]
            shelter = f"Seen only by {listed(seeing)}" if seeing else "Hidden from every enemy"
        elif seen.any():
            shelter = f"Seen from {seen.sum()} of {len(seen)} places tried in the enemy's zone"
        else:
            shelter = f"Hidden from {'most, but not all,' if self._seeing[row] else 'the whole'} of the enemy's zone"
        fire = f"it covers about {field_of_fire:.0%} of the table"
        return f'{shelter}; {fire}, and is {self._distances[row, nearest]:.0f}" from {self._objectives[nearest]}.'

    def _look(self, turn: range, rows: Ints) -> None:
        rows = rows[(self._seeing[rows] == 0) | (turn.start < self._sample)]
        seen = self._lookers.verdicts(self._model, self.spots[rows], turn) != HIDDEN
        self._count(rows, seen.sum(axis=1), max(turn.stop, self._sample))

    def _count(self, rows: Ints, seeing: Ints, out_of: int) -> None:
        self._seeing[rows] += seeing
        # The first enemy that sees a spot matters much more than the last.
        self.exposure[rows] = np.sqrt(self._seeing[rows] / out_of)

    def _aim(self, rows: Ints) -> None:
        self.field_of_fire[rows] = self._fire.shares_from(self.spots[rows], _NEAREST)

    def _search_zones(self, rows: Ints) -> None:
        if len(rows := rows[self._seeing[rows] == 0]):
            is_seen = who_may_see(self._scene, self._model, self.spots[rows], "zone").any(axis=1)
            self._count(rows, np.asarray(is_seen, int), self._sample)


class FieldOfFire:
    """Estimates the share of the table on which a model would see an enemy, from a few places spread over it."""

    def __init__(self, scene: Scene, model: Model) -> None:
        self._model, (self._scene, target), board = model, with_usual_enemy(scene, model.team), scene.board
        everywhere = resting_spots(layout_of(self._scene), size_of(target), 1.0)
        sides = np.array([board.width, board.depth])
        counts = np.maximum(np.ceil(sides / _TARGETS_APART), _TARGETS_ACROSS).astype(int)
        wanted = np.c_[(np.argwhere(np.ones(counts)) + 0.5) / counts * sides, np.zeros(counts.prod())]
        places = everywhere[scipy.spatial.KDTree(everywhere).query(wanted)[1]] if len(everywhere) else everywhere
        self._targets = Posts(self._scene, [(target, place) for place in places])

    def shares_from(self, spots: Floats, nearest: int | None = None) -> Floats:
        """For each spot, the share of all the places, or of so many of the nearest."""
        ranks = range(len(self._targets))[:nearest]
        verdicts = self._targets.verdicts(self._model, spots, ranks, outward=True)
        return (verdicts == VISIBLE).sum(axis=1) / max(len(ranks), 1)


def _lookers(scene: Scene, model: Model, is_first: bool) -> Posts:
    """Each enemy where it stands; or if they are yet to deploy, each team's tallest at places all over its zone."""
    enemies = scene.enemies_of(model)
    if not is_first:
        return Posts(scene, [(each, np.array(each.at)) for each in enemies])
    tallest = {each.team: each for each in sorted(enemies, key=lambda each: each.height)}.values()
    return Posts(
        scene, [(each, place) for each in tallest for place in spread_out(deployment_spots(scene, each), _ZONE_PLACES)]
    )


def distances_to(objectives: dict[str, shapely.Geometry], spots: Floats) -> Floats:
    return shapely.distance(shapely.points(spots[:, :2])[:, None], [*objectives.values()])


def objectives_for(scene: Scene) -> dict[str, shapely.Geometry]:
    """Objective markers and zones, or else the middle of the board."""
    found = {each.id: shapely.Point(scene.place_of(each)[:2]) for each in scene.markers if each.kind == "objective"}
    found |= {each.id: shapely.Polygon(each.outline) for each in scene.zones if each.kind == "objective"}
    return found or {"the centre": shapely.Point(scene.board.width / 2, scene.board.depth / 2)}
