"""A game at one moment. Everything that changes it returns a new one."""

import json
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple

from ..games import referee_of, ruleset_of
from ..rules.setup.zones import deployment_zones
from ..rules.turns import Offer, Question, Table
from ..rules.turns.dialogue import CHANGE_ROLL, Roll
from ..rules.turns.scoring import Score, holders_of
from ..rules.wording import winners_sentence
from ..scene import GameState, LogEntry, Option, Scene, SceneError, of_type, reading
from ..scene import parsers as read
from ..scene.parsers import given
from . import log, phases
from .action import Action
from .checks import check_game, teams_to_play
from .counters import SET_COUNTER, Counter, counters_of
from .legal_options import answers_to, as_listed, objection_ahead, starting_options
from .naming import namer_for
from .overrides import OVERRIDE, overrides


class Prompt(NamedTuple):
    round: int  # 0 before the first
    phase: str
    team: str  # who must answer or choose; empty if it is nobody in particular
    text: str


@dataclass(frozen=True, repr=False)
class Game:
    """Immutable. `scene`, `team`, `result`, `options()` and `play()` are public; get one from `tabletop.start_game`."""

    scene: Scene  # with the game and its log, the action under way included, so that saving it saves them
    action: Action | None = field(default=None, compare=False)  # under way, or else just played

    @classmethod
    def start(cls, scene: Scene, seed: int | None = None, real_dice: bool = False) -> "Game":
        """A new game on this table, in place of any that it holds."""
        with reading(scene.title):
            teams, turns = teams_to_play(scene), ruleset_of(scene).turns
        seed = secrets.randbelow(10**9) if seed is None else seed
        tallies = {team: dict.fromkeys(turns.team_counters, 0) for team in teams}
        state = GameState(seed, teams, 0, real_dice, counters=dict(turns.counters), team_counters=tallies)
        # A usual zone follows its team's models, so it is drawn now, before they cross the board.
        zones = tuple(dict.fromkeys((*scene.zones, *deployment_zones(referee_of(scene)))))
        return cls(replace(scene, zones=zones, game=replace(state, phase=phases.SETTING_UP), log=()))

    @classmethod
    def resume(cls, scene: Scene) -> "Game":
        """The game that a scene holds. An unfinished action is played again, as far as its options still fit."""
        with reading(scene.title):
            check_game(scene)
        game = cls(log.settled(scene))
        with suppress(SceneError):
            for option in scene.log[-1].options if game.scene is not scene else ():
                if (question := (later := game.attempt(option)).question) is None or question.kind == "force":
                    break
                game = later
        return game

    def __repr__(self) -> str:
        return f"<Game {self.scene.name!r}: round {self.prompt.round}, {self.prompt.text}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.resume, (self.scene,)

    # What programs use

    @property
    def team(self) -> str | None:
        """The team that must decide next, or None when the game is over."""
        return None if self.result else self.prompt.team or self.state.teams[0]

    @property
    def result(self) -> dict[str, Any] | None:
        """None until the game is over, and then {"winners": [teams], "score": {team: points}}."""
        if self.question or not self.state.is_over:
            return None
        return {"winners": list(self.state.winners), "score": {team: self.points(team) for team in self.state.teams}}

    def options(self) -> list[Option]:
        """What `team` may do now, as plain JSON objects that each have a "kind" and a "text". Empty once it is over."""
        return list(map(_as_json, self._options))

    def play(self, option: Option) -> "Game":
        """The game after that option. Raises SceneError if it is malformed or stale, or if the rules forbid it.

        With "force": true a forbidden option is played all the same, and the log says so.
        """
        option = _as_json(option)
        if option.get("step", self._step) != self._step:
            raise SceneError(f"option: it is stale: its step is {option['step']!r:.60}, and this is {self._step!r}")
        if self.result:
            raise SceneError("option: the game is over")
        if option.get("kind") in (OVERRIDE, CHANGE_ROLL):
            raise SceneError(f"kind: {option['kind']!r} is outside the rules, and only the window offers it")
        game, attack = self.attempt(option), self.question.attack if self.question else None
        assert game.action is not None
        adjusted = game.action.options[-1].get("adjust", {}).keys()
        if attack and not option.get("force") and (known := adjusted - {each.key for each in attack.missing}):
            raise SceneError(f"adjust: the rules give {', '.join(sorted(known))}. To change a figure, force the option")
        if objection := game.action.objection if option.get("force") else objection_ahead(game.action):
            raise SceneError(objection)
        return game

    @cached_property
    def _options(self) -> list[Option]:
        listed = answers_to(self.action) if self.action and self.question else starting_options(self.scene, self.offers)
        return [*map(self._stamped, listed)]

    def listed(self, option: Option) -> Option | None:
        """An offer's option or a possible answer as `options()` lists it, without trying the rest. None if illegal."""
        found = as_listed(self.scene, self.offers, self.action if self.question else None, option)
        return found and _as_json(self._stamped(found))

    def _stamped(self, option: Option) -> Option:
        return option | {"text": namer_for(self.shown)(option["text"]), "step": self._step}

    @property
    def _step(self) -> str:
        """Tells this moment from every earlier one: the actions finished, and the options played since."""
        return f"{len(self.log)}.{len(self.action.options) if self.action and self.question else 0}"

    # What the window uses. It shows an objection from the rules as a question of the kind "force"

    def attempt(self, option: Option) -> "Game":
        """The game after that option, or stopped at the rules' objection to it."""
        if self.action and (self.question or option.get("kind") == CHANGE_ROLL):
            return _game_of(self.action.then(option))
        return _game_of(Action.start(self.scene, (*self.offers, *self.overrides), option))

    def choose(self, action: str, model: str | None = None, *answers: Any) -> "Game":
        """Attempts the offer or override of that name, and then each of the answers."""
        kind = OVERRIDE if any(each.action == action for each in self.overrides) else "action"
        return reduce(Game.answer, answers, self.attempt(given({"kind": kind, "action": action, "model": model})))

    def answer(self, answer: Any = None) -> "Game":
        """Attempts that answer to the question, or its default. Refusing to force something goes back a step."""
        if self.action is None or self.question is None:
            raise SceneError("there is no question to answer")
        if self.action.objection:
            return _game_of(self.action.forced()) if read.flag(answer or False) else self.back()
        with reading(self.question.text.rstrip(".?")):
            option = self.question.option(answer)
        return self.attempt(option)

    def with_roll(self, number: int, faces: object) -> "Game":
        """The latest action as if that one of its `rolls` had shown these faces. Later questions are asked anew."""
        return self.attempt({"kind": CHANGE_ROLL, "roll": number, "faces": faces})

    def with_counter(self, counter: Counter, value: object) -> "Game":
        """The game with that counter set, by an action of its own that takes the place of any under way."""
        return self.cancel().attempt({"kind": OVERRIDE, "action": SET_COUNTER, **counter._asdict(), "value": value})

    def back(self) -> "Game":
        """The game without the last answer, or with none without the action."""
        earlier = self.action.back() if self.action and self.question else None
        return _game_of(earlier) if earlier else self.cancel()

    def cancel(self) -> "Game":
        """The game without the action under way. Its dice will fall the same way next time."""
        return Game(self.settled) if self.question else self

    # What to show

    @property
    def question(self) -> Question | None:
        return self.action.question if self.action else None

    @property
    def objection(self) -> str:
        """The rule that the last option breaks, if it does."""
        return self.action.objection if self.action else ""

    @property
    def settled(self) -> Scene:
        """The table after the last whole action."""
        return self.action.before if self.action and self.question else self.scene

    @cached_property
    def shown(self) -> Scene:
        """The table to draw: with what the action under way has done so far, but not its entry in the log."""
        return self.action.table.result if self.action and self.question else self.scene

    @property
    def state(self) -> GameState:
        """The game's state after the last whole action."""
        assert self.settled.game is not None
        return self.settled.game

    @property
    def log(self) -> tuple[LogEntry, ...]:
        """The actions that are finished."""
        return self.settled.log

    @property
    def lines(self) -> tuple[str, ...]:
        """What the log says of the action under way, or else of the last one."""
        return self.scene.log[-1].lines if self.scene.log else ()

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """The rolls that can still be changed."""
        return tuple(self.action.table.rolls) if self.action else ()

    @property
    def prompt(self) -> Prompt:
        state = self.shown.game or self.state
        if self.question:
            return Prompt(state.round, state.phase, self.question.team, self.question.text)
        if state.is_over:
            return Prompt(state.round, "over", "", winners_sentence(state.winners))
        return Prompt(state.round, state.phase, state.turn, phases.prompt(self._table, ruleset_of(self.scene).turns))

    @cached_property
    def offers(self) -> tuple[Offer, ...]:
        """The actions that the rules offer now, those that would have to be forced among them."""
        return () if self.question else tuple(phases.offers(self._table, ruleset_of(self.scene).turns))

    @cached_property
    def overrides(self) -> tuple[Offer, ...]:
        """What the players can do besides, at any time between actions."""
        return () if self.question else tuple(overrides(self._table))

    @cached_property
    def counters(self) -> tuple[Counter, ...]:
        return tuple(counters_of(self._table))

    @cached_property
    def scores(self) -> tuple[Score, ...]:
        return tuple(ruleset_of(self.scene).turns.scores(self._table))

    @cached_property
    def holders(self) -> Mapping[str, tuple[str, ...]]:
        """The teams that hold each objective, by its id."""
        own = ruleset_of(self.scene).turns.holders(self._table)
        return holders_of(self._table) if own is None else own

    def points(self, team: str) -> int:
        """The sum of the team's scores that count towards winning."""
        return sum(each.amount for each in self.scores if each.team == team and each.counts)

    @property
    def _table(self) -> Table:
        return Table(ruleset_of(self.scene), self.shown)


def _game_of(action: Action) -> Game:
    return Game(action.scene, action)


def _as_json(option: object) -> Option:
    try:
        return of_type(json.loads(json.dumps(option)), dict, "option")
    except (TypeError, ValueError, RecursionError):
        raise SceneError(f"option: expected a plain JSON object, not {option!r:.60}") from None
