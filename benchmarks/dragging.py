"""Times one step of a drag in each game, beside Star Breach: `python -m benchmarks.dragging [SCENE ...]`.

A step moves a model, rules on each of its enemies, and works out the game's survey of it.
"""

import itertools
import statistics
import time
from collections.abc import Iterator

import numpy as np
import typer

import tabletop
from tabletop.games import referee_of
from tabletop.rules.sight.judgement import survey_of
from tabletop.scene.scene import Scene

from .choosing import Named, named_or_bundled

BASELINE = "star-breach"

Step = tuple[str, tuple[float, float]]


def drags(scene: Scene, steps: int) -> Iterator[Step]:
    """Each model of the first team in turn, from where it stands to the far side of the table."""
    width, depth = scene.board.width, scene.board.depth
    models = [model for model in scene.models if model.team == scene.teams[0]]
    for model in models:
        start = np.array(model.at[:2])
        for share in np.linspace(0.0, 0.85, -(-steps // len(models))):
            x, y = start + share * ((width, depth) - 2 * start)
            yield model.id, (float(x), float(y))


def seconds_for(scene: Scene, step: Step) -> tuple[float, float]:
    """For the move and its rulings, then for the survey."""
    start = time.perf_counter()
    moved = scene.moved(*step)
    model = moved.model(step[0])
    for enemy in moved.enemies_of(model):
        tabletop.line_of_sight(moved, model.id, enemy.id)
    ruled = time.perf_counter()
    survey_of(referee_of(moved), model)
    return ruled - start, time.perf_counter() - ruled


def milliseconds(scenes: list[Scene], steps: int, rounds: int) -> np.ndarray:
    """By scene, step and part. Scenes take turns, and each step keeps its best time, to shut out a busy machine.

    Each round drags a hair to one side of the last, so that nothing is remembered from it.
    """
    best = np.full((len(scenes), steps, 2), np.inf)
    for turn, (row, scene) in itertools.product(range(rounds + 1), enumerate(scenes)):
        for column, (id, (x, y)) in zip(range(steps), drags(scene, steps), strict=False):
            best[row, column] = np.minimum(best[row, column], seconds_for(scene, (id, (x + turn * 1e-4, y))))
    return 1000 * best


def main(names: Named = None, steps: int = 48, rounds: int = 3) -> None:
    """By default on every bundled map."""
    scenes = sorted(named_or_bundled(names), key=lambda scene: scene.rules)
    if all(scene.rules != BASELINE for scene in scenes):
        raise typer.BadParameter("one of the scenes must be a Star Breach table, to compare the others with")
    times = milliseconds(scenes, steps, rounds)
    whole = times.sum(axis=2)
    baseline = statistics.mean(
        each.mean() for scene, each in zip(scenes, whole, strict=True) if scene.rules == BASELINE
    )
    print(f"{'ms a step':38}{'rulings':>9}{'survey':>9}{'mean':>9}{'worst':>9}{'ratio':>9}")
    for scene, parts, each in zip(scenes, times, whole, strict=True):
        figures = *parts.mean(axis=0), each.mean(), each.max(), each.mean() / baseline
        print(f"{scene.rules:18}{scene.name:20.20}" + "".join(f"{figure:9.2f}" for figure in figures))


if __name__ == "__main__":
    typer.run(main)
