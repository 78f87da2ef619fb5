"""A firing map against asking for its figures one at a time: `python -m benchmarks.firing [SCENE ...]`."""

import sys
from dataclasses import replace
from functools import partial

import tabletop
from tests.planning.one_at_a_time import asked_alone

from .timing import seconds

_SAMPLE = 40


def report(name: str) -> None:
    scene = tabletop.load(name)
    if not any(each.weapons for each in scene.models):
        soldier = tabletop.load("refinery").model("marksman")
        scene = scene.with_models(
            *(replace(each, stats=soldier.stats, weapons=soldier.weapons) for each in scene.models)
        )
    model = scene.models[0]
    found = tabletop.firing_positions(scene, model.id)
    together = seconds(partial(tabletop.firing_positions, replace(scene), model.id))
    some, fresh = found.found[:: len(found.found) // _SAMPLE or 1], replace(scene)
    alone = seconds(lambda: [asked_alone(fresh, model.id, spot.at, found.move) for spot in some])
    share = together / (alone * len(found.found) / len(some))
    print(f"{scene.name}: {len(found.found)} spots in {together:.1f} s, {share:.2f} of the time one at a time")


if __name__ == "__main__":
    for each in sys.argv[1:] or ["refinery"]:
        report(each)
