"""Picks out the few answers to a question that are worth playing out."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..play.action import Action
from ..play.legal_options import MOST_PLACES
from ..play.possible_answers import aim_at, possible_answers
from ..rules.attacks.attack import Attack
from ..rules.attacks.odds import odds_if_known
from ..rules.turns import Question, Table
from ..scene import Model, Option
from .judge import Judge
from .levels import Level

_MOST_CHOICES, _MOST_USUAL = 6, 8


def breadth_of(question: Question, level: Level) -> int:
    """How many legal answers to the question are played out."""
    if question.kind in ("place", "path"):
        return level.targets + 1 if question.template else level.spots
    return level.targets if any(each.attack for each in question.choices) else _MOST_CHOICES


def promising_answers(judge: Judge, action: Action) -> Iterator[Option]:
    """Answers that `options()` would list if they are legal, the most promising first."""
    question, table, actor = action.question, action.table, action.offer.model
    assert question is not None
    if question.template and question.model:
        return _aims(judge, table, question, table[question.model])
    if question.kind in ("place", "path") and question.model and question.model in judge.ids:
        return iter(_places(judge, action, question, table[question.model]))
    allowed = [each for each in question.choices if not each.why_not]
    if any(each.attack for each in question.choices):
        worths = {it.value: _seeming_worth(judge, table, it.value, it.attack) for it in allowed if it.attack}
        return map(question.option, sorted(worths, key=lambda each: -worths[each]))
    ids = [each.value for each in allowed]
    if question.kind == "model" and actor and action.offer.needs == "model":
        nearest = sorted(ids, key=lambda id: math.dist(table[id].at, table[actor].at))
        return map(question.option, nearest[: judge.level.targets])
    if question.kind == "model" and not actor:
        # A team picks a model to make it act, and so draw fire.
        return map(question.option, sorted(ids, key=lambda id: -judge.matchups.fire_on(table, table[id])))
    return usual_answers(action)


def usual_answers(action: Action) -> Iterator[Option]:
    """The answers in the order in which a player who gave them no thought would try them."""
    question = action.question
    assert question is not None
    if question.kind == "yes-no":
        return map(question.option, (question.default, not question.default))
    if question.choices:
        return (question.option(each.value) for each in question.choices if not each.why_not)
    return islice(possible_answers(action), _MOST_USUAL)


def _aims(judge: Judge, table: Table, question: Question, shooter: Model) -> Iterator[Option]:
    """Places for a template, on the enemies that a shot would harm most. Those in sight come first."""

    def promise(enemy: Model) -> tuple[float, float]:
        apart = math.dist(enemy.at, shooter.at)
        return judge.matchups.of(shooter, enemy).in_the_open(apart - enemy.base[0]), -apart

    enemies = sorted(table.scene.enemies_of(shooter), key=promise, reverse=True)
    seen = np.argsort(~table.layout.sees([shooter], enemies), kind="stable")[: breadth_of(question, judge.level)]
    return (question.option(aim_at(table, question, enemies[each])) for each in seen)


def _seeming_worth(judge: Judge, table: Table, target: object, attack: Attack) -> float:
    odds = odds_if_known(attack, table.scene.rules)
    return judge.of_attack(table, odds) * (1 - judge.whim({"target": target})) if odds else 0.0


def _places(judge: Judge, action: Action, question: Question, model: Model) -> list[Option]:
    """By turns, the best from which to shoot at once, and the best at which to stay."""
    options = [*islice(possible_answers(action), MOST_PLACES)]
    if model.team != judge.team or not (question.kind == "path" or question.stands) or len(options) < 2:
        return options
    ratings = judge.positions(model).rate([tuple(each["at"]) for each in options])
    attacks = judge.turns.attacks_to_come(action.table, model)
    worths = np.array([(each.worth(attacks) + each.shot_now, each.worth(attacks)) for each in ratings])
    seeming = (worths - worths.min(axis=0)) * (1 - np.array([*map(judge.whim, options)]))[:, None]
    in_turn = (-seeming).argsort(axis=0, kind="stable").ravel()
    best_first = [options[each] for each in dict.fromkeys(in_turn.tolist())]
    # A route is slow to try. A place is not, and the best are often forbidden, as outside a deployment zone.
    return best_first[: 4 * judge.level.spots] if question.kind == "path" else best_first
