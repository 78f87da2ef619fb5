"""An action told on the table, one beat at a time: models walk, shots fly, dice fall and wounds show."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..dice import Rolled
from ..games import ruleset_of
from ..geometry.vectors import Vec, add, mix
from ..render.colours import INK, WHITE, faded
from ..render.marks import Glow, Icon, Label, Lines, Mark
from ..rules.turns.events import Attacked, Event, Moved, Wounded
from ..rules.turns.scoring import is_alive
from ..rules.wording import listed
from ..scene import LogEntry, Scene
from ..scene.vocabulary import RESPAWNING
from .palette import BAD, CAUTION
from .table_marks import over_head

_INCHES_A_SECOND, _LONGEST_WALK = 9.0, 1.1
_SECONDS = {Attacked: 0.55, Rolled: 0.5, Wounded: 0.8}
_CHEST = 0.6  # of a model's height
# Patterns for what a line of the log says if it tells how the action came out, the most telling first.
_OUTCOMES = (
    "wins?",
    "scores",
    "takes",
    "is stunned",
    "is pinned",
    "loses",
    "misses",
    "is not hit",
    "holds",
    "moves to",
)


class ShownRoll(NamedTuple):
    label: str
    faces: tuple[int, ...]
    words: str  # its sum, and what it needed


def seconds_for(event: Event) -> float:
    if isinstance(event, Moved):
        return min(sum(math.dist(*leg) for leg in pairwise(event.path)) / _INCHES_A_SECOND, _LONGEST_WALK)
    return _SECONDS[type(event)]


def scene_at(scene: Scene, event: Event, share: float) -> Scene:
    """The table to draw when that share of the event is over."""
    if not isinstance(event, Moved | Wounded) or event.id not in scene.model_index:
        return scene
    model = scene.model(event.id)
    if isinstance(event, Moved):
        return scene.with_models(replace(model, at=_along(event.path, share)))
    if event.is_killed and share >= 1:
        return replace(scene, models=tuple(each for each in scene.models if each is not model))
    return scene.with_models(replace(model, wounds=model.wounds + event.wounds))


def _along(path: Sequence[Vec], share: float) -> Vec:
    covered = np.r_[0.0, np.cumsum([math.dist(*leg) for leg in pairwise(path)])]
    x, y, z = (float(np.interp(share * covered[-1], covered, axis)) for axis in zip(*path, strict=True))
    return x, y, z


def marks_at(scene: Scene, event: Event, share: float) -> Iterator[Mark]:
    if isinstance(event, Moved) and len(event.path) > 1:
        yield Lines(
            [(add(a, (0, 0, 0.05)), add(b, (0, 0, 0.05))) for a, b in pairwise(event.path)], WHITE, 2.5, dash=0.3
        )
    elif isinstance(event, Attacked) and event.attack.attacker != event.attack.target:
        ends = zip((event.attack.attacker, event.attack.target), event.ends, strict=True)
        start, end = (add(at, (0, 0, _CHEST * (it.height if (it := scene.find_model(id)) else 1))) for id, at in ends)
        yield Lines([(start, mix(start, end, min(2 * share, 1.0)))], CAUTION, 4, through=0.7)
        yield Glow(event.attack.target, faded(CAUTION, 0.6 * (share >= 0.5)))
    elif isinstance(event, Wounded) and (model := scene.find_model(event.id)):
        words = f"−{event.wounds}{' killed' * event.is_killed}"
        yield Label(
            add(over_head(model), (0, 0, 1.2 + share)), words, Icon.NONE, ink=INK, plate=BAD, size=18, is_fixed=True
        )
        yield Glow(event.id, faded(BAD, 0.85))


def rolls_in(scene: Scene, events: Sequence[Event]) -> Iterator[ShownRoll]:
    """Each roll among an action's events, read against the attack that it was for."""
    attack, earlier = None, list[Rolled]()
    for event in events:
        if isinstance(event, Attacked):
            attack, earlier = event.attack, []
        elif isinstance(event, Rolled):
            needed = event.needed or (
                ruleset_of(scene).attacks.needed(attack.figures, event, earlier) if attack else ""
            )
            needed = needed if len(event.faces) > 1 else needed.removeprefix("each ")
            total = f"{sum(event.faces)} in all" * (len(event.faces) > 1 and not needed.startswith("each "))
            yield ShownRoll(event.label, event.faces, ", ".join(filter(None, (total, needed))))
            earlier.append(event)


def outcome_of(entry: LogEntry) -> str:
    """The lines that tell how the action came out, or else its first."""
    for words in _OUTCOMES:
        if lines := [line for line in entry.lines if re.search(rf" {words}\b", line) and " attacks " not in line]:
            return " ".join(lines)
    return next(iter(entry.lines), "")


def losses_of(scene: Scene, team: str) -> str:
    """A sentence that names the team's casualties. One that respawns is named with how often it fell."""
    comebacks = Counter(
        it.id for entry in scene.log for it in entry.changes if it.fields.get("off_table") == RESPAWNING
    )
    own = (each for each in scene.everyone if each.team == team)
    falls = ((it.label, comebacks[it.id] + (it.off_table == RESPAWNING or not is_alive(it))) for it in own)
    return f"Lost {listed([name + f' {times} times' * (times > 1) for name, times in falls if times]) or 'nobody'}."
