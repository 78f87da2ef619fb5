"""The command line: parse, ask, print. Commands import what they need as they run, so that --help is quick."""

import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from .. import bundled
from ..scene.errors import SceneError
from . import dispute, odds, planning, setting_up, sight, tables, window

BAD_INPUT = 2
_OWN_FLAGS = ("--help", "-h", "--version")

commands = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
commands.command("open")(window.open_window)
commands.command("los")(sight.los)
commands.command("template")(sight.template)
commands.command("survey")(sight.survey)
commands.command("odds")(odds.odds)
commands.command("dispute")(dispute.dispute)
commands.command("route")(planning.route)
commands.command("threat")(planning.threat)
commands.command("suggest")(planning.suggest)
commands.command("plans")(planning.plans)
commands.command("check")(setting_up.check)
commands.command("scenario")(setting_up.scenario)
commands.command("generate")(setting_up.generate)
commands.command("sheet")(setting_up.sheet)
commands.command("render")(tables.render)
commands.command("import")(tables.import_file)
commands.command("maps")(tables.maps)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"tabletop {bundled.version()}")
        raise typer.Exit


@commands.callback()
def _tabletop(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """A 3D table and line-of-sight referee for skirmish wargames.

    With no command, `tabletop [SCENE]` opens the window. SCENE is a file or the name of a bundled map.
    """


def main(arguments: Sequence[str] | None = None) -> None:
    """Exits with 0 for an answer (hidden is one), 1 if `check` finds faults, and 2 for bad input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        commands(_with_command(list(sys.argv[1:] if arguments is None else arguments)), prog_name="tabletop")
    except SceneError as error:
        print(f"tabletop: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)


def _with_command(arguments: list[str]) -> list[str]:
    names = [command.name or "" for command in commands.registered_commands]
    if arguments and arguments[0] in (*names, *_OWN_FLAGS):
        return arguments
    # Two words in a row are a mistyped command, which the parser will say, and not a scene.
    is_mistyped = len(arguments) > 1 and not any(word.startswith("-") for word in arguments[:2])
    return arguments if is_mistyped and not os.path.exists(arguments[0]) else ["open", *arguments]  # noqa: PTH110
