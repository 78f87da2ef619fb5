"""What an action asks the players, one thing at a time, and the options that answer it. Nothing here names a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ...geometry import Vec
from ...scene import Option, Piece, SceneError
from ...scene import parsers as read
from ...scene.names import pick
from ...scene.parsers import Entry, given
from ...scene.positions import coordinates
from ..attacks.attack import Attack, read_figure

# "model", "weapon" and "choice" are answered with the value of one of the choices. An "attack" is agreed before it is
# rolled, and so is a "roll", which is only part of one or has no attacker. "force" is an objection from the rules.
Kind = Literal[
    "model", "weapon", "choice", "yes-no", "number", "text", "place", "path", "attack", "roll", "dice", "force"
]


@dataclass(frozen=True)
class Choice:
    """One of the answers to pick from."""

    value: str
    label: str = ""
    why_not: str = ""  # it can still be picked, and forced
    attack: Attack | None = field(default=None, compare=False)  # that picking this target would lead to
    note: str = ""  # what helps in choosing it


class Destination(NamedTuple):
    """Where a move is to end. The rules find the way there, and its cost, for themselves."""

    at: Vec | str  # a point, a cube, or an enemy to close with
    via: tuple[Vec, ...] = ()


@dataclass(frozen=True)
class Question:
    kind: Kind
    team: str  # who answers
    text: str
    choices: tuple[Choice, ...] = ()
    default: Any = field(default=None, hash=False)  # what no answer stands for, if anything
    is_length: bool = False  # for a number: in inches, or text with a unit. Any other number is whole
    is_count: bool = False  # for a number: it cannot be negative
    model: str | None = None  # the one that moves, is placed or aims
    allowance: float | None = None  # for a path, in the game's movement units
    mode: str | None = None  # for a path, the way it moves; None is the game's ordinary move
    target: str | None = None  # for a path, the enemy that it must reach
    stands: bool = False  # for a place, whether the model is to stand there
    near: Vec | None = None  # for such a place, a point that it must be near; for a marker, one that is allowed
    piece: Piece | None = None  # for a place, the terrain that goes there. The next question is its turn, in degrees
    template: str | None = None  # for a place that is aimed at
    weapon: str | None = None  # and what with
    attack: Attack | None = None  # to be shown with its odds. The answer is its edits
    dice: tuple[int, int] | None = None  # how many, and of how many sides. With no answer the program rolls them
    extra: str = ""  # for a yes-no that buys something for the team's next roll, the words for a button with that

    def option(self, answer: Any = None) -> Option:
        """The option that gives this answer, or the default. Raises SceneError if it is no answer to the question."""
        answer = self.default if answer is None else answer
        if self.dice:
            return {"kind": "answer"} | ({} if answer is None else {"value": list(read_faces(answer, *self.dice))})
        if answer is None:
            raise SceneError("it needs an answer")
        if self.choices:
            choices = {each.value: each for each in self.choices}
            value = answer if isinstance(answer, str) and answer in choices else read.name(answer)
            what = "enemy" if self.choices[0].attack else self.kind
            choice = choices.get(value) or choices[pick(value, choices, what)]
            attack = choice.attack
            return _attack_option("attack", attack) if attack else {"kind": "answer", "value": choice.value}
        if self.attack:
            return _attack_option(self.kind, self.attack) | given({"adjust": _read_edits(self.attack, answer)})
        if self.kind == "path":
            at, via = answer if isinstance(answer, Destination) else (answer, ())
            waypoints = read.list_of(_read_place)(list(via) if isinstance(via, tuple) else via)
            return {"kind": "move", "model": self.model, "at": _read_place(at)} | given({"via": list(waypoints)})
        if self.kind == "place":
            return given({"kind": "place", "model": self.model}) | {"at": _read_place(answer)}
        reader = read.not_negative if self.is_length else _READERS[self.kind]
        return {"kind": "answer", "value": read.count(reader(answer)) if self.is_count else reader(answer)}

    def checked(self, option: Option) -> Option:
        """A player's option, as the log keeps it. Raises SceneError if it is malformed or answers something else."""
        if option["kind"] != self._option_kind:
            raise SceneError(f"kind: expected {self._option_kind!r}, not {option['kind']!r:.60}")
        entry = Entry(option, ("kind", *_KEYS.get(self._option_kind, _ATTACK_KEYS)))
        option = {key: entry.required(key, read.anything) for key in entry}
        tidied = self.option(self._given_in(option))
        for key in ("model", "weapon", "mode", *["target"] * bool(self.attack)):
            if key in option and option[key] != tidied.get(key):
                raise SceneError(f"{key}: expected {tidied.get(key)!r}, not {option[key]!r:.60}")
        if "adjust" in option and not self.attack:
            raise SceneError("adjust: figures are changed once the target has been picked")
        return tidied

    def answer_in(self, option: Option) -> Any:
        """What a checked option says, as the rules use it."""
        answer = self._given_in(option)
        return self.attack.edited(answer) if self.attack else answer

    def _given_in(self, option: Option) -> Any:
        if self.attack:
            return option.get("adjust", {})
        key = {"attack": "target", "answer": "value"}.get(self._option_kind, "at")
        if key not in option and key != "value":
            raise SceneError(f"{key} is missing")
        return Destination(option[key], option.get("via", ())) if self.kind == "path" else option.get(key)

    @property
    def _option_kind(self) -> str:
        if any(each.attack for each in self.choices):
            return "attack"
        return {"path": "move", "place": "place", "attack": "attack", "roll": "roll"}.get(self.kind, "answer")


_KEYS = {"move": ("model", "at", "via"), "place": ("model", "at"), "answer": ("value",)}
_ATTACK_KEYS = ("model", "target", "weapon", "mode", "adjust")
_READERS: Mapping[str, read.Parser[Any]] = {"yes-no": read.flag, "number": read_figure, "text": read.name}


def _attack_option(kind: str, attack: Attack) -> Option:
    names = attack.attacker, attack.target, attack.weapon, attack.mode
    return {"kind": kind, **dict(zip(_ATTACK_KEYS, names, strict=False))}


def _read_place(place: object) -> list[float] | str:
    return read.name(place) if isinstance(place, str) else list(coordinates(place))


def read_faces(answer: Any, count: int, sides: int) -> tuple[int, ...]:
    """The faces of `count` dice, from a list of numbers or from text."""
    typed = answer.replace(",", " ").split() if isinstance(answer, str) else answer
    faces = tuple(map(read_figure, typed if isinstance(typed, list | tuple) else [typed]))
    # A d10's ten is printed as 0.
    faces = tuple(10 if face == 0 and sides == 10 else face for face in faces)
    if len(faces) != count or not all(1 <= face <= sides for face in faces):
        raise SceneError(f"expected {count} of the numbers from 1 to {sides}, not {answer!r:.60}")
    return faces


def _read_edits(attack: Attack, edits: Any) -> dict[str, int]:
    if not isinstance(edits, Mapping):
        raise SceneError(f"expected figures and their amounts, not {edits!r:.60}")
    if missing := attack.edited(edits).missing:
        raise SceneError(f"give {', '.join(each.source for each in missing)}")
    return {str(key): read_figure(amount) for key, amount in edits.items()}


class UnansweredError(Exception):
    """Stops an action that has run out of options. It is run again from the start, with one more."""

    def __init__(self, question: Question) -> None:
        self.question = question
