"""One action's talk with the players: questions, dice and log lines."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from ...dice import Chance, SeededDice
from ...scene.entry import reading
from ...scene.game import GameState
from ..ruling import Reason
from .questions import Kind, Option, Question, UnansweredError

Outcome = TypeVar("Outcome")


class Dialogue:
    """Rules are written top to bottom, as if the players answered at once. Every run takes the same course."""

    def __init__(self, game: GameState, answers: Sequence[Any]) -> None:
        self.game = game
        self.lines: list[str] = []
        self.forced = False
        self.seeded = SeededDice(game.seed, game.dice_thrown)
        self._answers = list(answers)

    def say(self, line: str) -> None:
        self.lines.append(line)

    def ask(self, question: Question) -> Any:
        if not self._answers:
            raise UnansweredError(question)
        with reading(question.text.rstrip(".?")):
            return question.accept(self._answers.pop(0))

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
        shown = " ".join(map(str, typed or faces))
        self.say(f"{label[:1].upper()}{label[1:]} ({count}d{sides}{', typed in' * bool(typed)}): {shown}")
        return typed or faces

    def roll(self, chance: Chance[Outcome]) -> Outcome:
        return chance.roll(self)

    def die(self, label: str, sides: int) -> int:
        return self.throw(label, 1, sides)[0]

    def draw(self, among: Sequence[Outcome]) -> Outcome:
        """At random and unseen, as from a bag."""
        return among[self.seeded.throw("draw", 1, len(among))[0] - 1]
