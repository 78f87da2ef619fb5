"""Using items. The functions that take a `Use` are named by the table of rules."""

from collections.abc import Iterator

from ...geometry import Vec
from ...rules.named.holdings import Held
from ...rules.places import cube_at, cube_holding, cube_place
from ...rules.sight import sighting_of
from ...rules.targets import target_named
from ...rules.turns import Actions, Choice, Offer, Question, Table, triggers
from ...rules.turns.reinforcements import put_near
from ...rules.turns.triggers import Use
from ...scene import Cube, Model, Piece
from ...scene.keywords import keyword_for
from ...scene.named_rule import ACTION
from ...scene.shapes import Box
from . import carrying, combat, constants, gear, moving
from .cubes import cubes_apart
from .keywords import TRANSLOCATOR

BARRIER_SHIELDS = 2


def _effects_of(table: Table, id: str, name: str) -> list[Held] | None:
    """What using an item of that name does. Empty for one that no rule describes, and None if it is not used so."""
    if not any(keyword_for(name) in rule.keywords for rule in gear.item_rules(table.scene)):
        return []
    groups = triggers.rules_on(table, id).waiting(ACTION)
    return next(
        (it for it in groups if it[0].rule.kind == gear.ITEM and keyword_for(name) in it[0].rule.keywords), None
    )


def item_offers(table: Table, model: Model) -> Iterator[Offer]:
    held = {keyword_for(each.name): each for each in gear.carried_by(table.scene, model, gear.ITEM) if each.name}
    for item in held.values():
        if _effects_of(table, model.id, item.name) is not None:
            yield Offer("use-item", f"Use {item.name.lower()}", model.id, details={"item": item.id}, is_scarce=True)
    if constants.GRAPPLE in model.status:
        yield Offer("grapple", "Grapple", model.id, "path")
        if _within_grappling(table, model):
            yield Offer("grapple-something", "Grapple something over", model.id)
    if table.recall(TRANSLOCATOR):
        yield Offer("translocate", "Translocate back", model.id)
    if carrying.held_by(table, model):
        yield Offer("drop", "Drop something", model.id)


def _use_item(table: Table, id: str, item: str) -> None:
    name = next(each.name for each in table.scene.markers if each.id == item)
    effects = _effects_of(table, id, name) or []
    uses = [triggers.aim(table, triggers.rules_on(table, id), held) for held in effects]
    table.remove_markers([item])
    table.say(f"{id} uses: {name}." + ("" if effects else " Its effect is for the players to apply."))
    triggers.carry_out(table, uses)


def spend(table: Table, use: Use) -> None:
    carrying.spend(table, use.id, use.held.rule)


def drop_wall(table: Table, use: Use) -> None:
    raise_barrier(table, table[use.id].at)


def raise_barrier(table: Table, at: Vec, until_round: int | None = None) -> None:
    for _ in range(BARRIER_SHIELDS):
        table.add_marker(gear.BARRIER, at, until_round=until_round)


def ask_cube(table: Table, team: str, text: str, id: str | None = None) -> Cube:
    return cube_holding(
        table.scene.board, target_named(table.layout, table.ask(Question("place", team, text, model=id)))
    )


def _is_at_hand(table: Table, model: Model, cube: Cube) -> bool:
    """Whether the cube is the model's own, or one next to it that it sees."""
    apart = cubes_apart(cube, cube_at(table.scene.board, model.at))
    return apart == 0 or (apart == 1 and bool(sighting_of(table.layout, model, cube_place(table.scene, cube)).line))


def shroud(table: Table, use: Use) -> None:
    model, side = table[use.id], table.scene.board.cube_side
    cube = ask_cube(table, model.team, "Which cube is shrouded?", model.id)
    table.require(_is_at_hand(table, model, cube), "A shroud goes in this cube, or in the next if it is in sight.")
    piece = Piece("shroud", Box(side, side, side), cube_place(table.scene, cube).at, traits=("shroud",))
    table.add_piece(piece, until=f"round {table.game.round} ends")


def _grapple(table: Table, id: str) -> None:
    table.unmark(id, constants.GRAPPLE)
    moving.move(table, id, 1)


def _within_grappling(table: Table, model: Model) -> list[Choice]:
    things = carrying.loose(table, (gear.ITEM, gear.WEAPON))
    near = (each for each in things if _is_at_hand(table, model, cube_at(table.scene.board, each.at)))
    return [Choice(each.id, carrying.describe(table, each)) for each in near]


def _grapple_something(table: Table, id: str) -> None:
    taken = table.pick(table[id].team, f"What does {id} grapple?", _within_grappling(table, table[id]))
    table.unmark(id, constants.GRAPPLE)
    carrying.take(table, id, next(each for each in table.scene.markers if each.id == taken))


def set_translocator(table: Table, use: Use) -> None:
    table.add_marker("translocator", table[use.id].at)
    table.remember(TRANSLOCATOR, [table.scene.markers[-1].id])


def _translocate(table: Table, id: str) -> None:
    for beacon in (each for each in table.scene.markers if each.id in table.recall(TRANSLOCATOR)):
        put_near(table, id, beacon.at)
        table.say(f"{id} translocates back.")
    switch_off_translocator(table)
    combat.charge(table, id)


def switch_off_translocator(table: Table) -> None:
    table.remove_markers(table.recall(TRANSLOCATOR))
    table.remember(TRANSLOCATOR, ())


ITEM_ACTIONS: Actions = {
    "use-item": _use_item,
    "grapple": _grapple,
    "grapple-something": _grapple_something,
    "translocate": _translocate,
    "drop": carrying.part_with,
}
