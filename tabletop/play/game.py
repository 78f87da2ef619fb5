"""A game at one moment. Everything that changes it returns a new one."""

import secrets
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from ..games import referee_of, ruleset_of
from ..rules.attacks.attack import read_figure
from ..rules.setup.zones import deployment_zones
from ..rules.turns.dialogue import Roll
from ..rules.turns.questions import Question
from ..rules.turns.table import Table, verdict
from ..rules.turns.turn_rules import Choice, Score, TurnRules
from ..scene import parsers as read
from ..scene.errors import SceneError, reading
from ..scene.game import GameState, LogEntry
from ..scene.names import advice
from ..scene.scene import Scene
from . import log
from .action import Script, Underway
from .checks import check_game, teams_to_play
from .counters import Counter, counters_of, set_counter
from .overrides import overrides
from .phases import SETTING_UP, choices_on, prompt_on


class Prompt(NamedTuple):
    round: int  # 0 before the first
    phase: str
    team: str  # who must answer or choose; empty if it is nobody in particular
    text: str


@dataclass(frozen=True)
class Game:
    """Either there is a `question` to `answer`, or there are `choices` to `choose` from.

    Bad input raises SceneError. What the rules forbid does not: it brings a question of the kind "force".
    """

    scene: Scene  # after the last whole action. It holds the game and its log, so saving it saves them
    underway: Underway | None = None
    undone: tuple[Scene, ...] = ()  # the next to redo is last
    # Of the action under way, or else of the one just played.
    script: Script | None = field(default=None, compare=False)
    rolls: tuple[Roll, ...] = field(default=(), compare=False)

    @classmethod
    def start(cls, scene: Scene, seed: int | None = None, real_dice: bool = False) -> "Game":
        """A new game on this table, in place of any that it holds."""
        with reading(scene.title):
            teams = teams_to_play(scene)
            seed = secrets.randbelow(10**9) if seed is None else read.count(seed)
        turns = ruleset_of(scene).turns
        tallies = {team: dict.fromkeys(turns.team_counters, 0) for team in teams}
        state = GameState(
            seed, teams, 0, real_dice, phase=SETTING_UP, counters=dict(turns.counters), team_counters=tallies
        )
        # A usual zone follows its team's models, so it is drawn now, before they cross the board.
        zones = tuple(dict.fromkeys((*scene.zones, *deployment_zones(referee_of(scene)))))
        return cls(replace(scene, zones=zones, game=state, log=()))

    @classmethod
    def resume(cls, scene: Scene) -> "Game":
        """The game that a loaded scene holds."""
        with reading(scene.title):
            check_game(scene)
        return cls(scene)

    # What to show

    @property
    def state(self) -> GameState:
        assert self.scene.game is not None
        return self.scene.game

    @property
    def shown(self) -> Scene:
        """The table to draw, which includes what the action under way has done so far."""
        return self.underway.scene if self.underway else self.scene

    @property
    def question(self) -> Question | None:
        return self.underway.question if self.underway else None

    @property
    def log(self) -> tuple[LogEntry, ...]:
        return self.scene.log

    @property
    def lines(self) -> tuple[str, ...]:
        """Of the action under way, or else of the last one."""
        return self.underway.lines if self.underway else self.log[-1].lines if self.log else ()

    @property
    def prompt(self) -> Prompt:
        state = self.shown.game or self.state
        if self.question:
            return Prompt(state.round, state.phase, self.question.team, self.question.text)
        if state.is_over:
            return Prompt(state.round, "over", "", verdict(state.winners))
        return Prompt(state.round, state.phase, state.turn, prompt_on(Table(ruleset_of(self.scene), self.scene)))

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        """What the rules offer now."""
        return (
            () if self.underway or self.state.is_over else tuple(choices_on(Table(ruleset_of(self.scene), self.scene)))
        )

    @cached_property
    def overrides(self) -> tuple[Choice, ...]:
        """What the players can do besides, at any time between actions."""
        return () if self.underway else tuple(overrides(Table(ruleset_of(self.scene), self.scene), self._turns))

    @cached_property
    def counters(self) -> tuple[Counter, ...]:
        return tuple(counters_of(Table(ruleset_of(self.shown), self.shown)))

    @cached_property
    def scores(self) -> tuple[Score, ...]:
        return tuple(self._turns.scores(Table(ruleset_of(self.shown), self.shown)))

    @property
    def _turns(self) -> TurnRules:
        return ruleset_of(self.scene).turns

    # Playing

    def choose(self, key: str, model: str | None = None, *answers: Any) -> "Game":
        """Starts one of the `choices` or `overrides`. `answers` go to its first questions."""
        offered = (*self.choices, *self.overrides)
        choice = next((each for each in offered if (each.key, each.model) == (key, model)), None)
        if choice is None:
            keys = [each.key for each in offered if each.model == model]
            why = "Answer the question first, or cancel." if self.underway else advice(key, keys)
            raise SceneError(f"{model or 'the game'} cannot {key!r} now. {why}")
        game = self._run(Script(self.scene, choice))
        for answer in answers:
            game = game.answer(answer)
        return game

    def answer(self, answer: Any = None) -> "Game":
        """None takes the question's default. Refusing to force something goes back a step."""
        if self.underway is None or self.script is None:
            raise SceneError("there is no question to answer")
        if self.underway.question.kind == "force" and not read.flag(answer or False):
            return self.back()
        return self._run(self.script.with_answer(answer))

    def back(self) -> "Game":
        """Takes back the last answer, or with none the choice."""
        if self.underway and self.script and self.script.answers:
            return self._run(self.script.without_last_answer(self.rolls))
        return self.cancel()

    def cancel(self) -> "Game":
        """Gives up the action under way. Its dice will fall the same way next time."""
        return Game(self.scene, undone=self.undone) if self.underway else self

    def with_roll(self, number: int, faces: object) -> "Game":
        """The action as if that one of its `rolls` had shown these faces. Later questions are asked anew."""
        if self.script is None or not 0 <= number < len(self.rolls):
            raise SceneError("there is no such roll to change")
        return self._run(self.script.with_roll(number, self.rolls[number], faces))

    def with_counter(self, counter: Counter, value: object) -> "Game":
        """As an action of its own, in place of any that is under way."""
        with reading(counter.name):
            changed = counter._replace(name=read.name(counter.name), value=read_figure(value))
        return self._run(
            Script(self.scene, Choice("set-counter", "Set a counter", partial(set_counter, counter=changed)))
        )

    def _run(self, script: Script) -> "Game":
        result, rolls = script.run()
        if isinstance(result, Underway):
            return Game(script.scene, result, self.undone, script, rolls)
        return Game(result, script=script, rolls=rolls)

    # Going back

    def undo(self) -> "Game":
        """The action under way, or else the last one. At the start it does nothing."""
        if self.underway or not self.log:
            return self.cancel()
        return Game(log.undone(self.scene), undone=(*self.undone, self.scene))

    def redo(self) -> "Game":
        return Game(self.undone[-1], undone=self.undone[:-1]) if self.undone else self

    def at_step(self, step: int) -> "Game":
        """After that many actions, by undoing or redoing, so nothing is lost by looking."""
        game = self.cancel()
        while len(game.log) > max(step, 0):
            game = game.undo()
        while len(game.log) < step and game.undone:
            game = game.redo()
        return game
