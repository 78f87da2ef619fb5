"""The command that has the computer play many games against itself."""

from typing import Annotated

import typer

from ..errors import SceneError
from .arguments import AsJson, Png, SceneName
from .files import opened
from .terminal import report


def simulate(
    scene: SceneName,
    games: Annotated[int, typer.Option(metavar="N", help="How many to play.")] = 20,
    seed: Annotated[int, typer.Option(metavar="N", help="One seed always gives one result.")] = 1,
    level: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="easy, normal or hard; TEAM=NAME for one team. May repeat.")
    ] = None,
    scenario: Annotated[str | None, typer.Option(metavar="NAME", help="Lay out this scenario first.")] = None,
    as_json: AsJson = False,
    png: Png = None,
) -> None:
    """Have the computer play every side, and count the wins."""
    from ..explain.simulation import simulation_chart, simulation_text
    from ..files.pictures import write_png
    from ..opponent import matches
    from ..opponent.levels import level_named
    from ..planning.scenarios import ready_table
    from ..scene.names import pick

    if png and not png.absolute().parent.is_dir():
        raise SceneError(f"cannot write {png}: there is no folder {png.parent}")  # better now than after an hour
    table = ready_table(opened(scene), scenario)
    levels = dict.fromkeys(table.teams, level_named("normal"))
    for team, _, name in sorted((each.rpartition("=") for each in level or ()), key=lambda parts: bool(parts[0])):
        levels |= dict.fromkeys([pick(team, table.teams, "team")] if team else table.teams, level_named(name))
    found = matches.simulate(table, games, seed, levels)
    if png:
        write_png(simulation_chart(found), png)
    report(found.to_dict, as_json, lambda: simulation_text(found))
