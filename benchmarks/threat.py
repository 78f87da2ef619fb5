"""Times threat maps beside 32 x 32 ray sampling: `python -m benchmarks.threat [SCENE ...] [--layouts N]`."""

import random
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace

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


def first_and_last(scene: Scene, question: MapQuestion) -> str:
    start, firsts = time.perf_counter(), dict[str, float]()
    for each in fresh_maps(scene, question):
        has_moves = min(map(len, each.positions)) > 1
        firsts.setdefault("moves" if has_moves else "picture", time.perf_counter() - start)
    stages = "".join(f"first {name} {seconds:.2f} s, " for name, seconds in firsts.items())
    return f"{stages}finished {time.perf_counter() - start:.2f} s"


def report(scene: Scene, title: str, rounds: int, with_options: bool) -> str:
    model, found = scene.models[0], deque(fresh_maps(scene, MapQuestion()), 1)[0]
    rows = np.random.default_rng(1).choice(len(found.at), SAMPLED_SPOTS)
    stand_ins = [replace(model, id=f"spot-{n}", at=tuple(found.at[row].tolist())) for n, row in enumerate(rows)]
    sampler, enemies = RaySampler(replace(scene, models=(*scene.models, *stand_ins))), scene.enemies_of(model)
    tasks: dict[str, Callable[[], object]] = {
        "sampled": lambda: [sampler.sees(enemy, each) for each in stand_ins for enemy in enemies],
        "mapped": lambda: deque(fresh_maps(scene, MapQuestion()), 0),
    }
    sampled, mapped = best_times(tasks, rounds).values()
    each_sampled, each_mapped = 1000 * sampled / len(stand_ins) / len(enemies), 1000 * mapped / found.seen.size
    lines = [
        f"{title}: {len(found.at):,} spots, {len(enemies)} enemies, {found.unproved.sum()} pairs unproved",
        f"  32 x 32 Embree rays  {each_sampled:7.4f} ms a pair",
        f"  half-inch map        {each_mapped:7.4f} ms a pair  {each_sampled / each_mapped:5.1f} times faster",
        f"  the whole map        {mapped:.2f} s",
    ]
    options = {
        "after a move": MapQuestion(enemies="moved"),
        "with cover": MapQuestion(cover=True),
        "with assaults": MapQuestion(assault=True),
    }
    lines += [f"  {name:20} {first_and_last(scene, question)}" for name, question in options.items() if with_options]
    return "\n".join(lines)


def main(names: Named = None, layouts: int = 0, rounds: int = 2) -> None:
    """By default on a plain table and a dense one. --layouts also times so many other layouts of each one's pieces."""
    for scene in map(tabletop.load, named_or_built(names)):
        print(report(scene, scene.title, rounds, with_options=True), flush=True)
        for seed in range(1, layouts + 1):
            print(report(rearranged(scene, seed), f"  layout {seed}", rounds, with_options=False), flush=True)


if __name__ == "__main__":
    typer.run(main)
