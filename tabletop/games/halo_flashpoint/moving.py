"""Advances and sprints in play, with the assaults, pick-ups and falls that they bring."""

from dataclasses import replace

from ...rules.places import cube_at
from ...rules.setup.zones import why_cube_full
from ...rules.turns import Table, moves, triggers
from . import carrying, combat, constants, scatter
from .keywords import is_pinned
from .movement import speeds_of


def speed_of(table: Table, id: str, pace: int) -> float:
    """The cubes that it may move at that pace: 0 to advance, 1 to sprint. This uses up any thruster."""
    if speeds_of(triggers.rules_on(table, id)) is None:
        asked = (f"How many cubes does {id} {verb}?" for verb in ("advance", "sprint"))
        table.set_stat(id, "speed", [table.number(table[id].team, text) for text in asked])
    speeds = speeds_of(triggers.rules_on(table, id)) or (0, 0)
    table.unmark(id, constants.THRUSTER)
    return speeds[pace]


def move(table: Table, id: str, cubes: float, mode: str | None = None, may_assault: bool = True) -> None:
    board, start, route = table.scene.board, table[id].at, moves.ask_path(table, id, cubes, mode)
    is_leaving = cube_at(board, route.to) != cube_at(board, start)
    why_not = why_cube_full(table.referee, replace(table[id], at=route.to))
    table.require(not why_not, why_not)
    table.require(
        may_assault or "contact" not in route.effects, "Before the first round, no model enters an enemy's cube."
    )
    if is_leaving:
        combat.draw_assault(table, id)
    if not table.is_on(id) or is_pinned(table[id]) or table[id].at != start:
        return
    moves.follow(table, id, route)
    if mode or not triggers.rules_on(table, id).has("keeps-crouching"):
        table.unmark(id, constants.CROUCHED)
    carrying.pick_up(table, id, route.path)
    scatter.fall(table, id, round(max(route.falls, default=0)))
    if table.is_on(id):
        triggers.happens(table, "moved", id)
    if is_leaving and table.is_on(id) and not is_pinned(table[id]):
        combat.charge(table, id, may_be_shot=True)


def scout(table: Table, use: triggers.Use) -> None:
    if table.is_on(use.id):
        move(table, use.id, 1, may_assault=False)


def crouch(table: Table, id: str, shifts: bool = False) -> None:
    """Crouches, first moving within the cube if it `shifts`."""
    if shifts:
        moves.follow(table, id, moves.ask_path(table, id, 0))
    table.mark(id, constants.CROUCHED)
    table.say(f"{id} crouches.")
    carrying.pick_up(table, id, [table[id].at])
