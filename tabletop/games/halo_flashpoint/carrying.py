"""Picking up, dropping and using up items, weapons and scenario objects."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from ...files.rosters.catalogue import faction_named
from ...geometry import Vec
from ...rules.places import cube_at
from ...rules.profiles import is_melee
from ...rules.turns import Choice, Table, triggers
from ...rules.turns.combat import uses_of
from ...scene import Marker, Model, Scene, Weapon, cube_name
from ...scene.named_rule import NamedRule
from . import constants, gear
from .named_rules import NAMED

# For each kind of marker: what players call one, the figure that says how many a model carries, and its usual value.
_LOADS = {
    gear.ITEM: ("an item", "items", 2),
    gear.WEAPON: ("a weapon", "pick-ups", 1),
    gear.OBJECT: ("a scenario object", "objects", 1),
}


def weapon_pile(scene: Scene) -> dict[str, Weapon]:
    """The weapons that can drop, by name: the players' own rules of the kind "weapon-drop", or else our samples."""
    own = [rule.attack for rule in NAMED.index_for(scene).by_kind.get(gear.DROP_POINT, ()) if rule.attack]
    samples = (arm.weapon for arm in faction_named(constants.SCHEMA, None).arms if not is_melee(arm.weapon))
    return {weapon.name: weapon for weapon in own or samples}


def loose(table: Table, kinds: Collection[str]) -> list[Marker]:
    return [each for each in table.scene.markers if each.kind in kinds and not each.carried_by]


def held_by(table: Table, model: Model) -> list[Marker]:
    return [each for kind in _LOADS for each in gear.carried_by(table.scene, model, kind)]


def describe(table: Table, marker: Marker) -> str:
    """What it is and where it lies. An item's name stays secret until it is turned over."""
    title = "Face-down item" if marker.face_down else marker.name or marker.kind.capitalize()
    return f"{title} in {cube_name(cube_at(table.scene.board, marker.at))}"


def pick_up(table: Table, id: str, spots: Iterable[Vec]) -> None:
    """Lets the model pick up one thing of each kind, from any cube on its way that has no enemy in it."""
    board, model = table.scene.board, table[id]
    cubes = {cube_at(board, at) for at in spots} - {cube_at(board, each.at) for each in table.scene.enemies_of(model)}
    for kind, (what, *_) in _LOADS.items():
        found = {each.id: each for each in loose(table, [kind]) if cube_at(board, each.at) in cubes}
        choices = [Choice(each.id, describe(table, each)) for each in found.values()]
        if (taken := table.pick(model.team, f"Does {id} pick up {what}?", [*choices, "none"])) in found:
            take(table, id, found[taken])


def take(table: Table, id: str, marker: Marker) -> None:
    """Gives the model the marker. If that is one too many, it parts with one."""
    table.change_marker(marker.id, carried_by=id, face_down=False)
    table.say(f"{id} picks up: {marker.name or marker.id}.")
    if marker.kind == gear.WEAPON:
        # A token of the players' own, with no card, asks for its figures when it is fired.
        weapon = weapon_pile(table.scene).get(marker.name) or Weapon(marker.name or marker.id)
        table.change(id, weapons=(*table[id].weapons, weapon))
    _, figure, usual = _LOADS[marker.kind]
    if len(held := gear.carried_by(table.scene, table[id], marker.kind)) > triggers.rules_on(table, id).count(
        figure, usual
    ):
        part_with(table, id, held)


def part_with(table: Table, id: str, among: list[Marker] | None = None) -> None:
    """Asks what the model drops. An item may be destroyed instead."""
    model = table[id]
    by_name = {each.name or each.id: each for each in among or held_by(table, model)}
    name = table.pick(model.team, f"Which does {id} part with?", by_name)
    marker = by_name[name]
    _unhand(table, id, marker)
    if (
        marker.kind == gear.ITEM
        and table.pick(model.team, f"What becomes of: {name}?", ("dropped", "destroyed")) != "dropped"
    ):
        table.remove_markers([marker.id])
        table.say(f"{id} destroys: {name}.")
    else:
        table.change_marker(marker.id, carried_by=None, at=model.at)
        table.say(f"{id} drops: {name}.")


def _unhand(table: Table, id: str, marker: Marker) -> None:
    """Takes a weapon token's weapon off the model's profile."""
    weapons = list(table[id].weapons)
    places = [place for place, each in enumerate(weapons) if each.name == (marker.name or marker.id)]
    if marker.kind == gear.WEAPON and places:
        del weapons[places[-1]]
        table.change(id, weapons=tuple(weapons))


def lose_weapon(table: Table, id: str, token: Marker, assaulter: str | None) -> None:
    """Settles a weapon that a model had picked up when it was killed."""
    _unhand(table, id, token)
    if assaulter is None:
        points = (each for each in loose(table, [gear.RESPAWN]) if each.team in (None, table[id].team))
        table.change_marker(token.id, at=next(points, table[id]).at)
    elif table.is_on(assaulter) and table.confirm(table[assaulter].team, f"Does {assaulter} take: {token.name}?"):
        take(table, assaulter, replace(token, carried_by=None))


def use_weapon(table: Table, id: str, weapon: Weapon) -> None:
    """Counts a shot with a weapon that has few. An item, or a picked-up weapon that is empty, goes back to its pile."""
    if item := gear.carried(table.scene, table[id], weapon.name):
        table.remove_markers([item.id])
    elif uses := NAMED.on(table.referee, table[id], weapon=weapon).count("uses"):
        table.count(id, uses_of(weapon))
        token = gear.carried(table.scene, table[id], weapon.name, gear.WEAPON)
        if token and table[id].counters[uses_of(weapon)] >= uses:
            _unhand(table, id, token)
            table.remove_markers([token.id])
            table.use_up(id, uses_of(weapon), uses)


def spend(table: Table, id: str, rule: NamedRule) -> None:
    """Returns the model's item of that rule to the pile."""
    if rule.keywords and (item := gear.carried(table.scene, table[id], rule.keywords[0])):
        table.remove_markers([item.id])
