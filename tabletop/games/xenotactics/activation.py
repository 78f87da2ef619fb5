"""Activations: the action points that they start with, the quality rolls that end them, and turnovers."""

from collections.abc import Iterator

from ...rules.turns import Actions, Offer, Table
from ...rules.turns.activations import ACTIVATED, begin_activation, end_activation
from ...rules.turns.combat import pick_model
from ...scene import Model
from ...scene.keywords import keywords_of
from ...scene.vocabulary import RESERVE
from . import actions, constants, dice
from .actions import DONE, POINTS_LEFT, POINTS_SPENT, STANDING_UP
from .combat import REACTED, WATCHERS
from .constants import is_first
from .keywords import LYING, abilities_of, is_lying

ACTIVE = "active"
FORCED, TURNS_PLAYED, LAST_TURN = "must activate", "turns played", "last turn"
TURNOVER_FAILURES, TELEPATHS_NEEDED, LEADER_INCHES = 2, 2, 5.0
FEWER, USUAL, MORE = 2, 3, 4  # action points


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


def activate(table: Table, id: str) -> None:
    table.set_counter(id, POINTS_LEFT, action_points(table, table[id]))
    table.mark(id, ACTIVE)
    begin_activation(table, id)


def _pass(table: Table) -> None:
    team = table.game.turn
    enemies = [each for each in table.scene.models if each.team == table.rivals_of(team)[0]]
    if able := [each for each in enemies if is_first(table.scene) or not is_lying(each)]:
        table.remember(FORCED, [pick_model(table, team, "Which enemy must activate?", able)])
    end_turn(table)


def deactivate(table: Table, id: str) -> None:
    failures = _quality_failures(table, id)
    if STANDING_UP in table[id].status and not failures and table.is_on(id):
        table.unmark(id, *LYING)
        table.say(f"{id} stands up.")
    table.unmark(id, ACTIVE, STANDING_UP)
    for counter in (POINTS_LEFT, POINTS_SPENT):
        table.set_counter(id, counter, None)
    for name in (DONE, WATCHERS, FORCED):
        table.remember(name, ())
    end_activation(table, id)
    if failures >= TURNOVER_FAILURES:
        table.say(f"{failures} quality rolls fail: a turnover.")
        end_turn(table)


def _quality_failures(table: Table, id: str) -> int:
    first, spent = is_first(table.scene), min(table[id].counters.get(POINTS_SPENT, 0), dice.MOST_ATTACK_DICE)
    if spent <= 0 or (first and "robot" in keywords_of(table[id]) and spent < USUAL):
        return 0
    pool = dice.under("quality", spent, table.stat(id, "quality"), least=table[id].wounds * first)
    rolls = table.roll(pool.rerolling(_quality_rerolls(table, table[id]), dice.FAILED))
    watchers = [each for each in table.recall(WATCHERS) if any(each == model.id for model in table.scene.everyone)]
    against = [table.roll(dice.under(f"opposing quality, {each}", 1, table.stat(each, "quality"))) for each in watchers]
    return spent - len(dice.standing(rolls, sum(against, ())))


def _quality_rerolls(table: Table, model: Model) -> int:
    if model.off_table:
        return 0
    friends = table.scene.friends_of(model)
    leaders = [each for each in friends if "leader" in keywords_of(each) and not is_lying(each)]
    if is_first(table.scene):
        is_led = any(table.are_within(model, each, LEADER_INCHES) for each in leaders)
        return is_led and "robot" not in keywords_of(model)
    is_helped = any(table.are_within(model, each, constants.HELP_INCHES) for each in friends)
    return is_helped + bool(table.layout.sees([model], leaders).any())


def end_turn(table: Table) -> None:
    team = table.game.turn
    table.unmark_all(ACTIVATED, REACTED)
    table.add_tally(team, TURNS_PLAYED)
    table.remember(LAST_TURN, [team])
    table.update(turn="")


ACTIONS: Actions = {**actions.ACTIONS, "activate": activate, "end-activation": deactivate, "pass": _pass}


def action_points(table: Table, model: Model) -> int:
    """How many the model starts its activation with. Of the first edition's abilities, none is counted here."""
    abilities, friends = abilities_of(model), table.scene.friends_of(model)
    if is_first(table.scene) or model.off_table:
        return USUAL
    sees = table.layout.sees
    if "ai" in abilities:
        has_more = not any(ACTIVATED in each.status for each in table.scene.everyone if each.team == model.team)
    elif "rush" in abilities:
        has_more = not sees([model], table.scene.enemies_of(model)).any()
    elif "telepathic" in abilities:
        telepaths = [each for each in friends if "telepathic" in abilities_of(each)]
        has_more = sees([model], telepaths).sum() >= TELEPATHS_NEEDED
    else:
        return USUAL
    return MORE if has_more else FEWER
