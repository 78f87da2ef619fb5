"""The answer that Enter gives. It looks ahead, so that it is never an attack with nobody to aim at."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Any

from ..rules.attacks.odds import Odds, odds_if_known
from ..rules.turns import Question
from ..scene import SceneError
from .action import Action
from .game import Game
from .legal_options import objection_ahead
from .possible_answers import aim_at

# The most choices that are made for the player, or looked past, on the way to an attack.
_AHEAD = 6
_CHOSEN = ("yes-no", "weapon", "choice")


def leads_nowhere(game: Game, target: str | None = None) -> bool:
    """Whether the action under way can go on only by force: against that target, if one is given."""
    return bool(game.action and objection_ahead(game.action, target))


def usual_answer(game: Game, target: str | None = None) -> Any:
    """The question's default, unless another answer is plainly better."""
    question = game.question
    assert question is not None
    allowed = [each for each in question.choices if not each.why_not]
    if question.kind == "yes-no":
        return question.default and not _is_dead_end(game, True, None)
    if question.kind == "weapon":
        return next((each.value for each in allowed if not _is_dead_end(game, each.value, target)), question.default)
    if question.kind == "model" and allowed:
        odds = {each.value: odds_if_known(each.attack, game.scene.rules) for each in allowed}
        return max(odds, key=lambda id: (known.kill, known.expected) if (known := odds[id]) else (0, 0))
    return question.default


def past_foregone_answers(game: Game) -> Game:
    """The game at the next question that has more than one answer which the rules allow."""
    while (question := game.question) and question.kind in (*_CHOSEN, "model"):
        allowed = [each for each in _allowed(question) if not _is_dead_end(game, each, None)]
        if len(allowed) != 1:
            break
        game = game.answer(allowed[0])
    return game


def without_the_extra(game: Game) -> Game:
    """The game past an offer to buy something for the next roll. `declined_extra` finds it again."""
    return game.answer(False) if game.question and game.question.extra else game


def declined_extra(game: Game) -> Game | None:
    """The game back at the offer that its team turned down for the attack that is now to be rolled, if it did."""
    later = game
    while later.action and later.question and not later.action.has_just_rolled:
        earlier = later.back()
        if not earlier.question or earlier.question.kind != "yes-no":
            break
        if earlier.question.extra:
            return None if earlier.question.answer_in(later.action.options[-1]) else earlier
        later = earlier
    return None


def aimed_at(game: Game, target: str) -> Game | None:
    """The game once its team has made the choices that lead to its best attack on that enemy. None if none does."""
    return max(_ways_to_attack(game, game.team, target, _AHEAD), key=lambda way: way[0], default=(0, None))[1]


def _ways_to_attack(game: Game, team: str | None, target: str, depth: int) -> Iterator[tuple[float, Game]]:
    """Each with its expected wounds. An area attack comes last, so that a grenade is not spent unasked."""
    question, action = game.question, game.action
    if question is None or action is None or question.team != team or not depth or leads_nowhere(game, target):
        return
    if question.kind == "model":
        choice = next(each for each in question.choices if each.value == target)
        odds = odds_if_known(choice.attack, game.scene.rules)
        yield odds.expected if odds else 0.0, game.answer(target)
    elif question.template and target in game.shown.model_index:
        if not (aimed := game.answer(aim_at(action.table, question, game.shown.model(target)))).objection:
            yield -1.0, aimed
    elif question.kind in _CHOSEN:
        for later in map(game.answer, _allowed(question)):
            if len(later.rolls) == len(game.rolls):
                yield from _ways_to_attack(later, team, target, depth - 1)


def odds_by_answer(game: Game) -> dict[Any, Odds]:
    """For each answer to the question, the odds of the attack that it would bring about or change.

    An attack that follows every answer alike, such as another model's reaction, is left out.
    """
    question, action = game.question, game.action
    if not (question and action and question.kind in ("yes-no", "choice")):
        return {}
    imagined = action.imagined(action.before, 0)
    found = {answer: _attacks_after(imagined, answer) for answer in _allowed(question)[:_AHEAD]}
    changed = ((answer, it) for answer, own in found.items() for it in own if not _is_in_all(it, found.values()))
    return dict(reversed([*changed]))


def _attacks_after(action: Action, answer: Any) -> list[Odds]:
    """The attack that would be rolled next, after that answer and then the usual ones, and any made with it."""
    rolls, found = len(action.table.rolls), list[Odds]()
    for _ in range(_AHEAD):
        assert action.question is not None
        action, answer = action.then(action.question.option(answer)), None
        if action.question is None or len(action.table.rolls) > rolls:
            return found
        if action.question.kind not in _CHOSEN:
            break
    models = action.table.scene.models
    # Once the imagined dice have changed a model, what follows is no longer certain.
    while (question := action.question) and action.table.scene.models == models and len(found) < _AHEAD:
        if not (odds := odds_if_known(question.attack, action.before.rules)):
            break
        found.append(odds)
        action = action.then(question.option())
    return found


def _is_in_all(odds: Odds, lists: Iterable[list[Odds]]) -> bool:
    facts = attrgetter("attacker", "target", "wounds", "wounds_back")
    return all(facts(odds) in map(facts, each) for each in lists)


def _allowed(question: Question) -> list[Any]:
    return [True, False] if question.kind == "yes-no" else [it.value for it in question.choices if not it.why_not]


def back_to_answerable(game: Game) -> Game:
    """The game back at the last question that has a good answer, or out of the action."""
    game = game.back()
    while leads_nowhere(game):
        game = game.back()
    return game


def _is_dead_end(game: Game, answer: Any, target: str | None) -> bool:
    try:
        return leads_nowhere(game.answer(answer), target)
    except SceneError:
        return True
