"""The answer that Enter gives. It looks ahead, so that it is never an attack with nobody to aim at."""

from typing import Any

from ..rules.attacks.odds import odds_if_known
from ..scene import SceneError
from .game import Game
from .legal_options import objection_ahead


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
