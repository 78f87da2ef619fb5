"""A quick dispute, from tape readings given as flags."""

import re
from dataclasses import replace
from typing import Annotated, Any

import typer

from .. import bundled
from ..errors import SceneError
from .arguments import USUAL_ACCURACY, AsJson, Png, SavedResult
from .files import opened, write
from .sight import draw_ruling
from .terminal import report, show_compiling
from .window import show

_OBSTACLE_KEYS = (
    "along",
    "side",
    "height",
    "kind",
    "width",
    "depth",
    "touching",
    "sill",
    "opening_width",
    "opening_height",
)
_FIGURE_KEYS = ("preset", "standing_on", "base", "height")
# A comma between digits is a decimal point, and a fraction or a unit belongs to the number before it.
_BETWEEN_READINGS = re.compile(r",(?!\d)|(?<!\d) | (?!\d+/\d|(?:mm|cm|in|inch|inches|ft)\b)", re.IGNORECASE)
_FIGURE = "preset=NAME standing-on=LENGTH base=LENGTH height=LENGTH, all optional."


def dispute(
    distance: Annotated[
        str | None, typer.Option(metavar="LENGTH", help="Base to base. Without it, the window asks.")
    ] = None,
    obstacle: Annotated[
        list[str] | None,
        typer.Option(
            metavar="'ALONG SIDE HEIGHT'",
            help="From the shooter to its near face; from the tape to its middle (right is positive); how tall. "
            "Add kind=, width=, depth= or touching=shooter|target. kind=window or doorway also takes "
            "sill= (from the table), opening-width= and opening-height=. May repeat.",
        ),
    ] = None,
    shooter: Annotated[str, typer.Option(metavar="KEYS", help=_FIGURE)] = "",
    target: Annotated[str, typer.Option(metavar="KEYS", help="As for --shooter.")] = "",
    weapon: Annotated[
        str | None, typer.Option(metavar="NAME", help="The shooter's: one from the game's lists, or just its range.")
    ] = None,
    rules: Annotated[str | None, typer.Option(metavar="NAME", help="The game.")] = None,
    accuracy: Annotated[str, typer.Option(metavar="LENGTH", help="How far the tape may be out.")] = USUAL_ACCURACY,
    output: SavedResult = None,
    as_json: AsJson = False,
    png: Png = None,
    direct: Annotated[
        bool | None, typer.Option("--direct/--level", help="How the tape ran. Level unless given.")
    ] = None,
    earlier: Annotated[
        str | None, typer.Option("--from", metavar="SCENE", help="A saved dispute, whose readings the flags correct.")
    ] = None,
) -> None:
    """Rule both ways from a few tape readings."""
    if distance is None and earlier is None:
        if obstacle or shooter or target or weapon or output or as_json or png or direct:
            raise SceneError("dispute: give --distance too, or no readings at all to be asked in the window")
        show(bundled.FIRST_MAP, rules, first_command="Quick dispute")
        return

    from ..api.sight import rule_both_ways
    from ..explain.readings import reading_lines
    from ..explain.text import ruling_text
    from ..files.importers.dispute import Dispute, Obstacle, dispute_scene
    from ..games import schemas

    show_compiling()
    before = opened(earlier).dispute if earlier else Dispute(next(iter(schemas())), "")
    if before is None:
        raise SceneError(f"{earlier} has no tape readings: it was not made by a quick dispute")
    changes: dict[str, Any] = {
        "obstacles": tuple(Obstacle(**_readings(each, _OBSTACLE_KEYS)) for each in obstacle or ()) or None,
        "shooter": replace(before.shooter, **_readings(shooter, _FIGURE_KEYS)),
        "target": replace(before.target, **_readings(target, _FIGURE_KEYS)),
        **{"rules": rules, "distance": distance, "weapon": weapon, "direct": direct},
    }
    scene = dispute_scene(replace(before, **{key: it for key, it in changes.items() if it is not None}), schemas())
    rulings = rule_both_ways(scene, accuracy)
    if output:
        write(scene, output)
    if png:
        draw_ruling(scene, rulings[0], png)
    texts = *(ruling_text(scene, ruling) for ruling in rulings), "\n".join(reading_lines(scene))
    report(lambda: [ruling.to_dict() for ruling in rulings], as_json, lambda: "\n\n".join(texts))


def _readings(typed: str, keys: tuple[str, ...]) -> dict[str, Any]:
    """The readings in one flag's text, by key. Words with no key take the keys in order."""
    from ..scene.names import pick

    words = [word for word in _BETWEEN_READINGS.split(re.sub(r"\s*=\s*", "=", " ".join(typed.split()))) if word]
    if len(words) > len(keys):
        raise SceneError(f"{typed!r} has too many readings. They are: {', '.join(keys)}")
    readings = {}
    for usual_key, word in zip(keys, words, strict=False):
        key, _, value = word.rpartition("=")
        readings[pick(key, keys, "reading") if key else usual_key] = value
    return readings
