"""A quick dispute, from tape readings given as flags."""

import re
from typing import Annotated, Any

import typer

from .. import bundled
from ..errors import SceneError
from .arguments import USUAL_ACCURACY, AsJson, Png, SavedResult
from .files import write
from .sight import draw_ruling
from .terminal import report, show_compiling
from .window import show

_OBSTACLE_KEYS = ("along", "side", "height", "kind", "width", "depth", "touching")
_FIGURE_KEYS = ("preset", "standing_on", "base", "height")
# A comma between digits is a decimal point, and a fraction or a unit belongs to the number before it.
_BETWEEN_READINGS = re.compile(r",(?!\d)|(?<!\d) | (?!\d+/\d|(?:mm|cm|in|inch|inches|ft)\b)", re.IGNORECASE)
_FIGURE = "preset=NAME standing-on=LENGTH base=LENGTH height=LENGTH, all optional."


def dispute(
    distance: Annotated[
        str | None, typer.Option(metavar="LENGTH", help="Base to base, level. Without it, the window asks.")
    ] = None,
    obstacle: Annotated[
        list[str] | None,
        typer.Option(
            metavar="'ALONG SIDE HEIGHT'",
            help="From the shooter to its near face; from the tape to its middle (right is positive); how tall. "
            "Add kind=, width=, depth= or touching=shooter|target. May repeat.",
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
) -> None:
    """Rule both ways from a few tape readings."""
    if distance is None:
        if obstacle or shooter or target or weapon or output or as_json or png:
            raise SceneError("dispute: give --distance too, or no readings at all to be asked in the window")
        show(bundled.FIRST_MAP, rules, first_command="Quick dispute")
        return

    from ..api.sight import rule_both_ways
    from ..explain.text import ruling_text
    from ..files.importers.dispute import Dispute, Figure, Obstacle, dispute_scene
    from ..games import schemas

    show_compiling()
    obstacles = tuple(Obstacle(**_readings(each, _OBSTACLE_KEYS)) for each in obstacle or ())
    one, other = (Figure(**_readings(each, _FIGURE_KEYS)) for each in (shooter, target))
    scene = dispute_scene(Dispute(rules or next(iter(schemas())), distance, obstacles, one, other, weapon), schemas())
    rulings = rule_both_ways(scene, accuracy)
    if output:
        write(scene, output)
    if png:
        draw_ruling(scene, rulings[0], png)
    texts = (ruling_text(scene, ruling) for ruling in rulings)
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
