"""A roster's [[model]] or a faction's [[profile]], to and from a `Member`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from ...scene import Board, SceneError, Terrain, reading
from ...scene import parsers as read
from ...scene.names import comparable, pick
from ...scene.parsers import Entry, Parser, given
from ...scene.roster import Arm, Faction, Gear, Member, Price
from ...scene.schema import Schema, read_stats
from ..format.model import model_table, read_model, read_weapon, weapon_table
from .campaign_format import career_table, read_career

Named = TypeVar("Named", Member, Arm, Gear)
Item = TypeVar("Item", Arm, Gear)

MOST_ALIKE, MOST_CARRIED, DEAREST = 100, 100, 100_000
_FIGURE_KEYS = ("name", "base", "base_shape", "height", "body", "eye", "look", "keywords", "stats", "cost", "notes")
_KEYS = (*_FIGURE_KEYS, "profile", "count", "weapons", "gear", "free", "career")
_PRICE_KEYS = ("cost", "per")
_NOWHERE = {"id": "-", "team": "-", "at": [0, 0, 0]}  # what a model has and a member lacks


def named(name: str, among: Sequence[Named], what: str) -> Named:
    by_name = {each.name: each for each in reversed(among)}
    return by_name[pick(name, reversed(by_name), what)]


def read_member(table: object, schema: Schema, faction: Faction) -> Member:
    """Reads a member, whose own keys go over its `profile`'s. Weapons and gear are tables, or the faction's names."""
    entry = Entry(table, _KEYS)
    profile = entry.optional("profile", lambda name: named(read.name(name), faction.profiles, "profile"), None)
    figure = _figure_table(profile) if profile else {}
    figure |= {key: entry[key] for key in entry if key in _FIGURE_KEYS}
    if profile and "stats" in entry:
        figure["stats"] = dict(profile.figure.stats) | entry.required("stats", lambda stats: read_stats(stats, schema))
    figure["cost"] = entry.optional("cost", _cost_or_formula, figure.get("cost"))
    if "name" not in figure:
        raise SceneError("name is missing. Give it one, or a profile")
    placed = {key: value for key, value in figure.items() if value is not None} | _NOWHERE
    model = read_model(read.as_read(placed), Board(*schema.board), Terrain(), schema)
    inherited = profile or Member(model)
    free = entry.optional("free", read.list_of(read.name, MOST_CARRIED), inherited.free)

    def carried(listed: Sequence[Item], what: str, read_whole: Callable[[object, Schema], Item]) -> Parser[Any]:
        def read_one(value: object) -> Item:
            is_table = isinstance(value, dict)
            return read_whole(value, schema) if is_table else priced(named(read.name(value), listed, what), free)

        return read.list_of(read_one, MOST_CARRIED)

    arms = entry.optional("weapons", carried(faction.arms, "weapon", read_arm), inherited.arms)
    gear = entry.optional("gear", carried(faction.gear, "gear", read_gear), inherited.gear)
    count = entry.optional("count", _count, 1)
    career = entry.optional("career", lambda table: read_career(table, schema), None)
    return Member(model, arms, gear, count, free, profile.name if profile else None, inherited.allowance, career)


def priced(item: Item, free: Sequence[str]) -> Item:
    """The weapon or gear, at no cost if it is among the `free`."""
    return replace(item, price=Price()) if comparable(item.name) in map(comparable, free) else item


def _count(value: object) -> int:
    if not 1 <= read.count(value) <= MOST_ALIKE:
        raise SceneError(f"{value!r} is not from 1 to {MOST_ALIKE}")
    return read.count(value)


def read_cost(value: object) -> float:
    if not 0 <= read.number(value) <= DEAREST:
        raise SceneError(f"{value!r} is not from 0 to {DEAREST:,}")
    return read.number(value)


def _cost_or_formula(value: object) -> float | None:
    return None if isinstance(value, str) and comparable(value) == "formula" else read_cost(value)


def _numbers(schema: Schema) -> list[str]:
    return [stat for stat, kind in schema.stats.items() if kind in ("number", "length")]


def _read_price(entry: Entry, schema: Schema) -> Price:
    amount = entry.optional("cost", read_cost, 0)
    return Price(amount, entry.optional("per", read.one_of(_numbers(schema), "stat"), None))


def read_arm(table: object, schema: Schema) -> Arm:
    entry = Entry(table, ("name", *schema.weapon_keys, "traits", "notes", *_PRICE_KEYS))
    weapon = read_weapon({key: entry[key] for key in entry if key not in _PRICE_KEYS}, schema)
    with reading(repr(weapon.name)):
        return Arm(weapon, _read_price(entry, schema))


def read_gear(table: object, schema: Schema) -> Gear:
    def bonuses(stats: object) -> dict[str, float]:
        entry = Entry(stats, _numbers(schema))
        return {stat: entry.required(stat, read.number) for stat in entry}

    entry = Entry(table, ("name", "stats", "keywords", *_PRICE_KEYS))
    name = entry.required("name", read.name)
    with reading(repr(name)):
        keywords = entry.optional("keywords", read.list_of(read.word), ())
        return Gear(name, _read_price(entry, schema), entry.optional("stats", bonuses, {}), keywords)


def _figure_table(member: Member) -> dict[str, Any]:
    return {key: value for key, value in model_table(member.figure).items() if key in _FIGURE_KEYS}


def _price_table(price: Price) -> dict[str, Any]:
    return given({"cost": price.amount, "per": price.per})


def member_table(member: Member) -> dict[str, Any]:
    """The member's [[model]] table, in full, so that no later change to the bundled figures alters a saved roster."""
    gear = [
        {"name": each.name} | _price_table(each.price) | given({"stats": dict(each.stats), "keywords": each.keywords})
        for each in member.gear
    ]
    arms = [weapon_table(arm.weapon) | _price_table(arm.price) for arm in member.arms]
    lists = {"keywords": member.figure.keywords, "weapons": arms, "gear": gear, "free": member.free}
    # What is left out would be taken from the profile.
    emptied = {"cost": "formula", **lists} if member.profile else given(lists)
    first = {"name": member.name} | given({"profile": member.profile, "count": member.count > 1 and member.count})
    return first | emptied | _figure_table(member) | given({"career": member.career and career_table(member.career)})
