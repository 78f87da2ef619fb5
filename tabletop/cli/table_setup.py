"""Commands for setting up a table."""

import random
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ..errors import SceneError
from .arguments import AsJson, NewScene, Rules, SavedResult, SceneName
from .files import PICTURE, draw_view, opened, write
from .terminal import report, say, show_compiling

FAULTS_FOUND = 1


def check(scene: SceneName, rules: Rules = None, as_json: AsJson = False) -> None:
    """Check that a set-up is legal, and compare its sides. Exits with 1 if it has faults."""
    from ..api import check_setup
    from ..explain.planning_text import setup_text
    from ..planning.fairness import fairness_of

    table = opened(scene, rules)
    found = check_setup(table)
    report(found.to_dict, as_json, lambda: setup_text(found, fairness_of(table)))
    raise typer.Exit(FAULTS_FOUND if found.faults else 0)


def scenario(
    scene: SceneName,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Without it: list the game's.")] = None,
    swap_sides: Annotated[bool, typer.Option("--swap-sides", help="Give each team the next one's zone.")] = False,
    output: SavedResult = None,
    rules: Rules = None,
) -> None:
    """Lay out a scenario's zones and objectives, or swap sides."""
    from ..explain.text import table_text
    from ..planning.scenarios import scenario_named, scenarios_of, sides_swapped, with_scenario

    table = opened(scene, rules)
    if not name and not swap_sides:
        say(table_text([(each.name, f"{each.players} players", each.title) for each in scenarios_of(table)]))
        return
    if output is None:
        raise SceneError("say where to save the result, with -o SCENE")
    table = with_scenario(table, name) if name else table
    write(sides_swapped(table) if swap_sides else table, output)
    say(*filter(None, [name and scenario_named(table, name).note]), f"Saved {output}.")


def generate(
    game: Annotated[str, typer.Argument(metavar="RULES", help="The game.")],
    output: NewScene,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same table.")] = None,
    scenario: Annotated[str | None, typer.Option(metavar="NAME", help="Else the game's first.")] = None,
    models: Annotated[int, typer.Option(metavar="N", min=0, max=30, help="Usual models to deploy a side.")] = 5,
) -> None:
    """Lay out a legal, fair table from the kit."""
    from ..files.editing.keys import new_table
    from ..games import schemas
    from ..planning.table_generator import generate_table, with_usual_forces
    from ..scene.schema import pick_game

    schema, seed = schemas()[pick_game(game, schemas())], random.randrange(10_000) if seed is None else seed
    show_compiling()
    table = generate_table(replace(new_table(schema), name=f"Generated table {seed}"), seed, scenario)
    write(with_usual_forces(table, models), output)
    say(f"Saved {output}: {len(table.terrain)} pieces, from seed {seed}.")


def sheet(
    scene: SceneName,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.pdf", help="Where the sheet goes.")],
    plan: Annotated[str | None, typer.Option(metavar="NAME", help="Lay out this named plan first.")] = None,
    paper: Annotated[str, typer.Option(metavar="SIZE", help="a4 or letter.")] = "a4",
    rules: Rules = None,
    team: Annotated[
        str | None, typer.Option(metavar="NAME", help="Its battle plan on one page, as a PDF or a PNG.")
    ] = None,
) -> None:
    """Make a sheet to print: the table from above, with tape distances."""
    from ..explain.battle_plan import battle_plan_view, orders_for
    from ..explain.sheet import write_sheet
    from ..scene.editing.plans import laid_out

    is_picture = team is not None and output.suffix.lower() == ".png"
    if output.suffix.lower() != ".pdf" and not is_picture:
        raise SceneError(f"{output}: a sheet is a PDF, so its name must end in .pdf. A team's may also be a .png")
    table = opened(scene, rules)
    table = laid_out(table, plan) if plan else table
    if team is not None and is_picture:
        draw_view(output, battle_plan_view(table, orders_for(table, team), PICTURE))
    else:
        write_sheet(table, output, paper, team)
    say(f"Saved {output}.")
