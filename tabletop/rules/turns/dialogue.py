"""One action's talk with the players: questions, dice and log lines."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from ...dice import Chance, Rolled, SeededDice
from ...scene import GameState, Option
from ..sight import Reason
from .events import Event
from .questions import Choice, Kind, Question, UnansweredError

Outcome = TypeVar("Outcome")
# The kind of option that puts other faces in place of those thrown.
CHANGE_ROLL = "change-roll"


class Roll(NamedTuple):
    faces: tuple[int, ...]
    sides: int
    line: int  # which of the action's lines tells of it
    answered: int  # how many of the action's options came before it


class Dialogue:
    """Rules are written top to bottom, as if the players answered at once. Every run takes the same course."""

    def __init__(self, game: GameState, options: Sequence[Option]) -> None:
        """`options` are those played so far, each already checked. The first starts the action."""
        self.game = game
        self.lines: list[str] = []
        self.events: list[Event] = []
        self.forced = False
        self.seeded = SeededDice(game.seed, game.dice_thrown)
        self.rolls: list[Roll] = []
        self._options, self._used = options, 1

    @property
    def has_options_left(self) -> bool:
        return self._used < len(self._options)

    def say(self, line: str) -> None:
        self.lines.append(line)

    def ask(self, question: Question) -> Any:
        """The answer that the next option gives. If there is none yet, the action stops here."""
        if not self.has_options_left:
            raise UnansweredError(question)
        self._used += 1
        return question.answer_in(self._options[self._used - 1])

    def require(self, holds: object, why_not: str | Reason) -> None:
        """Stops the action with that objection unless the rule holds, or the latest option forces it."""
        if not holds:
            force = self._options[self._used - 1].get("force", ())
            if force is not True and str(why_not) not in force:
                raise UnansweredError(Question("force", self.game.turn, str(why_not)))
            self.forced = True
            self.say(f"Forced: {why_not}")

    def pick(self, team: str, text: str, choices: Iterable[Choice | str], kind: Kind = "choice") -> str:
        """The value that the team picks. A lone choice is taken without asking; the first allowed is the default."""
        listed = {each.value: each for each in (Choice(one) if isinstance(one, str) else one for one in choices)}
        usual = min(listed.values(), key=lambda choice: bool(choice.why_not)).value
        value = self.ask(Question(kind, team, text, tuple(listed.values()), usual)) if len(listed) > 1 else usual
        self.require(not listed[value].why_not, listed[value].why_not)
        return value

    def confirm(self, team: str, text: str, usually: bool = False, extra: str = "") -> bool:
        return self.ask(Question("yes-no", team, text, default=usually, extra=extra))

    def number(self, team: str, text: str, usual: int | None = None) -> int:
        return self.ask(Question("number", team, text, default=usual, is_count=True))

    def throw(self, label: str, count: int, sides: int) -> tuple[int, ...]:
        """The faces of `count` dice: seeded, typed in, or changed afterwards. The log says which."""
        faces, typed = self.seeded.throw(label, count, sides), None
        if self.game.real_dice:
            typed = self.ask(Question("dice", self.game.turn, f"Roll {count}d{sides}: {label}", dice=(count, sides)))
        faces, how, answered = tuple(typed or faces), ", typed in" * bool(typed), self._used
        following = self._options[self._used] if self.has_options_left else {}
        if following.get("kind") == CHANGE_ROLL and following["roll"] == len(self.rolls):
            faces, how = tuple(following["faces"]), f", changed from {' '.join(map(str, faces))}"
            self._used += 1
        self.rolls.append(Roll(faces, sides, len(self.lines), answered))
        self.events.append(Rolled(label, faces, sides))
        self.say(f"{label[:1].upper()}{label[1:]} ({count}d{sides}{how}): {' '.join(map(str, faces))}")
        return faces

    @contextmanager
    def needing(self, words: str) -> Iterator[None]:
        """Notes what the rolls inside needed."""
        first = len(self.events)
        yield
        self.events[first:] = [
            it._replace(needed=words) if isinstance(it, Rolled) else it for it in self.events[first:]
        ]

    def roll(self, chance: Chance[Outcome]) -> Outcome:
        return chance.roll(self)

    def die(self, label: str, sides: int) -> int:
        return self.throw(label, 1, sides)[0]

    def draw(self, among: Sequence[Outcome]) -> Outcome:
        """At random and unseen, as from a bag."""
        return among[self.seeded.throw("draw", 1, len(among))[0] - 1]
