"""Eggs and swarms: soldiers that are made during a battle."""

from collections.abc import Iterator

from ...files.rosters.catalogue import recruit
from ...rules.profiles import longest_weapon
from ...rules.sight import sighting_of
from ...rules.targets import point_place
from ...rules.turns import Offer, Table, moves
from ...rules.turns.reinforcements import enlist, put_near
from ...rules.turns.triggers import Use, rules_on
from ...scene import Marker, Model
from . import constants
from .orders import ORDERS

EGG, DESTROY_EGG = "egg", "destroy-an-egg"
HATCHES_ON, SWARM_INCHES = 4, 6.0


def lay_egg(table: Table, use: Use) -> None:
    assert use.place is not None
    table.add_marker(EGG, use.place.at, team=table[use.id].team)


def infest(table: Table, use: Use) -> None:
    """Leaves an egg where the victim fell."""
    assert use.other is not None
    table.add_marker(EGG, use.other.model.at, team=table[use.id].team)
    table.say(f"{use.other.model.id} becomes an egg.")


def _eggs(table: Table) -> list[Marker]:
    return [each for each in table.scene.markers if each.kind == EGG and each.team in table.game.teams]


def hatch_eggs(table: Table) -> None:
    for egg in _eggs(table):
        table.remove_markers([egg.id])
        if table.die(f"hatching of {egg.id}", 6) >= HATCHES_ON:
            id = enlist(table, recruit(constants.SCHEMA, "The Hive", "Drone Y", "Needle Gun"), egg.team or "")
            put_near(table, id, egg.at)
            table.say(f"{id} hatches.")
        else:
            table.say(f"{egg.id} is sterile.")


def egg_offers(table: Table, model: Model) -> Iterator[Offer]:
    for egg in _eggs(table):
        if table.scene.are_rivals(model.team, egg.team or "") and can_strike(table, model, egg):
            yield Offer(DESTROY_EGG, f"Destroy {egg.id}", model.id, details={"egg": egg.id})


def can_strike(table: Table, model: Model, marker: Marker) -> bool:
    """Whether the soldier sees the marker, and has the range to shoot it or the move to assault it."""
    on, place, gun = rules_on(table, model.id), point_place(table.layout, marker.at), longest_weapon(table.scene, model)
    run = (on.stat("move") or 0) * (1 + (table.game.phase == ORDERS))
    reach = max(run, gun.figures["range"] if gun and not on.has("cannot-shoot") else 0)
    return table.are_within(model, place, reach) and sighting_of(table.layout, model, place).line is not None


def destroy_egg(table: Table, id: str, egg: str) -> None:
    table.remove_markers([egg])
    table.say(f"{id} destroys {egg}.")


def release_swarm(table: Table, use: Use) -> None:
    mother = table[use.id]
    id = enlist(table, recruit(constants.SCHEMA, "The Ancient Machine", "Razor Bot Swarm"), mother.team)
    spot = moves.ask_spot_near(table, id, mother, SWARM_INCHES, f"Where is {id} released?")
    moves.require_distance(table, id, spot, constants.ASSAULT)
    table.put(id, spot)
