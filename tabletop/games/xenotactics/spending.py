"""Paying for an action, and taking the reactions that it draws."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...rules.turns import Table, triggers
from .combat import exchange_fire, finish_reactions
from .keywords import DONE, FREE_ATTACKS, POINTS_LEFT, POINTS_SPENT, SCORCHED, is_lying
from .reactions import declare_reactions

MOVES = ("move", "fly", "special move")


def pay(table: Table, id: str, cost: int, kind: str) -> None:
    """Pays for an action of that kind, with whatever the model's rules add."""
    on, done = triggers.rules_on(table, id), table.recall(DONE)
    cost += on.count("first-action-cost") * (not done)
    cost += on.count("later-move-cost") * (kind in MOVES and any(each in MOVES for each in done))
    left = table[id].counters.get(POINTS_LEFT, 0)
    table.require(cost <= left, f"That costs {cost} action points, and {id} has {left}. (The turn)")
    table.use_up(id, POINTS_LEFT, cost)
    table.count(id, POINTS_SPENT, cost)
    table.append(DONE, kind)
    table.remember(FREE_ATTACKS, ())
    table.remember(SCORCHED, ())
    is_last = 0 < on.value("most-actions") <= len(done) + 1
    if is_last or (on.has("one-track") and done and kind != done[0]):
        stop(table, id)


def stop(table: Table, id: str) -> None:
    """Ends the activation with the action under way."""
    table.set_counter(id, POINTS_LEFT, 0)


@contextmanager
def under_fire(table: Table, id: str, cost: int, kind: str) -> Iterator[bool]:
    """Pays for an action that is no attack, and plays the reactions around it. Gives whether the model can go on."""
    pay(table, id, cost, kind)
    was_lying = is_lying(table[id])
    reactions = declare_reactions(table, id, "acts, without attacking") if table.is_on(id) else {}
    blows = exchange_fire(table, id, reactions, is_dodging=kind in MOVES)
    is_felled = any(blow.victim == id and blow.harm.states for blow in blows) or is_lying(table[id]) > was_lying
    yield table.is_on(id) and not is_felled
    finish_reactions(table, id, reactions)
