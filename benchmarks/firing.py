"""A firing map against asking for its figures one at a time: `python -m benchmarks.firing [SCENE ...]`."""

import sys
from dataclasses import replace
from functools import partial

import tabletop
from tabletop.scene import Scene
from tests.planning.one_at_a_time import asked_alone

from .timing import seconds

_MODELS = 5


def timed(scene: Scene, id: str) -> tuple[float, float]:
    """Seconds for the model's map, and for the same figures one at a time. Each starts on a fresh table."""
    found, fresh = tabletop.firing_positions(scene, id), replace(scene)
    alone = seconds(lambda: [asked_alone(fresh, id, spot.at, found.move) for spot in found.found])
    return seconds(partial(tabletop.firing_positions, replace(scene), id)), alone


def report(name: str) -> None:
    scene = tabletop.load(name)
    if not any(each.weapons for each in scene.models):
        soldier = tabletop.load("refinery").model("marksman")
        scene = scene.with_models(*(replace(it, stats=soldier.stats, weapons=soldier.weapons) for it in scene.models))
    times = [timed(scene, each.id) for each in scene.models[:_MODELS]]
    together, alone = (sum(each) for each in zip(*times, strict=True))
    worst = max(one / other for one, other in times)
    print(f"{scene.name}: {together / len(times):.2f} s a map, {together / alone:.3f} of the time, worst {worst:.3f}")


if __name__ == "__main__":
    for each in sys.argv[1:] or ["refinery"]:
        report(each)
