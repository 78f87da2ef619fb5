"""What each of some spots offers a model: shelter, lines of fire, and a short way to an objective."""

from dataclasses import dataclass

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
from .stand_ins import with_stand_ins, with_usual_enemy

# Places tried in each enemy's zone, and over the whole table for lines of fire.
_ZONE_PLACES, _TARGETS = 24, 16


@dataclass(frozen=True, eq=False)
class SpotRatings:
    """What each spot offers. Arrays have a row for each."""

    spots: Floats
    enemies: tuple[str, ...] | None  # the enemies; None if they are yet to deploy
    seen: Flags  # by each of them, or from each place tried in their zones
    field_of_fire: Floats  # the share of the table on which it would see an enemy
    objectives: tuple[str, ...]
    distances: Floats  # to each of those
    span: float  # the diagonal of the board

    @property
    def exposure(self) -> Floats:
        """How exposed each spot is, from 0 to 1. The first enemy that sees it matters much more than the last."""
        return np.sqrt(self.seen.sum(axis=1) / max(self.seen.shape[1], 1))

    @property
    def nearness(self) -> Floats:
        return 1 - self.distances.min(axis=1) / self.span

    def reason(self, row: int) -> str:
        seen, nearest = self.seen[row], self.distances[row].argmin()
        if self.enemies is None:
            shelter = f"Seen from {seen.sum()} of {len(seen)} places tried in the enemy's zone"
        elif seen.any():
            shelter = f"Seen only by {listed([id for id, sees in zip(self.enemies, seen, strict=True) if sees])}"
        else:
            shelter = "Hidden from every enemy"
        fire = f"it covers about {self.field_of_fire[row]:.0%} of the table"
        return f'{shelter}; {fire}, and is {self.distances[row, nearest]:.0f}" from {self.objectives[nearest]}.'


def rate_spots(scene: Scene, model: Model, spots: Floats, is_first: bool) -> SpotRatings:
    """The ratings of the spots for this model. `is_first`: it deploys before its enemies do."""
    scene = with_stand_ins(scene, model) if is_first else scene
    enemies = scene.enemies_of(model)
    if is_first:
        tallest = {each.team: each for each in sorted(enemies, key=lambda each: each.height)}.values()
        starts = ((each, spread_out(deployment_spots(scene, each), _ZONE_PLACES)) for each in tallest)
        places = [(each, place) for each, own in starts for place in own]
    else:
        places = [(each, np.array(each.at)) for each in enemies]
    seen = verdicts_between(scene, places, model, spots) != HIDDEN
    objectives, board = objectives_for(scene), scene.board
    return SpotRatings(
        spots,
        None if is_first else tuple(each.id for each in enemies),
        seen,
        _field_of_fire(scene, model, spots),
        tuple(objectives),
        shapely.distance(shapely.points(spots[:, :2])[:, None], [*objectives.values()]),
        float(np.hypot(board.width, board.depth)),
    )


def verdicts_between(
    scene: Scene, places: list[tuple[Model, Floats]], model: Model, spots: Floats, outward: bool = False
) -> Ints:
    """For each spot and each of the others at its place: whether the other sees the model, or `outward` the reverse."""
    models = np.tile([scene.model_index[other.id] for other, _ in places], len(spots)).astype(np.int64)
    shifts = np.tile(np.array([place - other.at for other, place in places]).reshape(-1, 3), (len(spots), 1))
    ends = ModelBatch(models, shifts), ModelBatch.imagined(scene, model, np.repeat(spots, len(places), axis=0))
    return layout_of(scene).prove(*(ends[::-1] if outward else ends))[0].verdicts.reshape(len(spots), len(places))


def _field_of_fire(scene: Scene, model: Model, spots: Floats) -> Floats:
    scene, target = with_usual_enemy(scene, model.team)
    everywhere, board = resting_spots(layout_of(scene), size_of(target), 1.0), scene.board
    if not len(everywhere):
        return np.zeros(len(spots))
    shares = (np.argwhere(np.ones((4, _TARGETS // 4))) + 0.5) / (4, _TARGETS // 4)
    wanted = np.c_[shares * (board.width, board.depth), np.zeros(len(shares))]
    places = everywhere[np.linalg.norm(everywhere[None] - wanted[:, None], axis=2).argmin(axis=1)]
    return (verdicts_between(scene, [(target, place) for place in places], model, spots, True) == VISIBLE).mean(axis=1)


def objectives_for(scene: Scene) -> dict[str, shapely.Geometry]:
    """Objective markers and zones, or else the middle of the board."""
    found = {each.id: shapely.Point(scene.place_of(each)[:2]) for each in scene.markers if each.kind == "objective"}
    found |= {each.id: shapely.Polygon(each.outline) for each in scene.zones if each.kind == "objective"}
    return found or {"the centre": shapely.Point(scene.board.width / 2, scene.board.depth / 2)}
