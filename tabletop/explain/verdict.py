"""A ruling at a glance. Each verdict has a shape as well as a colour."""

from typing import NamedTuple

from ..games import RULESETS
from ..render.colours import Colour
from ..render.marks import Icon
from ..rules.places import point_text
from ..rules.sight import Ruling
from ..rules.sight.ruling import IN_RANGE, TARGETABLE, VISIBLE, Doubt, Measurement
from ..rules.wording import listed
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
# What a slip does to a fact that holds, and to one that does not.
_CHANGES = {
    VISIBLE: ("hide the target", "bring the target into sight"),
    TARGETABLE: ("forbid the shot", "allow the shot"),
    IN_RANGE: ("put the target out of range", "bring the target into range"),
}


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
    """The range, the weapon's reach and the effects, in one line."""
    return " · ".join([range_of(ruling), *_reach_of(ruling), *ruling.effects])


def share_text(ruling: Ruling) -> str:
    """How much of what is hidden, and the limit that decides cover. Empty if the ruling has no such figure."""
    if (hidden := ruling.hidden) is None:
        return ""
    share = f"{hidden.amount.capitalize()} of {hidden.part} is hidden {hidden.how}".strip()
    return f"{share}. {hidden.rule}".strip()


def _reach_of(ruling: Ruling) -> list[str]:
    if ruling.weapon is None:
        return []
    limit, unit = ruling.weapon.figures.get("range"), '"' * (ruling.cubes is None)
    weapon = f"{ruling.weapon.name} ({limit:g}{unit})" if limit else ruling.weapon.name
    if ruling.in_range:
        return [f"{weapon} in range"]
    # Rounded to a tenth, a near miss would look like the very limit.
    beyond = (ruling.clear_distance or ruling.distance) - limit if limit and unit else 0.0
    return [f"{weapon} out of range" + f' by {beyond:.1g}"' * (0 < beyond < 0.1)]


def cautions_of(ruling: Ruling) -> list[str]:
    """A ruling's warnings as sentences, with its close calls first."""
    return [*map(_close_call_text, ruling.doubts), *ruling.warnings]


def is_firm(ruling: Ruling) -> bool:
    """Whether close calls were looked for, and none was found."""
    return ruling.close_call is not None and not ruling.doubts


def _close_call_text(doubt: Doubt) -> str:
    words = repr(doubt.fact.replace("-", " "))
    lost, gained = _CHANGES.get(doubt.fact, (f"take away {words}", f"add {words}"))
    again = _measurements_text(doubt.measurements)
    return f"Close call: a slip of the tape could {lost if doubt.holds else gained}. Measure again: {again}."


def _measurements_text(measurements: tuple[Measurement, ...]) -> str:
    """Such as "the height of a and wall; the position of b"."""
    kinds = sorted({each.kind for each in measurements})
    return "; ".join(f"{kind} {listed([each.id for each in measurements if each.kind == kind])}" for kind in kinds)
