"""Times proved sight beside 32 x 32 ray sampling: `python -m benchmarks.sight [SCENE ...] [--rules NAME]`."""

from collections.abc import Callable

import typer

import tabletop
from benchmarks.timing import best_times
from tabletop.games import layout_of
from tabletop.geometry.sight.search import UNPROVED, VISIBLE
from tabletop.rules.sight.layout import ModelBatch
from tabletop.scene.scene import Scene

from .choosing import Named, named_or_built
from .ray_sampling import RaySampler
from .tables import triangles_in


def rule_on_all(scene: Scene) -> None:
    """From the first team, with a new scene for each viewer, as in a drag, so that nothing is remembered."""
    for viewer in (model for model in scene.models if model.team == scene.teams[0]):
        moved = scene.moved(viewer.id, viewer.at)
        for enemy in scene.enemies_of(viewer):
            tabletop.line_of_sight(moved, viewer.id, enemy.id)


def report(scene: Scene, rounds: int) -> str:
    pairs = [(one, other) for one in scene.models for other in scene.enemies_of(one) if one.team == scene.teams[0]]
    if not pairs:
        return f"{scene.title}: no enemies to time"
    viewers, targets = (ModelBatch.of(scene, side) for side in zip(*pairs, strict=True))
    sampler = RaySampler(scene)

    tasks: dict[str, Callable[[], object]] = {
        "sampled": lambda: [sampler.sees(*pair) for pair in pairs],
        "proved": lambda: layout_of(scene).prove(viewers, targets),
        "ruled": lambda: rule_on_all(scene),
    }
    sampled, proved, ruled = (1000 * seconds / len(pairs) for seconds in best_times(tasks, rounds).values())
    verdicts = layout_of(scene).prove(viewers, targets)[0].verdicts
    missed = sum(verdict == VISIBLE and not sampler.sees(*pair) for verdict, pair in zip(verdicts, pairs, strict=True))
    visible, unproved = (verdicts == VISIBLE).sum(), (verdicts == UNPROVED).sum()
    return (
        f"{scene.title} ({scene.rules}): {triangles_in(scene):,} triangles, {len(pairs)} pairs, "
        f"{visible} visible ({missed} missed by sampling), {unproved} unproved\n"
        f"  32 x 32 Embree rays  {sampled:7.4f} ms a pair\n"
        f"  proved, in a batch   {proved:7.4f} ms a pair  {sampled / proved:5.1f} times faster\n"
        f"  full ruling          {ruled:7.4f} ms a pair  {ruled / sampled:5.1f} times the cost"
    )


def main(names: Named = None, rules: str | None = None, rounds: int = 7) -> None:
    """By default on a plain table and a dense one, each under its own rules."""
    for path in named_or_built(names):
        print(report(tabletop.load(path, rules), rounds))


if __name__ == "__main__":
    typer.run(main)
