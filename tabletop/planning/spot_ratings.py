"""What each of some spots offers a model: shelter, lines of fire, and a short way to an objective."""

from collections.abc import Callable
from functools import partial
from itertools import compress, pairwise

import numpy as np
import shapely

from ..games import layout_of
from ..geometry import Flags, Floats, Ints
from ..geometry.sight.search import HIDDEN, VISIBLE
from ..rules.sight import ModelBatch
from ..rules.spots import resting_spots, size_of, spread_out
from ..rules.wording import listed
from ..scene import Model, Scene
from .deployment_spots import deployment_spots
from .sight_matrix import who_may_see
from .stand_ins import with_stand_ins, with_usual_enemy

# Places in each enemy's zone by which seen spots are ranked, and over the whole table for lines of fire.
_ZONE_PLACES, _TARGETS = 24, 16
_FIRST_LOOKERS = 4


class SpotRatings:
    """What each spot offers the model. Arrays have a row for each. `is_first`: it deploys before its enemies do.

    A spot is rated at its best until `refine` has learnt better, so that poor spots need never be worked out in full.
    """

    def __init__(self, scene: Scene, model: Model, spots: Floats, is_first: bool) -> None:
        self.spots, self._model, self._is_first = spots, model, is_first
        self._scene = with_stand_ins(scene, model) if is_first else scene
        self._lookers, self._fire = _lookers(self._scene, model, is_first), FieldOfFire(self._scene, model)
        self._seen, self._is_seen = np.zeros((len(spots), len(self._lookers)), bool), np.zeros(len(spots), bool)
        self.exposure, self.field_of_fire = np.zeros(len(spots)), np.ones(len(spots))
        objectives = objectives_for(scene)
        self._objectives, self._distances = [*objectives], distances_to(objectives, spots)
        self.nearness = 1 - self._distances.min(axis=1) / np.hypot(scene.board.width, scene.board.depth)
        ends = sorted({min(_FIRST_LOOKERS << step, len(self._lookers)) for step in range(len(self._lookers))})
        self._stages: list[Callable[[Ints], None]] = [
            partial(self._look, slice(*each)) for each in pairwise([0, *ends])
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
        # The first enemy that sees a spot matters much more than the last.
        self.exposure[rows] = np.sqrt(
            np.maximum(self._seen[rows].sum(axis=1), self._is_seen[rows]) / max(len(self._lookers), 1)
        )

    def reason(self, row: int) -> str:
        seen, nearest = self._seen[row], self._distances[row].argmin()
        if not self._is_first:
            seeing = [each.id for each, _ in compress(self._lookers, seen)]
            shelter = f"Seen only by {listed(seeing)}" if seeing else "Hidden from every enemy"
        elif seen.any():
            shelter = f"Seen from {seen.sum()} of {len(seen)} places tried in the enemy's zone"
        else:
            shelter = f"Hidden from {'most, but not all,' if self._is_seen[row] else 'the whole'} of the enemy's zone"
        fire = f"it covers about {self.field_of_fire[row]:.0%} of the table"
        return f'{shelter}; {fire}, and is {self._distances[row, nearest]:.0f}" from {self._objectives[nearest]}.'

    def _look(self, columns: slice, rows: Ints) -> None:
        verdicts = _verdicts_between(self._scene, self._lookers[columns], self._model, self.spots[rows])
        self._seen[rows, columns] = verdicts != HIDDEN

    def _aim(self, rows: Ints) -> None:
        self.field_of_fire[rows] = self._fire.shares_from(self.spots[rows])

    def _search_zones(self, rows: Ints) -> None:
        rows = rows[~self._seen[rows].any(axis=1)]
        if len(rows):
            self._is_seen[rows] = who_may_see(self._scene, self._model, self.spots[rows], "zone").any(axis=1)


class FieldOfFire:
    """Estimates the share of the table on which a model would see an enemy, from a few places spread over it."""

    def __init__(self, scene: Scene, model: Model) -> None:
        self._model, (self._scene, target), board = model, with_usual_enemy(scene, model.team), scene.board
        everywhere = resting_spots(layout_of(self._scene), size_of(target), 1.0)
        shares = (np.argwhere(np.ones((4, _TARGETS // 4))) + 0.5) / (4, _TARGETS // 4)
        wanted = np.c_[shares * (board.width, board.depth), np.zeros(len(shares))] if len(everywhere) else []
        self._targets = [(target, everywhere[np.linalg.norm(everywhere - each, axis=1).argmin()]) for each in wanted]

    def shares_from(self, spots: Floats) -> Floats:
        verdicts = _verdicts_between(self._scene, self._targets, self._model, spots, outward=True)
        return (verdicts == VISIBLE).sum(axis=1) / _TARGETS


def _lookers(scene: Scene, model: Model, is_first: bool) -> list[tuple[Model, Floats]]:
    """Each enemy where it stands; or if they are yet to deploy, each team's tallest at places all over its zone."""
    enemies = scene.enemies_of(model)
    if not is_first:
        return [(each, np.array(each.at)) for each in enemies]
    tallest = {each.team: each for each in sorted(enemies, key=lambda each: each.height)}.values()
    return [(each, place) for each in tallest for place in spread_out(deployment_spots(scene, each), _ZONE_PLACES)]


def _verdicts_between(
    scene: Scene, places: list[tuple[Model, Floats]], model: Model, spots: Floats, outward: bool = False
) -> Ints:
    """For each spot and each of the others at its place: whether the other sees the model, or `outward` the reverse."""
    models = np.tile([scene.model_index[other.id] for other, _ in places], len(spots)).astype(np.int64)
    shifts = np.tile(np.array([place - other.at for other, place in places]).reshape(-1, 3), (len(spots), 1))
    ends = ModelBatch(models, shifts), ModelBatch.imagined(scene, model, np.repeat(spots, len(places), axis=0))
    return layout_of(scene).prove(*(ends[::-1] if outward else ends))[0].verdicts.reshape(len(spots), len(places))


def distances_to(objectives: dict[str, shapely.Geometry], spots: Floats) -> Floats:
    return shapely.distance(shapely.points(spots[:, :2])[:, None], [*objectives.values()])


def objectives_for(scene: Scene) -> dict[str, shapely.Geometry]:
    """Objective markers and zones, or else the middle of the board."""
    found = {each.id: shapely.Point(scene.place_of(each)[:2]) for each in scene.markers if each.kind == "objective"}
    found |= {each.id: shapely.Polygon(each.outline) for each in scene.zones if each.kind == "objective"}
    return found or {"the centre": shapely.Point(scene.board.width / 2, scene.board.depth / 2)}
