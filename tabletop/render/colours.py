"""Colours, as red, green, blue and opacity from 0 to 1."""

from collections.abc import Mapping

from ..scene.names import comparable
from ..scene.scene import Scene, once_per_scene
from ..scene.vocabulary import COLOURS

Colour = tuple[float, float, float, float]


def colour_of(text: str, opacity: float = 1.0) -> Colour:
    """The colour with this name, or written as "#rrggbb"."""
    red, green, blue = bytes.fromhex(COLOURS.get(text, text)[1:])
    return red / 255, green / 255, blue / 255, opacity


def faded(colour: Colour, opacity: float) -> Colour:
    return *colour[:3], opacity


def as_bytes(colour: Colour) -> tuple[int, ...]:
    return tuple(round(255 * part) for part in colour)


WHITE, INK, CLEAR = colour_of("#f2f4f7"), colour_of("#14171c"), colour_of("#000000", 0.0)
BACKDROP = colour_of("#1b1f26")


@once_per_scene
def team_colours(scene: Scene) -> Mapping[str, Colour]:
    """Each team's colour. One named after a colour has it, and the others take those that are left, in order."""
    taken = {comparable(team) for team in scene.teams}
    spare = iter(([name for name in COLOURS if name not in taken] or list(COLOURS)) * len(scene.teams))
    return {team: colour_of(comparable(team) if comparable(team) in COLOURS else next(spare)) for team in scene.teams}
