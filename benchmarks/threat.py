"""Times threat maps beside 32 x 32 ray sampling: `python -m benchmarks.threat [SCENE ...] [--layouts N]`."""

import random
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import typer

import tabletop
from benchmarks.timing import best_times
from tabletop.games import layout_of
from tabletop.planning.threat_builder import threat_maps
from tabletop.planning.threat_map import MapQuestion, ThreatMap
from tabletop.rules.spots import are_vacant, resting_spots, size_of
from tabletop.scene.scene import Scene
from tabletop.scene.terrain import Terrain

from .choosing import Named, named_or_built
from .ray_sampling import RaySampler

# Ray sampling is timed on this many of the map's spots, against every enemy.
SAMPLED_SPOTS = 60
_PLAIN = "half an inch"
_QUESTIONS = {
    _PLAIN: MapQuestion(),
    "with cover, one inch": MapQuestion(step=1.0, cover=True),
    "after a move, one inch": MapQuestion(step=1.0, enemies="moved"),
}


def rearranged(scene: Scene, seed: int) -> Scene:
    """The same pieces, shuffled between the same sites and turned, with the models on new ground."""
    dice = random.Random(seed)
    sites = dice.sample([piece.at for piece in scene.terrain], len(scene.terrain))
    pieces = (
        replace(piece, at=(*at[:2], 0.0), turn=dice.randrange(360))
        for piece, at in zip(scene.terrain, sites, strict=True)
    )
    scene = replace(scene, terrain=Terrain(tuple(pieces)))
    for model in scene.models:
        spots = resting_spots(layout_of(scene), size_of(model), 1.3)
        scene = scene.moved(model.id, dice.choice(spots[are_vacant(layout_of(scene), model, spots)].tolist()))
    return scene


def fresh_maps(scene: Scene, question: MapQuestion) -> Iterator[ThreatMap]:
    """On a copy of the terrain, so that no spots or hurdles are remembered from the round before."""
    copy = replace(scene, terrain=Terrain(scene.terrain.pieces))
    return threat_maps(copy, copy.models[0], question)


def pictures_of(scene: Scene, question: MapQuestion) -> str:
    start = time.perf_counter()
    first, *_, last = (time.perf_counter() - start for _ in fresh_maps(scene, question))
    return f"first picture {first:.2f} s, finished {last:.2f} s"


def report(scene: Scene, title: str, rounds: int, questions: dict[str, MapQuestion]) -> str:
    def finished(question: MapQuestion) -> ThreatMap:
        """As `threat_map` works it out."""
        return deque(fresh_maps(scene, replace(question, coarse_first=False)), 1)[0]

    model, maps = scene.models[0], {name: finished(question) for name, question in questions.items()}
    spots = np.random.default_rng(1).choice(maps[_PLAIN].at, SAMPLED_SPOTS).tolist()
    stand_ins = [replace(model, id=f"spot-{n}", at=tuple(at)) for n, at in enumerate(spots)]
    sampler, enemies = RaySampler(replace(scene, models=(*scene.models, *stand_ins))), scene.enemies_of(model)
    tasks: dict[str, Callable[[], object]] = {
        "sampled": lambda: [sampler.sees(enemy, each) for each in stand_ins for enemy in enemies],
        **{name: partial(finished, question) for name, question in questions.items()},
    }
    seconds = best_times(tasks, rounds)
    yardstick = seconds["sampled"] / len(stand_ins) / len(enemies)
    lines = [f"{title}: {len(enemies)} enemies; 32 x 32 Embree rays take {1000 * yardstick:.3f} ms a pair"]
    for name, found in maps.items():
        ratio, unproved = yardstick * found.seen.size / seconds[name], found.unproved.any(axis=1).mean()
        lines.append(
            f"  {name:24} {ratio:5.1f} times as fast: {len(found.at):,} spots in {seconds[name]:.2f} s, "
            f"{unproved:.1%} with an unproved pair"
        )
    return "\n".join(lines)


def main(names: Named = None, layouts: int = 0, rounds: int = 2) -> None:
    """By default on a plain table and a dense one. --layouts also times so many other layouts of each one's pieces."""
    for scene in map(tabletop.load, named_or_built(names)):
        print(report(scene, scene.title, rounds, _QUESTIONS))
        print(f"  after a move, half an inch: {pictures_of(scene, MapQuestion(enemies='moved'))}", flush=True)
        for seed in range(1, layouts + 1):
            print(report(rearranged(scene, seed), f"Layout {seed}", rounds, {_PLAIN: _QUESTIONS[_PLAIN]}), flush=True)


if __name__ == "__main__":
    typer.run(main)
