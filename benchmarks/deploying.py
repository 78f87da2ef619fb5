"""The balanced deployment against the one by sight alone and against random ones: `python -m benchmarks.deploying`."""

import sys
from dataclasses import replace

import numpy as np

import tabletop
from tabletop import bundled
from tabletop.games import referee_of
from tabletop.planning.deployment import suggest_deployment
from tabletop.planning.deployment_spots import deployment_spots, free_spots
from tabletop.planning.first_turn import FirstTurn, Forecast
from tabletop.planning.openings import Opening, openings
from tabletop.rules.setup.zones import with_zones_drawn
from tabletop.scene import Model, Scene

from .timing import seconds

_RANDOM = 100


def at_random(scene: Scene, force: list[Model], dice: np.random.Generator) -> list[Model]:
    placed = [each for each in scene.models if each not in force]
    for model in force:
        spots = deployment_spots(scene, model)
        placed.append(replace(model, at=tuple(dice.choice(spots[free_spots(scene, model, spots, placed)]).tolist())))
    return placed[-len(force) :]


def report(name: str) -> None:
    scene, dice, three = with_zones_drawn(referee_of(tabletop.load(name))), np.random.default_rng(0), list[Opening]()
    team = scene.models[0].team
    force, took = (
        [each for each in scene.models if each.team == team],
        seconds(lambda: three.extend(openings(scene, team))),
    )
    by_sight = suggest_deployment(scene, team).scene
    rivals = [[by_sight.model(each.id) for each in force], *(at_random(scene, force, dice) for _ in range(_RANDOM))]
    forecast = Forecast(scene, team)
    old, *others = (FirstTurn.of(forecast.judge(each)).trade for each in rivals)
    trade, figures = three[1].first_turn.trade, " ".join("{1:.1f}/{0:.1f}".format(*it.first_turn) for it in three)
    beaten, level = sum(trade > it + 1e-9 for it in others), sum(abs(trade - it) <= 1e-9 for it in others)
    print(
        f"{name}: {trade:+.2f} against {old:+.2f}, beats {beaten} and ties {level}; {figures}; {took:.0f} s", flush=True
    )


if __name__ == "__main__":
    print("The balanced trade, that by sight alone, random ones beaten, and wounds dealt/taken in the three styles")
    for each in sys.argv[1:] or bundled.maps():
        report(each)
