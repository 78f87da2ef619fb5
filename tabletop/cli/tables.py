"""Commands about whole tables."""

from pathlib import Path
from typing import Annotated

import typer

from .. import bundled
from .arguments import AsJson, NewScene, Rules, SceneName
from .files import PICTURE, draw_view, opened, write
from .terminal import report, say, show_compiling


def render(
    scene: SceneName,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.png", help="Where the picture goes.")],
    top: Annotated[bool, typer.Option("--top", help="From straight above.")] = False,
    rules: Rules = None,
) -> None:
    """Draw a table."""
    from ..explain.pictures import table_view

    draw_view(output, table_view(opened(scene, rules), PICTURE, top))


def maps(as_json: AsJson = False) -> None:
    """List the bundled maps."""
    found = [(each.path.stem, each.rules) for each in bundled.map_headings()]
    lines = [f"{name:24}{rules}" for name, rules in sorted(found, key=lambda each: each[1])]
    report(lambda: [{"name": name, "rules": rules} for name, rules in found], as_json, lambda: "\n".join(lines))


def import_file(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="STL, OBJ, glTF, GLB, 3MF, PLY, or a VTT map.")],
    output: NewScene,
    rules: Annotated[str | None, typer.Option(metavar="NAME", help="The new scene's game.")] = None,
    units: Annotated[str | None, typer.Option(metavar="UNIT", help="The mesh's units. Guessed unless given.")] = None,
    height: Annotated[str | None, typer.Option(metavar="LENGTH", help="Of the mesh, or of a map's walls.")] = None,
    up: Annotated[str | None, typer.Option(metavar="AXIS", help="y or z. Guessed unless given.")] = None,
    leave_out: Annotated[list[str] | None, typer.Option(metavar="MATERIAL", help="Such as glass. May repeat.")] = None,
) -> None:
    """Make a scene from a mesh or a Universal VTT map."""
    from ..files.importers.any_file import import_scene
    from ..files.importers.mesh_guess import MeshChoices
    from ..games import schemas
    from ..scene.schema import pick_game

    show_compiling()
    schema = schemas()[pick_game(rules, schemas())] if rules else next(iter(schemas().values()))
    choices = MeshChoices(units, height, up, tuple(leave_out or ()))
    imported = import_scene(file, schema, choices)
    write(imported.scene, output)
    say(*imported.notes, f"Saved {output}.")
