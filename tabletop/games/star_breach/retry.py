"""The power that takes the last order back, to be played again."""

from dataclasses import replace

from ...rules.turns import Table
from ...rules.turns.triggers import Use
from ...scene import Scene
from ...scene.undoing import undone
from .actions import ORDER_NAMES, carry_out_order
from .damage import hurt
from .orders import ACTED, ORDERED

_RETRIED = "is played again"


def retry(table: Table, use: Use) -> None:
    started = table.scenes[0]
    if why_not := _why_not(started):
        table.say(f"Nothing happens: {why_not}.")
        return
    before, first = undone(started), started.log[-1].options[0]
    since = {each.id: each for each in table.scene.everyone if each != started.anyone(each.id)}
    table.scene = replace(table.scene.with_everyone(before.everyone), markers=before.markers, terrain=before.terrain)
    # The cast itself stands: the orders that it took, and what a failed block cost.
    for id, model in since.items():
        table.mark(
            id, *(each for each in (ORDERED, ACTED) if each in model.status and each not in started.anyone(id).status)
        )
        hurt(table, id, model.wounds - started.anyone(id).wounds)
    table.say(f"{started.log[-1].action} {_RETRIED}.")
    if table.is_on(first["model"]):
        carry_out_order(table, first["model"], first["action"])


def _why_not(scene: Scene) -> str:
    last = scene.log[-1] if scene.log else None
    if last is None or not last.options or last.options[0].get("action") not in ORDER_NAMES or "phase" in last.was:
        return "no order has just been given in this phase"
    if any(line.endswith(f"{_RETRIED}.") for line in last.lines):
        return "that order was a second try already"
    return "a soldier left or joined the battle in that order" * (
        undone(scene).model_index.keys() != scene.model_index.keys()
    )
