"""Memory, and tables ten times the size: `python -m benchmarks.scaling [FILE ...]`. Needs Linux."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import typer

import tabletop
from benchmarks.sight import rule_on_all
from benchmarks.timing import best_times
from tabletop.planning.deployment import suggest_deployment
from tabletop.scene.terrain import Terrain

from .choosing import Named
from .tables import dense_table, finely_divided, multiplied, plain_table, tiled, triangles_in

# The kernel's count for a child starts from its parent's, so each reads its own.
_LOS_WITH_PEAK = (
    "import atexit, re, sys; from tabletop.cli import main; "
    r"atexit.register(lambda: print(re.search(r'VmHWM:\s*(\d+)', open('/proc/self/status').read())[1])); main()"
)


def python(*words: str | os.PathLike[str]) -> str:
    return subprocess.run([sys.executable, *words], check=True, capture_output=True, text=True).stdout


def megabytes(path: Path) -> float:
    return int(python("-c", _LOS_WITH_PEAK, "los", path).split()[-1]) / 1000


def size_of(scene: tabletop.Scene) -> str:
    return f"{len(scene.terrain)} pieces of {triangles_in(scene):,} triangles"


def report_growth(small: Path, large: Path) -> None:
    scenes = tabletop.load(small), tabletop.load(large)
    before, after = best_times({size_of(scene): partial(rule_on_all, scene) for scene in scenes}, rounds=4).values()
    print("From {} to {}:".format(*map(size_of, scenes)))
    print(f"  a ruling takes {after / before:.2f} times as long")
    print(f"  memory goes from {megabytes(small):.0f} to {megabytes(large):.0f} MB")


def afresh(work: Callable[[tabletop.Scene], object], scene: tabletop.Scene) -> None:
    """Does the work on a copy of the terrain, of which nothing is remembered."""
    work(replace(scene, terrain=Terrain(scene.terrain.pieces)))


def route_across(scene: tabletop.Scene) -> None:
    """Asks for a route from one corner to the other, with no other models on the table."""
    runner = replace(scene.models[0], at=(0.8, 0.8, 0.0))
    far_corner = scene.board.width - 0.8, scene.board.depth - 0.8
    assert tabletop.find_route(replace(scene, models=(runner,)), runner.id, far_corner).cost


def report_planning(plain: Path) -> None:
    one, four, ten = (tabletop.load(multiplied(plain, *copies)) for copies in ((1, 1), (2, 2), (5, 2)))
    tasks: dict[str, tuple[Callable[[tabletop.Scene], object], tabletop.Scene]] = {
        "A first route across 4 times the area": (route_across, four),
        "`check` for 10 times the models and area": (tabletop.check_setup, ten),
        "`suggest` for the same": (partial(suggest_deployment, team=one.teams[0]), ten),
        "`suggest`, deploying first": (partial(suggest_deployment, team=one.teams[0], enemies_deployed=False), ten),
    }
    for name, (work, large) in tasks.items():
        times = best_times({"small": partial(afresh, work, one), "large": partial(afresh, work, large)}, rounds=2)
        print(f"{name} takes {times['large'] / times['small']:.1f} times as long: {times['large']:.2f} s")


def main(names: Named = None) -> None:
    """Any tables that are named are measured too, as they are and with their meshes divided more finely."""
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        plain = plain_table(Path(one))
        report_planning(plain)
        report_growth(plain, tiled(plain, 10))
        report_growth(plain, plain_table(Path(one), clutter=225))
        report_growth(dense_table(Path(one)), dense_table(Path(other), detail=10))
        for name in names or ():
            report_growth(Path(name), finely_divided(Path(name), Path(other), 10))


if __name__ == "__main__":
    typer.run(main)
