"""A tracing, and how far out it may be.

The camera, each click and each model's height are taken to be off by independent normal errors, scaled to be standard.
Every length is nearly linear in them. A tape reading is one more observation, so it corrects all that it bears on.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..files.editing.additions import add_model
from ..games import RULESETS
from ..geometry import Floats, Point
from ..scene import Scene
from ..scene.perspective import Camera, Fit
from .clicks import Kind, Place, Traced, check_sensible, place_of, thing_under
from .table import table_with

# Standard deviations in inches: of a tape reading, and of a real model's height from the usual one.
TAPE, _MODEL_HEIGHT = 1 / 40, 1 / 16
_STEP, _ROUNDS = 0.01, 2


class Reading(NamedTuple):
    """A length that a tape could measure."""

    words: str
    of: Callable[[list[Place]], float]


@dataclass(frozen=True, eq=False)
class Tracing:
    empty: Scene  # the board, with nothing on it
    fit: Fit
    things: tuple[Traced, ...] = ()
    taped: tuple[tuple[Reading, float], ...] = ()

    def begun_at(self, kind: Kind, pixel: Point, lift: float = 0.0) -> int | None:
        """What a thing that starts at the pixel is on. Raises SceneError if none can start there."""
        on = thing_under(kind, pixel, self.camera, list(zip(self.things, self.places, strict=True)), lift)
        if on is None:
            self.camera.on_level(pixel)
        return on

    def with_things(self, *things: Traced) -> "Tracing":
        """The tracing with these in place of its own. Raises SceneError if they make no sense."""
        changed = replace(self, things=things)
        for traced, place in zip(things, changed.places, strict=True):
            check_sensible(traced, place, changed.places)
        _ = changed.scene
        return changed

    @cached_property
    def camera(self) -> Camera:
        return self._camera_with(self._errors)

    @cached_property
    def places(self) -> list[Place]:
        return self._places_with(self._errors)

    @cached_property
    def scene(self) -> Scene:
        return table_with(self.empty, self.things, self.places)

    def slopes(self, measure: Callable[[list[Place]], Floats | float]) -> Floats:
        """How each of some lengths changes with each of the errors: a row for each length."""
        return np.atleast_2d((np.array([measure(each) for each in self._nudged]) - measure(self.places)).T / _STEP)

    def covariance(self, *also_taped: Reading) -> Floats:
        """That of the errors, given the tape readings, and given these others too."""
        slopes = [self.slopes(each.of) / TAPE for each in (*(reading for reading, _ in self.taped), *also_taped)]
        return np.linalg.inv(sum((each.T @ each for each in slopes), np.eye(len(self._errors)))).astype(float)

    @cached_property
    def _nudged(self) -> list[list[Place]]:
        return self._nudged_from(self._errors)

    def _nudged_from(self, errors: Floats) -> list[list[Place]]:
        return [self._places_with(errors + step) for step in _STEP * np.eye(len(errors))]

    @cached_property
    def _errors(self) -> Floats:
        """The likeliest errors, given the tape readings. The camera's come first, then each thing's."""
        errors = np.zeros(len(self.fit.spread) + sum(2 * len(each.pixels) + 1 for each in self.things))
        for _ in range(_ROUNDS * bool(self.taped)):
            tables = self._places_with(errors), *self._nudged_from(errors)
            now, *nudged = np.array([[reading.of(places) for reading, _ in self.taped] for places in tables])
            slopes, surprise = (nudged - now).T / _STEP, np.array([inches for _, inches in self.taped]) - now
            errors = slopes.T @ np.linalg.solve(
                slopes @ slopes.T + TAPE**2 * np.eye(len(now)), surprise + slopes @ errors
            )
        return errors

    def _camera_with(self, errors: Floats) -> Camera:
        camera, spread = self.fit
        return Camera(camera.figures + spread @ errors[: len(spread)], camera.size)

    def _places_with(self, errors: Floats) -> list[Place]:
        camera, start, places = self._camera_with(errors), len(self.fit.spread), list[Place]()
        for traced, usual in zip(self.things, self._usual_heights, strict=True):
            end = start + 2 * len(traced.pixels)
            traced = replace(traced, lift=traced.lift + _MODEL_HEIGHT * errors[end]) if traced.lift else traced
            place = place_of(traced, traced.pixels + traced.click * errors[start:end].reshape(-1, 2), camera, places)
            places.append(place._replace(top=place.top + usual + _MODEL_HEIGHT * errors[end]) if usual else place)
            start = end + 1
        return places

    @cached_property
    def _usual_heights(self) -> list[float]:
        """Of each thing that is a model, and zero for the rest."""
        return [self.usual_height(each.preset) if each.kind == "model" else 0.0 for each in self.things]

    def usual_height(self, preset: str | None) -> float:
        return add_model(self.empty, RULESETS[self.empty.own_rules].schema, "red", (0, 0, 0), preset).models[0].height
