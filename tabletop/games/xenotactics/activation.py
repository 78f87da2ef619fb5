"""Activations: the action points that they start with, the quality rolls that end them, and turnovers."""

from collections.abc import Iterator

from ...dice import Chance, certain
from ...rules.turns import Actions, Offer, Table, triggers
from ...rules.turns.activations import ACTIVATED, begin_activation, end_activation
from ...rules.turns.combat import pick_model
from ...rules.turns.reinforcements import hand_back
from ...scene.vocabulary import RESERVE
from . import actions, damage, dice, moving
from .combat import quality_dice, quality_roll, stand
from .constants import is_first
from .keywords import (
    ACTIVE,
    ENDS_TURN,
    FORCED,
    HACKED,
    OF_AN_ACTIVATION,
    POINTS_LEFT,
    POINTS_SPENT,
    PSIONIC,
    REACTED,
    STANDING_UP,
    TO_BE_PINNED,
    TURNS_PLAYED,
    USED,
    WATCHERS,
    is_lying,
)
from .missions import mission

LAST_TURN = "last turn"
TURNOVER_FAILURES, ACTION_POINTS = 2, 3


def offers(table: Table) -> Iterator[Offer]:
    if model := table.active:
        yield from actions.offers_to(table, model)
        is_idle = model.id in table.recall(FORCED) and not model.counters.get(POINTS_SPENT)
        why_not = f"{model.id} was made to activate, and must take an action. (Passing the turn)" * is_idle
        yield Offer("end-activation", "End activation", model.id, why_not=why_not)
        return
    for model in table.scene.everyone:
        if model.team == table.game.turn and model.off_table in (None, RESERVE) and ACTIVATED not in model.status:
            yield Offer("activate", "Activate", model.id)
    yield Offer("pass", "Pass the turn", needs="model")
    yield from mission(table).team_offers(table.game.turn)


def activate(table: Table, id: str) -> None:
    if triggers.rules_on(table, id).has("acts-next"):
        table.remember(ENDS_TURN, [id])
    table.set_counter(id, POINTS_LEFT, action_points(table, id))
    for model in table.scene.everyone:
        triggers.lift(table, model.id, "if-next")
    table.mark(id, ACTIVE)
    begin_activation(table, id)
    triggers.happens(table, "activates", id)


def action_points(table: Table, id: str) -> int:
    """How many the model starts its activation with. One in reserve always has enough to come on."""
    if id in table.recall(FORCED) and id in table.recall(HACKED):
        return 1
    points = triggers.rules_on(table, id).count("action-points", ACTION_POINTS)
    return max(points, ACTION_POINTS) if table[id].off_table else points


def _pass(table: Table) -> None:
    team = table.game.turn
    enemies = [each for each in table.scene.models if each.team == table.rivals_of(team)[0]]
    if able := [each for each in enemies if is_first(table.scene) or not is_lying(each)]:
        table.remember(FORCED, [pick_model(table, team, "Which enemy must activate?", able)])
    end_turn(table)


def deactivate(table: Table, id: str) -> None:
    moving.stay_in_hazards(table, id)
    failures = _quality_failures(table, id)
    if STANDING_UP in table[id].status and not failures and table.is_on(id):
        stand(table, id)
    for hacked in () if failures else table.recall(TO_BE_PINNED):
        damage.pin_down(table, hacked)
    is_turnover, is_last = failures >= TURNOVER_FAILURES, bool(table.recall(ENDS_TURN))
    if is_turnover:
        table.say(f"{failures} quality rolls fail: a turnover.")
        _headache(table, id, failures)
    table.unmark(id, ACTIVE, STANDING_UP)
    for counter in (POINTS_LEFT, POINTS_SPENT):
        table.set_counter(id, counter, None)
    for name in OF_AN_ACTIVATION:
        table.remember(name, ())
    triggers.lapse(table, "activation")
    end_activation(table, id)
    if is_turnover or is_last:
        end_turn(table)
    elif hurried := [each.id for each in table.scene.models if triggers.rules_on(table, each.id).has("acts-next")]:
        activate(table, hurried[0])


def _headache(table: Table, id: str, failures: int) -> None:
    if PSIONIC in table.recall(USED):
        damage.take_damage(table, id, failures, "psionic headache")


def _quality_failures(table: Table, id: str) -> int:
    if not (count := _dice_owed(table, id)):
        return 0
    rolls = quality_roll(table, id, "quality", count, _rerolls(table, id))
    against = [quality_roll(table, each, f"opposing quality, {each}") for each in _watchers(table)]
    return _failures(rolls, sum(against, ()))


def chance_of_a_turnover(table: Table, id: str) -> float:
    """Without any rule that a player may choose to use on the dice. 0 if a quality is not known yet."""
    count, watchers = _dice_owed(table, id), _watchers(table)
    if count < TURNOVER_FAILURES or any(triggers.rules_on(table, it).stat("quality") is None for it in (id, *watchers)):
        return 0.0
    best: Chance[dice.Rolls] = certain(())
    for watcher in watchers:
        best = best.beside(quality_dice(table, watcher, ""), lambda so_far, roll: (max(so_far + roll),))
    failures = quality_dice(table, id, "", count, _rerolls(table, id)).beside(best, _failures).odds()
    return sum(chance for failed, chance in failures.items() if failed >= TURNOVER_FAILURES)


def _dice_owed(table: Table, id: str) -> int:
    """How many quality dice the model must roll for the points that it has spent."""
    on, spent = triggers.rules_on(table, id), table[id].counters.get(POINTS_SPENT, 0)
    count = min(spent - on.count("free-points"), dice.MOST_ATTACK_DICE)
    return max(count, 0) if spent > on.count("safe-points") else 0


def _rerolls(table: Table, id: str) -> int:
    return 0 if table[id].off_table else triggers.rules_on(table, id).count("quality-re-rolls")


def _watchers(table: Table) -> list[str]:
    return [each for each in table.recall(WATCHERS) if any(each == model.id for model in table.scene.everyone)]


def _failures(rolls: dice.Rolls, against: dice.Rolls) -> int:
    return len(rolls) - len(dice.standing(rolls, against))


def end_turn(table: Table) -> None:
    team = table.game.turn
    table.unmark_all(ACTIVATED, REACTED)
    hand_back(table)
    triggers.lapse(table, "phase")
    table.add_tally(team, TURNS_PLAYED)
    table.remember(LAST_TURN, [team])
    table.update(turn="")
    mission(table).turn_ends(team)


ACTIONS: Actions = {
    **actions.ACTIONS,
    "activate": activate,
    "end-activation": deactivate,
    "pass": _pass,
    "retreat": lambda table: mission(table).retreat(table.game.turn),
}
