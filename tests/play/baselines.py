"""Two simple players, for the computer to be measured against. Both play only listed options."""

import math
import random
from itertools import islice

import shapely

from tabletop.play.legal_options import MOST_PLACES
from tabletop.play.possible_answers import possible_answers
from tabletop.play.usual_answers import usual_answer
from tabletop.rules.attacks.odds import odds_if_known
from tabletop.rules.turns.scoring_places import shape_of


class Gunner:
    """Takes the best attack on offer, and otherwise acts at random."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def choose(self, game):
        options = self._answers(game, game.question) if game.question else self._offers(game)
        return next(filter(None, map(game.listed, options)), None) or game.options()[0]

    def _shuffled(self, things):
        things = list(things)
        return self.random.sample(things, len(things))

    def _offers(self, game):
        offers = self._shuffled(each for each in game.offers if not each.why_not and each.action != "retreat")
        shots = sorted(
            (it for it in offers if it.needs == "model" and it.model), key=lambda it: -_best(game, it.option)
        )
        return [each.option for each in (*(it for it in shots if _best(game, it.option)), *self._others(game, offers))]

    def _others(self, game, offers):
        return offers

    def _answers(self, game, question):
        options = self._shuffled(islice(possible_answers(game.action), MOST_PLACES))
        if question.kind in ("weapon", "model", "yes-no") and not game.rolls:
            options.sort(key=lambda each: -_best(game, each))
        return options


class Walker(Gunner):
    """Fires if it can, and otherwise walks at the nearest enemy or objective."""

    def _others(self, game, offers):
        order = {"finish-deploying": 0, "line-up": 1, "mission": 1, "stand-up": 1, "respawn": 1, "activate": 1}
        order |= {"advance": 2, "move": 2, "end-activation": 3, "pass": 4}
        return sorted(offers, key=lambda each: order.get(each.action, 5))

    def _answers(self, game, question):
        options = super()._answers(game, question)
        if question.kind == "path":
            scene = game.shown
            model = scene.anyone(question.model)
            goals = [shapely.Point(each.at[:2]) for each in scene.enemies_of(model)]
            goals += [shape_of(each) for each in (*scene.zones, *scene.markers) if each.kind == "objective"]
            goal = min(goals, key=shapely.Point(model.at[:2]).distance, default=scene.board.outline.centroid)
            return sorted(
                options, key=lambda it: (goal.distance(shapely.Point(it["at"][:2])), math.dist(it["at"], model.at))
            )
        if question.kind in ("yes-no", "choice") and not any(_best(game, each) for each in options):
            return [question.option(usual_answer(game)), *options]
        return options


def _best(game, option, depth=2):
    """The wounds of the best attack that the option leads to, within a few more choices of the same team's."""
    if option["kind"] == "attack":
        attack = next(
            (each.attack for each in game.question.choices if each.value == option["target"] and not each.why_not), None
        )
        odds = odds_if_known(attack, game.scene.rules)
        return odds.expected + 1e-6 if odds else 0
    after = game.attempt(option)
    question = after.question
    if question is None or question.team != game.team or after.action.has_just_rolled or not question.choices:
        return 0
    if depth == 0 and not question.choices[0].attack:
        return 0
    return max(
        (_best(after, question.option(each.value), depth - 1) for each in question.choices if not each.why_not),
        default=0,
    )
