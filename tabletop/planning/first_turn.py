"""What a deployment comes to in the first turn: the harm taken, the harm done, and the objectives reached.

Every figure is the referee's: real routes to the spots of a grid, and the odds of the best shot from any of them.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import scipy
import shapely

from ..games import layout_of, referee_of
from ..geometry import Flags, Floats
from ..rules.attacks.odds import Odds
from ..rules.movement.routes import modes_of
from ..rules.spots import are_vacant, resting_spots, size_of, spread_out
from ..scene import Model, Scene
from .danger import inches_before_a_shot
from .deployment_spots import deployment_spots, zone_of
from .exchanges import Exchanges
from .firing import longest_before_a_shot, spots_in_reach
from .shots import Marksman
from .spot_ratings import distances_to, objectives_for
from .stand_ins import with_stand_ins

STEP = 1.0
# How many ways the enemy may be standing when our turn comes, if that is not where it is now.
_POSTURES = 2


class Outlook(NamedTuple):
    """One model's first turn from one spot."""

    taken: Floats  # wounds, from each enemy
    dealt: float  # by its best shot
    reaches: Flags  # for each objective


class FirstTurn(NamedTuple):
    taken: float  # if each enemy moves, and shoots at the model that it hurts most
    dealt: float  # if each model moves, and takes its best shot
    objectives: int  # within one move of some model

    @classmethod
    def of(cls, force: Sequence[Outlook]) -> "FirstTurn":
        taken, dealt, reaches = zip(*force, strict=True)
        return cls(float(np.max(taken, axis=0).sum()), sum(dealt), int(np.any(reaches, axis=0).sum()))

    @property
    def trade(self) -> float:
        return self.dealt - self.taken


class Forecast:
    """One team's first turn against these enemies. `goes_first` is None until that has been rolled for."""

    def __init__(self, scene: Scene, team: str, enemies_deployed: bool = True, goes_first: bool | None = None) -> None:
        ours = next(each for each in scene.models if each.team == team)
        scene = scene if enemies_deployed else with_stand_ins(scene, ours)
        self.table = replace(scene, models=tuple(each for each in scene.models if each.team != team))
        self.enemies, self.objectives, self.marksman = scene.enemies_of(ours), objectives_for(scene), Marksman()
        self.are_deployed = enemies_deployed
        self._places = {each.id: self._places_of(each) for each in self.enemies}
        forward = [self._forward(each, zone_of(scene, ours)) for each in self.enemies]
        stays = {True: 1.0, None: 0.5, False: 0.0}[goes_first] * enemies_deployed
        moved = [((1 - stays) / _POSTURES, list(each)) for each in zip(*forward, strict=True)]
        self._postures = [(share, enemies) for share, enemies in ((stays, self.enemies), *moved) if share]

    def judge(self, force: Sequence[Model]) -> list[Outlook]:
        """The outlook of each model where it stands, with its friends' auras, and with them in its way."""
        scene = self.with_force(*force)
        return [self._outlook(scene, each) for each in force]

    def harm_done(self, force: Sequence[Model]) -> float:
        scene = self.with_force(*force)
        return sum(self._best_shot(scene, each, self.reach_of(scene, each)) for each in force)

    def with_force(self, *force: Model) -> Scene:
        return replace(self.table, models=(*self.table.models, *force))

    def _outlook(self, scene: Scene, model: Model) -> Outlook:
        reach, taken = self.reach_of(scene, model), [self.worst_shot(scene, each, model)[0] for each in self.enemies]
        reaches = self.objectives_near(model, reach).max(axis=0)
        return Outlook(np.array(taken), self._best_shot(scene, model, reach), reaches)

    def _best_shot(self, scene: Scene, model: Model, reach: Floats) -> float:
        moving, standing = self.shots_from(scene, model, reach, True), self.shots_from(scene, model, reach[:1], False)
        return float(self.dealt(moving, standing[0]))

    def reach_of(self, scene: Scene, model: Model) -> Floats:
        """Where it stands, and then the spots of the grid from which it could shoot after one move."""
        return np.vstack([model.at, spots_in_reach(scene, model, longest_before_a_shot(scene, model), STEP)[0]])

    def objectives_near(self, model: Model, spots: Floats) -> Flags:
        return distances_to(self.objectives, spots) <= model.base[0] / 2 + STEP / 2

    def shots_from(self, scene: Scene, model: Model, spots: Floats, has_moved: bool) -> Floats:
        """The wounds of the model's best shot from each spot, with a column for each way that the enemy may stand."""
        best = np.zeros((len(spots), len(self._postures)))
        for column, (_, enemies) in enumerate(self._postures):
            posed = scene.with_models(*enemies)
            exchanges, is_free = (
                Exchanges(posed, model, spots, self.marksman),
                are_vacant(layout_of(posed), model, spots),
            )
            for enemy in enemies:
                best[:, column] = np.maximum(best[:, column], _wounds(exchanges.shots_at(enemy, has_moved, is_free)))
        return best

    def dealt(self, moving: Floats, standing: Floats) -> Floats:
        """The wounds to expect, given `shots_from` the spots in reach and from where it stands."""
        return np.maximum(moving.max(axis=-2, initial=0.0), standing) @ [share for share, _ in self._postures]

    def worst_shot(self, scene: Scene, enemy: Model, model: Model) -> tuple[float, Floats]:
        """The wounds of the enemy's best shot at the model after any move, and where it shoots from."""
        places = self._places[enemy.id]
        exchanges, is_free = Exchanges(scene, enemy, places, self.marksman), are_vacant(layout_of(scene), enemy, places)
        has_moved = (places != enemy.at).any(axis=1) & self.are_deployed
        shots = (exchanges.shots_at(model, moved, is_free & (has_moved == moved)) for moved in (True, False))
        wounds = np.maximum(*map(_wounds, shots))
        return float(wounds.max(initial=0.0)), places[wounds.argmax()]

    def shots_on(self, scene: Scene, enemy: Model, place: Floats, model: Model, spots: Floats) -> Floats:
        """The wounds of the enemy's best shot from that one place, at the model on each spot."""
        there = replace(enemy, at=tuple(place.tolist()))
        exchanges = Exchanges(scene.with_models(there), model, spots, self.marksman)
        return _wounds(exchanges.shots_from(there, has_moved=self.are_deployed and there.at != enemy.at))

    def _places_of(self, enemy: Model) -> Floats:
        """Where the enemy might shoot from."""
        places = self.reach_of(self.table, enemy) if self.are_deployed else deployment_spots(self.table, enemy, STEP)
        return places if len(places) else np.array([enemy.at])

    def _forward(self, enemy: Model, our_zone: shapely.Geometry) -> list[Model]:
        """The enemy at a few places, well apart, from the third of its longest move that is nearest to our zone."""
        places = self._places[enemy.id]
        if self.are_deployed:
            modes = (each for each in modes_of(referee_of(self.table), enemy) if not each.needs)
            longest = max(modes, key=lambda each: each.allowance or 0)
            places = np.vstack([enemy.at, spots_in_reach(self.table, enemy, longest, STEP)[0]])
        nearest = places[shapely.distance(our_zone, shapely.points(places[:, :2])).argsort(kind="stable")]
        first = nearest[(self.enemies.index(enemy) * len(places)) // (3 * len(self.enemies))]
        spread = np.resize(spread_out(nearest[: len(places) // 3 + 1], _POSTURES, first), (_POSTURES, 3))
        return [replace(enemy, at=(x, y, z)) for x, y, z in spread.tolist()]


class Prospects:
    """One model's first turn from each of many spots, with no friend near it.

    A spot is rated at its best until `refine` has worked it out, so that poor spots never need to be.
    """

    def __init__(self, forecast: Forecast, model: Model, spots: Floats) -> None:
        self._forecast, self._model, self.spots = forecast, model, spots
        self._scene = scene = forecast.with_force(model)
        grid, move = resting_spots(layout_of(scene), size_of(model), STEP), inches_before_a_shot(scene, model)
        # No route is shorter than the straight line, though a move in cubes may start and end anywhere in one.
        apart = scipy.spatial.distance.cdist(
            spots[:, :2], grid[:, :2], "chebyshev" if scene.board.cube else "euclidean"
        )
        is_near = apart <= move + (scene.board.cube or 0.0) + 0.01
        self._grid, is_near = grid[is_near.any(axis=0)], is_near[:, is_near.any(axis=0)]
        self._tree = scipy.spatial.KDTree(self._grid)
        self._moving = forecast.shots_from(scene, model, self._grid, True)
        self._standing = forecast.shots_from(scene, model, spots, False)
        self.dealt = forecast.dealt(is_near[:, :, None] * self._moving, self._standing)
        self.reaches = is_near @ forecast.objectives_near(model, self._grid)
        self.taken, self.is_final = np.zeros((len(spots), len(forecast.enemies))), np.zeros(len(spots), bool)

    def refine(self, row: int) -> None:
        """Works out one spot. Each place that an enemy would shoot at it from is then tried on all the others."""
        forecast, model = self._forecast, replace(self._model, at=tuple(self.spots[row].tolist()))
        scene = self._scene.with_models(model)
        reach = forecast.reach_of(scene, model)
        self.dealt[row] = forecast.dealt(self._moving[self._tree.query(reach[1:])[1]], self._standing[row])
        self.reaches[row], self.is_final[row] = forecast.objectives_near(model, reach).any(axis=0), True
        for column, enemy in enumerate(forecast.enemies):
            wounds, place = forecast.worst_shot(scene, enemy, model)
            if wounds > self.taken[row, column]:
                shots = forecast.shots_on(self._scene, enemy, place, self._model, self.spots)
                self.taken[:, column] = np.maximum(self.taken[:, column], shots)
                self.taken[row, column] = wounds


def _wounds(shots: Sequence[Odds | None]) -> Floats:
    return np.array([each.expected if each else 0.0 for each in shots])
