"""The command line: parse, ask, print. Commands import what they need as they run, so that --help is quick."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from typing import Annotated

import typer

from .. import bundled
from ..errors import SceneError
from ..progress import watching
from . import dispute, odds, planning, rules, sight, simulate, table_setup, tables, window
from .arguments import Command
from .double_click import give_somewhere_to_print, show_failure
from .interruption import CTRL_C
from .progress_bar import BAR
from .terminal import remark

BAD_INPUT = 2
_OWN_FLAGS = ("--help", "-h", "--version")
_COMMANDS: dict[str, Callable[..., None]] = {
    "open": window.open_window,
    "los": sight.los,
    "template": sight.template,
    "survey": sight.survey,
    "odds": odds.odds,
    "dispute": dispute.dispute,
    "route": planning.route,
    "firing": planning.firing,
    "threat": planning.threat,
    "suggest": planning.suggest,
    "plans": planning.plans,
    "simulate": simulate.simulate,
    "check": table_setup.check,
    "scenario": table_setup.scenario,
    "generate": table_setup.generate,
    "sheet": table_setup.sheet,
    "render": tables.render,
    "import": tables.import_file,
    "export": tables.export,
    "maps": tables.maps,
    "rules": rules.rules,
}


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"tabletop {bundled.version()}")
        raise typer.Exit


def _tabletop(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """A 3D table and line-of-sight referee for skirmish wargames.

    With no command, `tabletop [SCENE]` opens the window. SCENE is a file or the name of a bundled map.
    """


def _parser_of(names: Iterable[str]) -> typer.Typer:
    parser = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    parser.callback()(_tabletop)
    for name in names:
        parser.command(name, cls=Command)(_COMMANDS[name])
    return parser


commands = _parser_of(_COMMANDS)


def main(arguments: Sequence[str] | None = None) -> None:
    """Runs a command. Exits with 0 for an answer, 1 if `check` finds faults, 2 for bad input and 130 after Ctrl+C."""
    give_somewhere_to_print()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    words = _with_command(list(sys.argv[1:] if arguments is None else arguments))
    if arguments is None:
        _collect_less_often()
    with CTRL_C.handled() if arguments is None else nullcontext():
        _run(words)


def _run(words: list[str]) -> None:
    BAR.start()
    try:
        with watching(BAR.watch):
            # Each command's flags take a while to work out, so only the one that is named is given.
            (_parser_of(words[:1]) if words[0] in _COMMANDS else commands)(words, prog_name="tabletop")
    except SceneError as error:
        remark(f"tabletop: {error}")
        if words[0] == "open":
            show_failure(str(error))
        sys.exit(BAD_INPUT)
    finally:
        BAR.end()


def _collect_less_often() -> None:
    """Spares the libraries' many lasting objects from being searched for garbage as they load, and at exit."""
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)


def _with_command(arguments: list[str]) -> list[str]:
    if arguments and arguments[0] in (*_COMMANDS, *_OWN_FLAGS):
        return arguments
    # Two words in a row are a mistyped command, which the parser will say, and not a scene.
    is_mistyped = len(arguments) > 1 and not any(word.startswith("-") for word in arguments[:2])
    return arguments if is_mistyped and not os.path.exists(arguments[0]) else ["open", *arguments]  # noqa: PTH110
