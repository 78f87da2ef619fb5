"""One action. Each time that an answer is given, taken back or changed, it is run again from its start."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..games import ruleset_of
from ..rules.turns.dialogue import Roll, RollEdits
from ..rules.turns.questions import Question, UnansweredError, read_faces
from ..rules.turns.table import Table
from ..rules.turns.turn_rules import Choice
from ..scene.game import LogEntry
from ..scene.scene import Scene
from . import log, phases


class Underway(NamedTuple):
    """An action that still needs an answer."""

    question: Question
    scene: Scene  # as far as it has got
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Script:
    """All that the players have put into one action. Running it again takes the same course."""

    scene: Scene  # before the action
    choice: Choice
    answers: tuple[Any, ...] = ()
    edits: RollEdits = field(default_factory=dict)

    @property
    def title(self) -> str:
        return f"{self.choice.model}: {self.choice.label}" if self.choice.model else self.choice.label

    def run(self) -> tuple[Scene | Underway, tuple[Roll, ...]]:
        """The scene after it, with its log entry, or else how far it has got. Then the dice that it threw."""
        choice, table = self.choice, Table(ruleset_of(self.scene), self.scene, self.answers, self.edits)
        round, team = table.game.round, table.game.turn
        try:
            table.require(not choice.why_not, choice.why_not)
            choice.play(table)
            phases.settle(table)
        except UnansweredError as stop:
            return Underway(stop.question, table.result, tuple(table.lines)), tuple(table.rolls)
        entry = LogEntry(round, team, self.title, tuple(table.lines), table.forced)
        return log.logged(self.scene, table.result, entry), tuple(table.rolls)

    def with_answer(self, answer: Any) -> "Script":
        return replace(self, answers=(*self.answers, answer))

    def without_last_answer(self, rolls: tuple[Roll, ...]) -> "Script":
        """Changes to the `rolls` that came after it go too."""
        answers = self.answers[:-1]
        earlier = sum(roll.answered <= len(answers) for roll in rolls)
        return replace(self, answers=answers, edits=self._edits_before(earlier))

    def with_roll(self, number: int, roll: Roll, faces: object) -> "Script":
        """The answers and changes that came after that roll are dropped."""
        edits = {**self._edits_before(number), number: read_faces(faces or "", len(roll.faces), roll.sides)}
        return replace(self, answers=self.answers[: roll.answered], edits=edits)

    def _edits_before(self, number: int) -> RollEdits:
        return {index: faces for index, faces in self.edits.items() if index < number}
