"""Times the editor beside a generated STL: `python -m benchmarks.editing [--triangles N]`. It needs a screen."""

import tempfile
from pathlib import Path
from statistics import fmean

import typer

from tabletop.files.editing.additions import add_model, add_terrain
from tabletop.files.importers.any_file import import_scene
from tabletop.games import schemas
from tabletop.scene.scene import Scene

from .importing import write_crag
from .window import frame_times, ready_window, rest

_LEFT, _RIGHT = 1, 4


def crag_between_models(file: Path) -> Scene:
    schema = next(iter(schemas().values()))
    scene = add_terrain(import_scene(file, schema).scene, "crate", box=(2, 2, 2), at=(18, 25))
    return add_model(add_model(scene, schema, "red", (13, 22)), schema, "blue", (26, 15))


def report(scene: Scene) -> None:
    window = ready_window(scene)

    # These need the window's libraries, which need a screen.
    from tabletop.app.analysis import Selection
    from tabletop.app.editor.handles import handles_of
    from tabletop.app.editor.select_mode import SelectMode
    from tabletop.app.editor.tool import start_editing

    app, (crag, crate) = window.app, scene.terrain
    drags = {
        "Orbit": (_RIGHT, None, ()),
        "Drag a model": (_LEFT, None, ()),
        "Drag the mesh": (_LEFT, (20.0, 18.0, crag.top), ()),
        "Drag a crate over it": (_LEFT, (18.0, 25.0, crate.top), ()),
        "Resize the crate": (_LEFT, [*handles_of(crate)][1].at, (crate.id,)),
    }
    print(f"{len(scene.terrain.obstacles.triangles):,} triangles{'Mean, ms':>16}{'Slowest':>9}{'Ratio':>7}")
    orbit = 0.0
    for title, (button, start, chosen) in drags.items():
        app.set_table(scene)
        start_editing(app, SelectMode, chosen)
        app.selection = Selection(*scene.model_index)
        rest(window)
        times = frame_times(window, button, start)
        orbit = orbit or fmean(times)
        print(f"{title:25}{1000 * fmean(times):10.0f}{1000 * max(times):9.0f}{fmean(times) / orbit:7.2f}")
    window.close()


def main(triangles: int = 1_000_000) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        write_crag(Path(scratch, "crag.stl"), triangles, is_holed=False)
        report(crag_between_models(Path(scratch, "crag.stl")))


if __name__ == "__main__":
    typer.run(main)
