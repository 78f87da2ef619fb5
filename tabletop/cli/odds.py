"""The command that asks what an attack will do."""

from typing import Annotated

import typer

from ..errors import SceneError
from .arguments import AsJson, ModelId, Rules, SceneName
from .files import opened
from .terminal import report


def odds(
    scene: SceneName,
    a: ModelId,
    b: Annotated[str, typer.Argument(metavar="B", help="The target's id.")],
    weapon: Annotated[str | None, typer.Option(metavar="NAME", help="One of A's weapons. Default: its first.")] = None,
    mode: Annotated[str | None, typer.Option(metavar="NAME", help="A way to attack, such as close-combat.")] = None,
    adjust: Annotated[
        list[str] | None, typer.Option(metavar="FIGURE=N", help="Add to a figure, as in attack=1. May be repeated.")
    ] = None,
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """Give the exact odds of one attack by A on B."""
    from ..api import attack_odds
    from ..explain.odds_text import odds_text

    answer = attack_odds(opened(scene, rules), a, b, weapon, mode=mode, adjust=dict(map(_adjustment, adjust or ())))
    report(answer.to_dict, as_json, lambda: odds_text(answer))


def _adjustment(typed: str) -> tuple[str, int]:
    figure, _, amount = typed.rpartition("=")
    try:
        return figure, int(amount)
    except ValueError:
        raise SceneError(f"--adjust: expected a figure and a whole number, such as attack=1, not {typed!r}") from None
