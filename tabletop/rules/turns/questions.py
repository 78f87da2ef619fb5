"""What an action needs from the players, one thing at a time, in values that name no game."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ...geometry.vectors import Vec
from ...scene import parsers as read
from ...scene.errors import SceneError
from ...scene.names import pick
from ...scene.terrain import Piece
from ..attacks.attack import Attack, read_figure
from ..movement.route import Route

# "model", "weapon" and "option" are answered with the value of one of the options.
Kind = Literal["model", "weapon", "option", "yes-no", "number", "text", "place", "path", "attack", "dice", "force"]


@dataclass(frozen=True)
class Option:
    value: str
    label: str = ""
    why_not: str = ""  # it can still be picked, and forced
    attack: Attack | None = field(default=None, compare=False)  # that picking this target would lead to
    note: str = ""  # what helps in choosing it


@dataclass(frozen=True)
class Path:
    """A move as a route finder gives it."""

    points: tuple[Vec, ...]
    cost: float  # in the game's movement units
    falls: tuple[float, ...] = ()  # in the same units
    why_not: str = ""  # if no legal route was found

    @classmethod
    def along(cls, route: Route) -> "Path":
        if route.cost is None:
            return cls((route.to,), 0.0, why_not=" ".join(route.reasons) or "There is no way there.")
        return cls(route.path, route.cost, route.falls)


@dataclass(frozen=True)
class Question:
    kind: Kind
    team: str  # who answers
    text: str
    options: tuple[Option, ...] = ()
    default: Any = field(default=None, hash=False)  # what None stands for, if anything
    is_length: bool = False  # for a number: in inches, or text with a unit. Any other number is whole
    model: str | None = None  # the one that moves, is placed or aims
    allowance: float | None = None  # for a path, in the game's movement units
    mode: str | None = None  # for a path, the way it moves; None is the game's ordinary move
    target: str | None = None  # for a path, the enemy that it must reach
    stands: bool = False  # for a place, whether the model is to stand there
    piece: Piece | None = None  # for a place, the terrain that goes there. The next question is its turn, in degrees
    template: str | None = None  # for a place that is aimed at
    weapon: str | None = None  # and what with
    attack: Attack | None = None  # to be shown with its odds. The answer is its edits
    dice: tuple[int, int] | None = None  # how many, and of how many sides. None rolls them

    def accept(self, answer: Any) -> Any:
        """The answer as the rules use it. Raises SceneError if it is not one."""
        answer = self.default if answer is None else answer
        if self.dice:
            return None if answer is None else read_faces(answer, *self.dice)
        if answer is None:
            raise SceneError("it needs an answer")
        if self.options:
            values = [option.value for option in self.options]
            return answer if answer in values else pick(read.name(answer), values, self.kind)
        if self.attack:
            return _edited(self.attack, answer)
        return read.not_negative(answer) if self.is_length else _READERS[self.kind](answer)


def read_faces(answer: Any, count: int, sides: int) -> tuple[int, ...]:
    typed = answer.replace(",", " ").split() if isinstance(answer, str) else answer
    faces = tuple(map(read_figure, typed if isinstance(typed, list | tuple) else [typed]))
    # A d10's ten is printed as 0.
    faces = tuple(10 if face == 0 and sides == 10 else face for face in faces)
    if len(faces) != count or not all(1 <= face <= sides for face in faces):
        raise SceneError(f"expected {count} of the numbers from 1 to {sides}, not {answer!r:.60}")
    return faces


def _edited(attack: Attack, edits: Any) -> Attack:
    if not isinstance(edits, Mapping):
        raise SceneError(f"expected figures and their amounts, not {edits!r:.60}")
    edited = attack.edited(edits)
    if edited.missing:
        raise SceneError(f"give {', '.join(each.source for each in edited.missing)}")
    return edited


def _path(answer: Any) -> Any:
    """A place alone stands for the cheapest route there."""
    if isinstance(answer, Path):
        lengths = [answer.cost, *answer.falls, *(length for point in answer.points for length in point)]
        if not answer.points or answer.cost < 0 or not all(map(math.isfinite, lengths)):
            raise SceneError("a path needs at least one point, and a cost of zero or more")
    return answer


_READERS: Mapping[str, read.Parser[Any]] = {
    "yes-no": read.flag,
    "force": read.flag,
    "number": read_figure,
    "text": read.name,
    "place": lambda place: place,
    "path": _path,
}


class UnansweredError(Exception):
    """Stops an action that has run out of answers. It is run again from the start, with one more."""

    def __init__(self, question: Question) -> None:
        self.question = question
