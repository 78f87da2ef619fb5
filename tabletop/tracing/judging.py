"""The ruling on a traced table, with the photo's own accuracy, and the tape reading that would settle a close call."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from ..games import referee_of
from ..geometry import Floats
from ..rules.sight import Ruling
from ..rules.sight.judgement import rule_on
from ..rules.sight.ruling import VISIBLE, Measurement
from ..rules.sight.slips import FLOOR, HEIGHT, POSITION, things_between
from ..scene import Scene, SceneError
from ..scene.dispute import SHOOTER, TARGET
from ..scene.scene import WORST_ACCURACY
from .clicks import Place
from .table import ids_of
from .tracing import TAPE, Reading, Tracing

# Nineteen errors in twenty are within so many standard deviations. Errors are rounded up to a step, in inches.
_DEVIATIONS, _STEP = 2.0, 0.02
# A reading is worth taking if it removes this share of the doubt.
_LEAST_GAIN = 0.04
_WILDEST_READING = 8.0  # standard deviations


class Judged(NamedTuple):
    scene: Scene  # with its accuracy
    ruling: Ruling
    to_tape: Reading | None  # for a close call, the one reading that would do most to settle it


def judged(tracing: Tracing) -> Judged:
    """The shooter's sight of the target. Each position and height is tried as far out as the photo could have it."""
    scene, slopes = tracing.scene, _slopes(tracing)
    referee, pair = referee_of(scene), (scene.model(SHOOTER), scene.model(TARGET))
    errors = _errors(slopes, tracing.covariance())
    errors = {key: min(round(math.ceil(it / _STEP) * _STEP, 2), WORST_ACCURACY) for key, it in errors.items()}
    near = things_between(referee.layout, pair[0].volume, pair[1].volume, max(errors.values()))
    accuracy = max(error for measurement, error in errors.items() if measurement.id in (*near, SHOOTER, TARGET))
    ruling = rule_on(referee, *pair, accuracy, known_better={key: min(it, accuracy) for key, it in errors.items()})
    doubts = [doubt for doubt in ruling.doubts if doubt.fact == VISIBLE] or ruling.doubts
    measurements = [each for doubt in doubts for each in doubt.measurements]
    # The position of a piece that is off the table takes in its height.
    measurements += [
        Measurement(HEIGHT, it.id) for it in scene.terrain if it.at[2] and (POSITION, it.id) in measurements
    ]
    doubted = {each: slopes[each] for each in measurements if each in slopes}
    return Judged(replace(scene, accuracy=accuracy), ruling, _most_telling(tracing, doubted) if doubted else None)


def with_reading(tracing: Tracing, reading: Reading, inches: float) -> Tracing:
    """The tracing corrected by the tape. Raises SceneError if the two cannot be of the same thing."""
    expected, slopes = reading.of(tracing.places), tracing.slopes(reading.of)
    doubt = math.sqrt((slopes @ tracing.covariance() @ slopes.T).item() + TAPE**2)
    if abs(inches - expected) > max(_WILDEST_READING * doubt, 0.5):
        raise SceneError(f'the photo makes that {expected:.1f}", which is too far from {inches:g}". Check the tracing')
    return replace(tracing, taped=(*tracing.taped, (reading, inches))).with_things(*tracing.things)


def _slopes(tracing: Tracing) -> dict[Measurement, Floats]:
    """For each measurement that a ruling tries, how its lengths change with the errors. A window's are its wall's."""
    things, ids, found = tracing.things, ids_of(tracing.things), {}
    pair = ids.index(SHOOTER), ids.index(TARGET)

    def positions(parts: list[int], places: list[Place]) -> Floats:
        # Sight is the same if everything moves together.
        return (np.array([places[each][:2] for each in parts]) - sum(places[each].start for each in pair) / 2).ravel()

    def heights(parts: list[int], places: list[Place]) -> Floats:
        return np.array([places[each][3:] for each in parts]).ravel()

    for index, (id, traced) in enumerate(zip(ids, things, strict=True)):
        parts = [index, *(at for at, each in enumerate(things) if (each.kind, each.on) == ("window", index))]
        if traced.kind != "window":
            found[Measurement(POSITION, id)] = tracing.slopes(partial(positions, parts))
            found[Measurement(HEIGHT, id)] = levels = tracing.slopes(partial(heights, parts))
        if traced.kind == "model":
            found[Measurement(FLOOR, id)], found[Measurement(HEIGHT, id)] = levels[:1], levels[1:] - levels[:1]
    return found


def _errors(slopes: Mapping[Measurement, Floats], covariance: Floats) -> dict[Measurement, float]:
    """How far out, in inches, each measurement may be: a height, or a point in its worst direction."""
    errors = {}
    for measurement, rows in slopes.items():
        groups = rows.reshape(-1, 2 if measurement.kind == POSITION else 1, rows.shape[1])
        variance = np.linalg.eigvalsh(groups @ covariance @ groups.transpose(0, 2, 1)).max()
        errors[measurement] = max(_DEVIATIONS * math.sqrt(max(variance, 0.0)), _STEP)
    return errors


def _most_telling(tracing: Tracing, doubted: Mapping[Measurement, Floats]) -> Reading | None:
    def doubt_after(*readings: Reading) -> float:
        covariance = tracing.covariance(*readings)
        return sum(float(np.trace(rows @ covariance @ rows.T)) / len(rows) for rows in doubted.values())

    taken = {reading.words for reading, _ in tracing.taped}
    best = min((each for each in _readings(tracing) if each.words not in taken), key=doubt_after, default=None)
    return best if best and doubt_after(best) < (1 - _LEAST_GAIN) * doubt_after() else None


def _readings(tracing: Tracing) -> Iterator[Reading]:
    """All that a tape could measure."""
    ids, scene = ids_of(tracing.things), tracing.scene
    pair = {id: (ids.index(id), scene.model(id).base[0] / 2) for id in (SHOOTER, TARGET)}
    (shooter, one), (target, other) = pair.values()
    yield Reading("the level distance between the two bases", partial(_apart, shooter, target, 0, one + other))
    for index, (id, traced) in enumerate(zip(ids, tracing.things, strict=True)):
        if traced.kind == "model":
            yield Reading(f"the {id}'s height, from under its base to the top of its head", partial(_tall, index))
            continue
        yield Reading(f"the height of the top of {id}, from the table", partial(_top, index))
        if traced.kind == "window":
            yield Reading(f"the height of the sill of {id}, from the table", partial(_bottom, index))
        ends = tracing.camera.pixels_of(np.c_[tracing.places[index].corners[:2], [0, 0]])
        for model, (at, radius) in pair.items():
            for end, side in zip(np.argsort(ends[:, 0]).tolist(), ("left", "right"), strict=True):
                words = f"the level distance from the {model}'s base to the end of {id} that is on the photo's {side}"
                yield Reading(words, partial(_apart, at, index, end, radius))


def _top(index: int, places: list[Place]) -> float:
    return places[index].top


def _bottom(index: int, places: list[Place]) -> float:
    return places[index].bottom


def _tall(index: int, places: list[Place]) -> float:
    return places[index].top - places[index].bottom


def _apart(model: int, index: int, end: int, less: float, places: list[Place]) -> float:
    return float(np.linalg.norm(places[index].corners[end] - places[model].start)) - less
