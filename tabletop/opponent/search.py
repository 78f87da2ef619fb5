"""Plays out, in imagination, the ways in which an action could go, and finds what each is worth.

The rules themselves play every line, so nothing here can drift from them. An attack counts at its exact odds. Its
imagined dice decide only what else is asked, and if they do harm the table is judged as it stood before them.
"""

import hashlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from ..dice import Guesswork
from ..games import ruleset_of
from ..geometry import Vec
from ..play import phases
from ..play.action import Action
from ..play.legal_options import MOST_PLACES
from ..play.possible_answers import aim_at, possible_answers
from ..progress import stop_if_asked
from ..rules.attacks.attack import Attack
from ..rules.attacks.odds import Odds, odds_if_known
from ..rules.movement.routes import usual_allowance
from ..rules.turns import Kind, Offer, Question, Table
from ..rules.turns.activations import ACTIVATED
from ..scene import Model, Option, Scene, SceneError
from .cards import Matchups, lasting_statuses
from .hidden import as_known_to
from .levels import Level
from .positions import Positions, Rating
from .worth import Worth

# Each action must gain this much to be better than stopping.
_EFFORT = 0.004
# So many runs of the rules are spent on one option, before only usual answers are tried.
_MOST_RUNS = 60
_MOST_CHOICES = 6
# What it costs to make a move that needs dice, as a fall does. A few guesses often miss its bad luck.
_HAZARD = 0.15
_KEPT_FOR_A_FRIEND = 0.8
_AN_ACTION = 0.03  # what one is worth, besides the use that is in sight for it
_THEIR_TURN = 0.3  # what it is worth to cut a rival's turn short
_FOLLOWED_BY: dict[Kind | None, tuple[Kind, ...]] = {"path": ("model",), "model": ("model", "path")}


@dataclass(frozen=True)
class Line:
    """One way in which things could go, so far."""

    worth: float = 0.0  # of its attacks and its effort, and at its end of the table too
    attacks: tuple[Odds, ...] = ()
    judged: Table | None = None  # the table before its first attack
    move: tuple[str, Vec] | None = None  # the last that it makes
    is_lucky: bool = False  # its worth depends on imagined dice

    def plus(self, worth: float) -> "Line":
        return replace(self, worth=self.worth + worth)


_NOWHERE = Line(-math.inf)


class Search:
    """Weighs one team's options at one moment."""

    def __init__(self, table: Table, team: str, level: Level) -> None:
        self.table, self.team, self.level, self.worth = table, team, level, Worth(table, team)
        self._turns, self._matchups = ruleset_of(table.scene).turns, Matchups(table.scene, self.worth)
        self._positions: dict[tuple[str, tuple[str, ...]], Positions] = {}
        self._runs = 0

    def after_offer(self, offer: Offer, offers: Sequence[Offer], guess: int) -> Line:
        self._runs, guesswork = 0, Guesswork(self.table.game.dice_thrown, guess)
        return self._started(self.table.scene, offer, offers, guesswork, Line(), may_follow=True)

    def after_answer(self, action: Action, option: Option) -> Line:
        self._runs = 0
        return self._answered(action, option, Line(), may_follow=True)

    def positions(self, model: Model) -> Positions:
        """The ratings of places for the model, in its present state."""
        was, status = self.table[model.id], lasting_statuses(self.table.scene, model)
        if (key := (model.id, status)) not in self._positions:
            table, statuses = self.table, self.table.ruleset.sight.statuses
            if status != tuple(each for each in was.status if each in statuses):
                table = Table(table.ruleset, table.result)
                table.change(model.id, status=(*status, *(each for each in was.status if each not in statuses)))
            self._positions[key] = Positions(table, table[model.id], self.worth, self._matchups, self.level)
        return self._positions[key]

    def rating(self, model: Model) -> Rating:
        return self.positions(model).rate([model.at])[0]

    def whim(self, option: Option) -> float:
        """How far the level misjudges that option."""
        return self.level.whim * self.chance(option)

    def chance(self, option: Option) -> float:
        """A number from 0 to 1 that seems random, and depends on nothing hidden."""
        words = f"{len(self.table.scene.log)} {option}".encode()
        return hashlib.blake2b(words, digest_size=1).digest()[0] / 255

    # Playing on

    def _started(
        self, scene: Scene, offer: Offer, offers: Sequence[Offer], guesswork: Guesswork, line: Line, may_follow: bool
    ) -> Line:
        try:
            action = Action.start(scene, offers, offer.option, guesswork)
        except SceneError:
            return _NOWHERE
        return self._played(action, line.plus(-_EFFORT - self._cost_of(offer)), may_follow)

    def _cost_of(self, offer: Offer) -> float:
        """For an attack that spends something of the whole team's, what a friend could have done with that."""
        if not (offer.is_scarce and offer.needs == "model"):
            return 0.0
        return _KEPT_FOR_A_FRIEND * max((self.rating(each).shot for each in self._waiting), default=0.0)

    def _answered(self, action: Action, option: Option, line: Line, may_follow: bool) -> Line:
        stop_if_asked()
        self._runs += 1
        if option["kind"] == "move":
            line = replace(line, move=(option["model"], tuple(option["at"])))
        try:
            return self._played(action.then(option), line, may_follow)
        except SceneError:
            return _NOWHERE

    def _played(self, action: Action, line: Line, may_follow: bool) -> Line:
        """The best line from here on."""
        question = action.question
        if action.objection:
            # Past an attack it is no fault of the line's, but of the usual answer to what its dice brought.
            return self._ended(action, line, False) if line.attacks else _NOWHERE
        if question is None:
            return self._ended(action, line, may_follow)
        if question.attack:
            line = self._with_attack(action.table, question.attack, line)
        if line.attacks and question.kind in ("place", "path") and not question.template:
            return self._ended(action, line, False)
        if question.kind == "path" and self._is_too_far_to_weigh(action, question):
            return _NOWHERE
        is_ours = question.team == self.team and self._runs < _MOST_RUNS
        best, tried = _NOWHERE, 0
        for option in self.answers(action) if is_ours else self._usual_answers(action):
            found = self._answered(action, option, line, may_follow)
            best, tried = max(best, found, key=lambda each: each.worth), tried + (found is not _NOWHERE)
            if tried >= (self.breadth(question) if is_ours and not line.attacks else 1):
                break
        return best

    def _is_too_far_to_weigh(self, action: Action, question: Question) -> bool:
        """Whether it is one of the rare moves of several actions at once, whose search takes seconds."""
        table = action.table
        return (
            not action.offer.needs
            and (question.allowance or 0) > 2 * usual_allowance(table.referee, table[question.model or ""]) > 0
        )

    def _with_attack(self, table: Table, attack: Attack, line: Line) -> Line:
        if not (odds := odds_if_known(attack, table.scene.rules)):
            return line
        worth = self._worth_of(table, odds)
        if odds.power:
            return line
        worth = worth if worth > 0 else worth / self.worth.daring
        return replace(line.plus(worth), attacks=(*line.attacks, odds), judged=line.judged or table)

    def _ended(self, action: Action, line: Line, may_follow: bool) -> Line:
        """The line as it stands or, if that is better, with one more action of the same activation."""
        best = self._judged(action, line)
        for offer, offers, scene in self._follow_ups(action) if may_follow else ():
            guesswork = action.table.seeded.guesswork
            assert guesswork is not None
            found = self._started(scene, offer, offers, guesswork, line, may_follow=False)
            best = max(best, found, key=lambda each: each.worth)
        return best

    def _follow_ups(self, action: Action) -> Iterator[tuple[Offer, Sequence[Offer], Scene]]:
        """An attack that could follow a move or a change of posture, or either that could follow an attack."""
        table, wanted = action.table, _FOLLOWED_BY.get(action.offer.needs, ())
        if not wanted and table.active and table.active.id in self._ids and self._has_changed(table.active):
            wanted = ("model",)
        if wanted and table.active and table.active.team == self.team and not table.game.is_over:
            scene = as_known_to(self.team, table.result)
            offers = tuple(phases.offers(Table(table.ruleset, scene), ruleset_of(scene).turns))
            own = {each.needs: each for each in reversed(offers) if each.model == table.active.id and not each.why_not}
            yield from ((own[kind], offers, scene) for kind in wanted if kind in own)

    def _judged(self, action: Action, line: Line) -> Line:
        is_spoilt = line.judged and self.worth.is_anyone_weaker(line.judged, action.table)
        table = line.judged if line.judged and is_spoilt else action.table
        if line.judged and line.move and table.is_on(line.move[0]):
            table = Table(table.ruleset, table.result)
            table.put(*line.move)
        worth = self.worth.of_table(table) - self._cost_of_risking_the_turn(action.table)
        for model in table.scene.models:
            if model.team == self.team and model.id in self._ids:
                worth += self._gain_of(model, self._turns.attacks_to_come(table, model), action)
                worth += self._worth_of_new_actions(model)
        is_lucky = not line.attacks and action.table.seeded.thrown > (action.table.seeded.guesswork or (0,))[0]
        return replace(line.plus(worth - _HAZARD / self.worth.daring * bool(is_lucky and line.move)), is_lucky=is_lucky)

    def _gain_of(self, model: Model, attacks: float, action: Action) -> float:
        """How much better one of the team's models is placed than it was, with so many attacks to come."""
        was = self.table[model.id]
        had = self._turns.attacks_to_come(self.table, was)
        if attacks == had and not self._has_changed(model):
            return 0.0
        if was.off_table:
            return self.rating(model).worth(attacks)
        # A reaction that takes its attack also takes whatever else it could have done.
        is_reacting = action.offer.model != model.id and attacks < had
        forgone = max(self.positions(was).promise - self.rating(was).shot, 0.0) if is_reacting else 0.0
        return self.rating(model).worth(attacks) - self.rating(was).worth(had) - forgone

    def _worth_of_new_actions(self, model: Model) -> float:
        was, counter = self.table[model.id], self.worth.tactics.actions
        more = model.counters.get(counter, 0) - was.counters.get(counter, 0)
        return more * (self.positions(was).promise + _AN_ACTION) if more > 0 and not was.off_table else 0.0

    def _cost_of_risking_the_turn(self, table: Table) -> float:
        """What the active model's side stands to lose by the risk of a turnover that has been added."""
        active = self.table.active
        if not active or table.game.active != self.table.game.active:
            return 0.0
        added = self._turns.chance_of_a_turnover(table) - self._turns.chance_of_a_turnover(self.table)
        return added and added * (self._rest_of_the_turn if active.team == self.team else -_THEIR_TURN)

    @cached_property
    def _rest_of_the_turn(self) -> float:
        """What the models that have yet to activate could gain. The last can spend all that it has, at no risk."""
        promises = [self.positions(each).promise for each in self._waiting]
        return sum(promises) + max(promises, default=0.0)

    @property
    def _waiting(self) -> list[Model]:
        return [each for each in self.table.models_of(self.team) if ACTIVATED not in each.status]

    @cached_property
    def _ids(self) -> set[str]:
        return {each.id for each in self.table.scene.everyone}

    def _has_changed(self, model: Model) -> bool:
        was, scene = self.table[model.id], self.table.scene
        has_moved = (model.at, model.off_table) != (was.at, was.off_table)
        return has_moved or lasting_statuses(scene, model) != lasting_statuses(scene, was)

    # The answers worth trying

    def breadth(self, question: Question) -> int:
        """How many legal answers to the question are played out."""
        if question.kind in ("place", "path"):
            return self.level.targets + 1 if question.template else self.level.spots
        return self.level.targets if any(each.attack for each in question.choices) else _MOST_CHOICES

    def answers(self, action: Action) -> Iterator[Option]:
        """Answers that `options()` would list if they are legal, the most promising first."""
        question, table = action.question, action.table
        assert question is not None
        if question.template and question.model:
            shooter = table[question.model]
            enemies = sorted(table.scene.enemies_of(shooter), key=lambda each: math.dist(each.at, shooter.at))
            seen = np.argsort(~table.layout.sees([shooter], enemies), kind="stable")[: self.level.targets + 1]
            return (question.option(aim_at(table, question, enemies[each])) for each in seen)
        if question.kind in ("place", "path") and question.model and question.model in self._ids:
            return iter(self._places(action, question, table[question.model]))
        if any(each.attack for each in question.choices):
            allowed = [(each.value, each.attack) for each in question.choices if not each.why_not and each.attack]
            allowed.sort(key=lambda each: self._promise(table, each[1]) * (self.whim({"target": each[0]}) - 1))
            return (question.option(value) for value, _ in allowed)
        if question.kind == "model" and (actor := action.offer.model) and action.offer.needs == "model":
            allowed_ids = (each.value for each in question.choices if not each.why_not)
            nearest = sorted(allowed_ids, key=lambda id: math.dist(table[id].at, table[actor].at))
            return map(question.option, nearest[: self.level.targets])
        if question.kind == "model" and not action.offer.model:
            allowed_ids = (each.value for each in question.choices if not each.why_not)
            return map(question.option, sorted(allowed_ids, key=lambda id: -self._matchups.fire_on(table, table[id])))
        return self._usual_answers(action)

    def _promise(self, table: Table, attack: Attack) -> float:
        odds = odds_if_known(attack, table.scene.rules)
        return self._worth_of(table, odds) if odds else 0.0

    def _worth_of(self, table: Table, odds: Odds) -> float:
        attacker, target = table[odds.attacker], table[odds.target]
        return self.worth.of_attack(odds, attacker, target, self._matchups.worth_of_a_shield(table, target))

    def _places(self, action: Action, question: Question, model: Model) -> list[Option]:
        options = [*islice(possible_answers(action), MOST_PLACES)]
        if model.team != self.team or not (question.kind == "path" or question.stands) or len(options) < 2:
            return options
        ratings = self.positions(model).rate([tuple(each["at"]) for each in options])
        attacks = self._turns.attacks_to_come(action.table, model)
        worths = np.array([(each.worth(attacks) + each.shot_now, each.worth(attacks)) for each in ratings])
        seeming = (worths - worths.min(axis=0)) * (1 - np.array([*map(self.whim, options)]))[:, None]
        in_turn = (-seeming).argsort(axis=0, kind="stable").ravel()
        return [options[each] for each in dict.fromkeys(in_turn.tolist())][: 4 * self.level.spots]

    def _usual_answers(self, action: Action) -> Iterator[Option]:
        question = action.question
        assert question is not None
        allowed = {each.value for each in question.choices if not each.why_not}
        if question.kind == "yes-no":
            return map(question.option, (question.default, not question.default))
        if question.choices:
            return (question.option(each.value) for each in question.choices if each.value in allowed)
        return islice(possible_answers(action), 8)
