"""Models and tables stripped of what does not bear on a shot, so that the odds found for one serve many."""

from dataclasses import replace
from functools import lru_cache

from ..games import ruleset_of
from ..planning.range_cards import RangeCards
from ..rules.turns.combat import uses_of
from ..scene import Board, Model, Scene

# A model's own wounds are looked at once it has lost this share of its health. Each count needs new cards.
_BADLY_HURT = 0.6


def bare_table(scene: Scene) -> Scene:
    """An empty board, under the same rules."""
    board = Board(scene.board.width, scene.board.depth, scene.board.cube)
    return Scene("", scene.rules, scene.own_rules, board, house_rules=scene.house_rules, named_rules=scene.named_rules)


def fresh_profile(model: Model) -> Model:
    """The model without its name and all that changes in a game."""
    return replace(
        model, id="", name="", at=(0.0, 0.0, 0.0), turn=0.0, off_table=None, status=(), wounds=0, counters={}
    )


def as_a_shooter(scene: Scene, model: Model) -> Model:
    """Its profile as it will attack in later turns. A weapon of few uses is not counted on after the first."""
    is_badly_hurt = model.wounds >= _BADLY_HURT * model.stats.get("health", 1)
    unused = tuple(each for each in model.weapons if not model.counters.get(uses_of(each)))
    return replace(
        fresh_profile(model),
        status=lasting_statuses(scene, model),
        wounds=model.wounds * is_badly_hurt,
        weapons=unused or model.weapons,  # one with none listed may be carrying anything
    )


def as_a_target(scene: Scene, model: Model) -> Model:
    """Its profile as it will be shot at in later turns."""
    shields = {name: count for name, count in model.counters.items() if name == ruleset_of(scene).turns.tactics.shields}
    return replace(fresh_profile(model), status=lasting_statuses(scene, model), counters=shields)


def lasting_statuses(scene: Scene, model: Model) -> tuple[str, ...]:
    """Those of the model's that will bear on the shots of the next turn."""
    ruleset = ruleset_of(scene)
    lasting = set(ruleset.sight.statuses) - set(ruleset.turns.tactics.passing_statuses)
    return tuple(each for each in model.status if each in lasting)


@lru_cache(maxsize=256)
def range_cards(bare: Scene, target: Model) -> RangeCards:
    return RangeCards(bare, replace(target, id="target"))
