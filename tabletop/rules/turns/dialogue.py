"""One action's talk with the players: questions, dice and log lines."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from ...dice import Chance, SeededDice
from ...scene.errors import reading
from ...scene.game import GameState
from ..sight.ruling import Reason
from .questions import Kind, Option, Question, UnansweredError

Outcome = TypeVar("Outcome")
# Faces that the players have put in place of those thrown, by the roll's place among the action's rolls.
RollEdits = Mapping[int, tuple[int, ...]]


class Roll(NamedTuple):
    faces: tuple[int, ...]
    sides: int
    line: int  # which of the action's lines tells of it
    answered: int  # how many answers came before it


class Dialogue:
    """Rules are written top to bottom, as if the players answered at once. Every run takes the same course."""

    def __init__(self, game: GameState, answers: Sequence[Any], edits: RollEdits | None = None) -> None:
        self.game = game
        self.lines: list[str] = []
        self.forced = False
        self.seeded = SeededDice(game.seed, game.dice_thrown)
        self.rolls: list[Roll] = []
        self._answers, self._answered, self._edits = answers, 0, edits or {}

    def say(self, line: str) -> None:
        self.lines.append(line)

    def ask(self, question: Question) -> Any:
        if self._answered == len(self._answers):
            raise UnansweredError(question)
        self._answered += 1
        with reading(question.text.rstrip(".?")):
            return question.accept(self._answers[self._answered - 1])

    def require(self, holds: object, why_not: str | Reason) -> None:
        """If it does not hold, the action goes on only when the players force it."""
        if not holds:
            question = Question("force", self.game.turn, str(why_not))
            if not self.ask(question):
                raise UnansweredError(question)
            self.forced = True
            self.say(f"Forced: {why_not}")

    def pick(self, team: str, text: str, options: Iterable[Option | str], kind: Kind = "option") -> str:
        """A lone option is taken without asking. The first that is allowed is the default."""
        listed = {each.value: each for each in (Option(one) if isinstance(one, str) else one for one in options)}
        usual = min(listed.values(), key=lambda option: bool(option.why_not)).value
        value = self.ask(Question(kind, team, text, tuple(listed.values()), usual)) if len(listed) > 1 else usual
        self.require(not listed[value].why_not, listed[value].why_not)
        return value

    def confirm(self, team: str, text: str, usually: bool = False) -> bool:
        return self.ask(Question("yes-no", team, text, default=usually))

    def number(self, team: str, text: str, usual: int | None = None) -> int:
        return self.ask(Question("number", team, text, default=usual))

    def throw(self, label: str, count: int, sides: int) -> tuple[int, ...]:
        faces, typed = self.seeded.throw(label, count, sides), None
        if self.game.real_dice:
            typed = self.ask(Question("dice", self.game.turn, f"Roll {count}d{sides}: {label}", dice=(count, sides)))
        faces, how = typed or faces, ", typed in" * bool(typed)
        if edited := self._edits.get(len(self.rolls)):
            faces, how = edited, f", changed from {' '.join(map(str, faces))}"
        self.rolls.append(Roll(faces, sides, len(self.lines), self._answered))
        self.say(f"{label[:1].upper()}{label[1:]} ({count}d{sides}{how}): {' '.join(map(str, faces))}")
        return faces

    def roll(self, chance: Chance[Outcome]) -> Outcome:
        return chance.roll(self)

    def die(self, label: str, sides: int) -> int:
        return self.throw(label, 1, sides)[0]

    def draw(self, among: Sequence[Outcome]) -> Outcome:
        """At random and unseen, as from a bag."""
        return among[self.seeded.throw("draw", 1, len(among))[0] - 1]
