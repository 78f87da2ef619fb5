"""Times importing a generated STL beside trimesh: `python -m benchmarks.importing [--triangles N] [--holed]`.

Each figure comes from a process of its own, so that its memory is its own. Needs Linux or macOS.
"""

import multiprocessing
import os
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import trimesh
import typer

from tabletop.files.importers.any_file import import_scene
from tabletop.games import schemas

MOST_MEGABYTES = 1500


def write_crag(file: Path, triangles: int, is_holed: bool) -> None:
    """A rough ring of rock, 6" across, in millimetres."""
    around = round((triangles / 2) ** 0.5 + 0.5)
    ring = trimesh.creation.torus(50, 25, around, around)
    dice = np.random.default_rng(1)
    lumps = np.sin(ring.vertices / 3).prod(axis=1) + dice.normal(0, 0.03, len(ring.vertices))
    faces = ring.faces[dice.random(len(ring.faces)) > 0.0005 * is_holed]
    trimesh.Trimesh(ring.vertices * (1 + lumps[:, None] / 40), faces, process=False).export(file)


def weld_with_trimesh(file: Path) -> str:
    return f"{len(trimesh.load_mesh(file).faces):,} triangles"


def import_for_ruling(file: Path) -> str:
    """All that the window needs: the guess, the repaired mesh, its tree, its outline and its lighter copy."""
    scene = import_scene(file, next(iter(schemas().values()))).scene
    ruled_on, drawn = scene.terrain.obstacles.triangles, scene.terrain.pieces[0].placed.solid.simplified.faces
    return f"{len(ruled_on):,} triangles, {len(drawn):,} drawn"


def _measured(task: Callable[[Path], str], file: Path) -> tuple[float, float, str]:
    start = time.perf_counter()
    outcome = task(file)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return time.perf_counter() - start, peak, outcome


def _alone() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


def report(title: str, task: Callable[[Path], str], file: Path) -> tuple[float, float]:
    with _alone() as process:
        seconds, megabytes, outcome = process.submit(_measured, task, file).result()
    print(f"{title:24}{seconds:6.2f} s {megabytes:6.0f} MB  {outcome}")
    return seconds, megabytes


def main(triangles: int = 1_000_000, holed: bool = False) -> None:
    """--holed leaves out one triangle in 2,000, for repair to fill."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["TABLETOP_CACHE"] = scratch
        with _alone() as process:
            process.submit(write_crag, folder / "small.stl", 20_000, False).result()
            process.submit(import_for_ruling, folder / "small.stl").result()
            process.submit(write_crag, folder / "crag.stl", triangles, holed).result()
        allowed = 3 * report("trimesh, load and weld", weld_with_trimesh, folder / "crag.stl")[0] + 5
        seconds, megabytes = report("tabletop, first time", import_for_ruling, folder / "crag.stl")
        report("tabletop, from its cache", import_for_ruling, folder / "crag.stl")
    verdict = "met" if seconds <= allowed and megabytes < MOST_MEGABYTES else "missed"
    print(f"The goal of {allowed:.1f} s and {MOST_MEGABYTES:,} MB is {verdict}.")


if __name__ == "__main__":
    typer.run(main)
