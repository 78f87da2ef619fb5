"""Times routes, checks and suggestions, beside one ruling: `python -m benchmarks.planning [SCENE ...]`."""

import statistics
from functools import partial

import numpy as np
import typer

import tabletop
from benchmarks.timing import seconds
from tabletop.games import layout_of, referee_of
from tabletop.planning.deployment import suggest_deployment
from tabletop.planning.fairness import fairness_of
from tabletop.planning.warm_up import warm_up_kernels
from tabletop.rules.movement.first_sightings import first_sightings_along
from tabletop.rules.movement.routes import reach_of, route_to
from tabletop.rules.setup.checks import check
from tabletop.scene.scene import Scene

from .choosing import Named, named_or_bundled

DRAGGED_TO = 30


def report(scene: Scene) -> str:
    model, board = scene.models[0], scene.board
    first = seconds(partial(reach_of, referee_of(scene), model))
    # A scene that has remembered nothing about its models.
    scene = scene.moved(model.id, model.at)
    ends = np.random.default_rng(1).uniform(1, (board.width - 1, board.depth - 1), (DRAGGED_TO, 2)).tolist()
    times = {"first reach on the table": first, "reach": seconds(partial(reach_of, referee_of(scene), model))}
    drags = [seconds(partial(route_to, referee_of(scene), model, end)) for end in ends]
    routes = [route for end in ends if (route := route_to(referee_of(scene), model, end)).path]
    times |= {
        "route, median": statistics.median(drags),
        "route, slowest": max(drags),
        "sightings on a route": statistics.median(
            seconds(partial(first_sightings_along, layout_of(scene), each)) for each in routes
        ),
        "check": seconds(partial(check, referee_of(scene))),
        "fairness": seconds(partial(fairness_of, scene)),
        "suggestion": seconds(partial(suggest_deployment, scene, model.team)),
    }
    rulings = (partial(tabletop.line_of_sight, scene, model.id, enemy.id) for enemy in scene.enemies_of(model))
    ruling = statistics.median(map(seconds, rulings))
    rows = (f"  {name:26}{1000 * taken:8.0f} ms {taken / ruling:8.0f} rulings" for name, taken in times.items())
    return "\n".join([f"{scene.title} ({scene.rules})", *rows])


def main(names: Named = None) -> None:
    """By default on every bundled map."""
    warm_up_kernels()
    for scene in named_or_bundled(names):
        print(report(scene), flush=True)


if __name__ == "__main__":
    typer.run(main)
