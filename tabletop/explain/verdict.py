"""A ruling at a glance. Each verdict has a shape as well as a colour."""

from typing import NamedTuple

from ..games import RULESETS
from ..render.colours import Colour
from ..render.marks import Icon
from ..rules.places import point_text
from ..rules.sight import Ruling
from ..scene import Scene
from .palette import BAD, CAUTION, GOOD, MUTED


class Verdict(NamedTuple):
    word: str
    icon: Icon
    colour: Colour


OPEN = Verdict("In the open", Icon.EYE, GOOD)
SEEN = Verdict("In sight", Icon.EYE, GOOD)
COVERED = Verdict("In cover", Icon.SHIELD, CAUTION)
NO_SHOT = Verdict("Seen, but no shot", Icon.WARNING, CAUTION)
HIDDEN = Verdict("Hidden", Icon.CROSS, BAD)
UNPROVED = Verdict("Not proved", Icon.QUESTION, MUTED)


def verdict_of(scene: Scene, ruling: Ruling) -> Verdict:
    if not ruling.visible:
        return HIDDEN if ruling.proved else UNPROVED
    if not ruling.targetable:
        return NO_SHOT
    if ruling.in_cover:
        return COVERED._replace(word=RULESETS[ruling.rules].sight.cover_text(ruling))
    return OPEN if ruling.target in scene.model_index else SEEN


def range_of(ruling: Ruling) -> str:
    return RULESETS[ruling.rules].sight.range_text(ruling)


def target_name(scene: Scene, ruling: Ruling) -> str:
    if not isinstance(ruling.target, str):
        return point_text(ruling.target)
    return scene.model(ruling.target).label if ruling.target in scene.model_index else f"cube {ruling.target}"


def question_of(scene: Scene, ruling: Ruling) -> str:
    return f"Can {scene.model(ruling.viewer).label} see {target_name(scene, ruling)}?"


def figures_of(ruling: Ruling) -> str:
    """The range, the exposure and the effects, in one line."""
    exposure = f"{ruling.exposure:.0%} exposed" if ruling.exposure >= 0.005 else "a sliver exposed"
    return " · ".join([range_of(ruling), *[exposure] * ruling.visible, *ruling.effects])


def cautions_of(ruling: Ruling) -> list[str]:
    """A ruling's warnings as sentences, with any close call first."""
    close_call = f"Close call: a slip of the tape could change this. Measure again: {'; '.join(ruling.remeasure)}."
    return [*[close_call] * bool(ruling.close_call), *ruling.warnings]
