"""Commands about whole tables."""

from pathlib import Path
from typing import Annotated

import typer

from .. import bundled
from ..errors import SceneError
from .arguments import AsJson, Rules, SceneName
from .files import PICTURE, draw_view, opened, replacing, write, write_force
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


def export(
    scene: SceneName,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="A .glb or .stl file to write.")],
    models: Annotated[bool, typer.Option("--models", help="Also each model, as its base up to its head.")] = False,
) -> None:
    """Write the mat and the solid terrain as a mesh, to scale."""
    from ..explain.export import write_mesh

    table = opened(scene)
    with replacing(output):
        write_mesh(table, output, models)
    say(f"Saved {output}, in {'millimetres with z' if output.suffix.lower() == '.stl' else 'metres with y'} up.")


def maps(as_json: AsJson = False) -> None:
    """List the bundled maps."""
    found = [(each.path.stem, each.rules) for each in bundled.map_headings()]
    lines = [f"{name:24}{rules}" for name, rules in sorted(found, key=lambda each: each[1])]
    report(lambda: [{"name": name, "rules": rules} for name, rules in found], as_json, lambda: "\n".join(lines))


def import_file(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A mesh, a VTT map, or a roster from a list builder.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The scene or roster to write.")],
    rules: Annotated[str | None, typer.Option(metavar="NAME", help="The new scene's game.")] = None,
    units: Annotated[str | None, typer.Option(metavar="UNIT", help="The mesh's units. Guessed unless given.")] = None,
    height: Annotated[str | None, typer.Option(metavar="LENGTH", help="Of the mesh, or of a map's walls.")] = None,
    up: Annotated[str | None, typer.Option(metavar="AXIS", help="y or z. Guessed unless given.")] = None,
    leave_out: Annotated[list[str] | None, typer.Option(metavar="MATERIAL", help="Such as glass. May repeat.")] = None,
) -> None:
    """Make a scene from a mesh or a Universal VTT map, or a roster from a .ros, .rosz or Warbander's .json."""
    from ..files.builders.any_builder import is_from_a_builder
    from ..files.importers.any_file import import_scene
    from ..files.importers.mesh_guess import MeshChoices
    from ..games import schemas
    from ..scene.schema import pick_game

    if is_from_a_builder(file):
        if units or height or up or leave_out:
            raise SceneError("--units, --height, --up and --leave-out are for meshes and maps, not for rosters")
        _import_roster(file, output, rules and pick_game(rules, schemas()))
        return
    show_compiling()
    schema = schemas()[pick_game(rules, schemas())] if rules else next(iter(schemas().values()))
    choices = MeshChoices(units, height, up, tuple(leave_out or ()))
    imported = import_scene(file, schema, choices)
    write(imported.scene, output)
    say(*imported.notes, f"Saved {output}.")


def _import_roster(file: Path, output: Path, rules: str | None) -> None:
    from ..files.builders.any_builder import import_roster
    from ..games import schemas

    imported = import_roster(file, schemas())
    if rules and rules != imported.roster.rules:
        raise SceneError(f"{file.name} is a roster for {imported.roster.schema.title}, so leave out --rules")
    write_force(imported.roster, output)
    say(*imported.matched, *(f"! {each}" for each in imported.unmatched), f"Saved {output}.")
