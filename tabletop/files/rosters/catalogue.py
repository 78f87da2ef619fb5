"""Each game's factions, with their profiles, weapons and gear, from assets/forces."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from ... import bundled
from ...scene import Faction, Member, Model, Schema, reading
from ...scene import parsers as read
from ...scene.names import pick
from ...scene.parsers import Entry, Parser
from ...scene.roster import Allowance, Gear, Price, Slot
from ...scene.schema import read_stats
from ..rule_files import bundled_rules
from ..text_files import read_text
from ..toml_reading import parse_toml
from .member_format import priced, read_arm, read_gear, read_member

# What every faction of a game may buy, and a force of no faction too.
_ARMOURY = "armoury.toml"


@cache
def factions_of(schema: Schema) -> tuple[Faction, ...]:
    files = sorted((bundled.ASSETS / "forces" / schema.name).glob("*.toml"))
    return tuple(_faction_in(file, schema) for file in files if file.name != _ARMOURY)


@cache
def _faction_in(file: Path, schema: Schema) -> Faction:
    return _read(file, schema, _armoury(schema))


@cache
def _armoury(schema: Schema) -> Faction:
    file = bundled.ASSETS / "forces" / schema.name / _ARMOURY
    return _read(file, schema, Faction("")) if file.exists() else Faction("")


def faction_named(schema: Schema, name: str | None) -> Faction:
    """That faction or, for None, the whole book as one: its armoury first, and then every faction's lists."""
    factions = {faction.name: faction for faction in factions_of(schema)}
    if name is not None:
        return factions[pick(name, factions, "faction")]
    every = (_armoury(schema), *factions.values())
    return Faction(
        "",
        tuple(profile for each in every for profile in each.profiles),
        tuple({arm.name: arm for each in reversed(every) for arm in each.arms}.values()),
        tuple({gear.name: gear for each in reversed(every) for gear in each.gear}.values()),
    )


def recruit(schema: Schema, faction: str, profile: str, *weapons: str) -> Model:
    """A model of that profile, with these weapons in place of its own if any are named."""
    keys = {"profile": profile} | ({"weapons": [*weapons]} if weapons else {})
    return read_member(keys, schema, faction_named(schema, faction)).equipped


def _read(file: Path, schema: Schema, common: Faction) -> Faction:
    with reading(str(file)):
        entry = Entry(
            parse_toml(read_text(file))[0], ("name", "sample", "notes", "weapons", "gear", "kept", "borrows", "profile")
        )
        arms = entry.optional("weapons", read.list_of(lambda table: read_arm(table, schema)), ())
        gear = entry.optional("gear", read.list_of(lambda table: _with_its_rule(read_gear(table, schema), schema)), ())
        own = {each.name for each in arms} | {each.name for each in gear}
        faction = Faction(
            name=entry.required("name", read.name),
            arms=(*arms, *(each for each in common.arms if each.name not in own)),
            gear=(*gear, *(each for each in common.gear if each.name not in own)),
            is_sample=entry.optional("sample", read.flag, False),
            notes=entry.optional("notes", read.text, ""),
            kept=entry.optional("kept", read.table_of(read.list_of(read.word)), {}),
        )
        faction = entry.optional("borrows", lambda table: _with_borrowed(faction, table, file, schema), faction)
        profiles = entry.optional("profile", read.list_of(lambda table: _read_profile(table, schema, faction)), ())
        return replace(faction, profiles=tuple(map(_with_gear_included, profiles)))


def _with_its_rule(gear: Gear, schema: Schema) -> Gear:
    """The gear with the stats and the keyword of the named rule that has its name, unless it gives its own."""
    rule = next((each for each in bundled_rules(schema) if each.name == gear.name), None)
    if rule is None or gear.stats or gear.keywords:
        return gear
    return replace(gear, stats=rule.profile, keywords=rule.keywords[:1] if rule.effects or not rule.profile else ())


def _with_borrowed(faction: Faction, table: object, file: Path, schema: Schema) -> Faction:
    """The faction with the weapons, and perhaps the gear, that it may take from the lists of others."""
    entry = Entry(table, ("from", "gear", "least_cost"))
    lenders = [_faction_in(file.with_stem(name), schema) for name in entry.required("from", read.list_of(read.name))]
    least, own = entry.optional("least_cost", read.count, 0), {each.name for each in faction.arms}
    own |= {each.name for each in faction.gear}
    arms = {arm.name: arm for each in reversed(lenders) for arm in each.arms if arm.name not in own}
    gear = {it.name: it for each in reversed(lenders) for it in each.gear if it.name not in own and "gear" in entry}
    dearer = (replace(arm, price=Price(max(arm.price.amount, least))) for arm in arms.values())
    return replace(
        faction, arms=(*faction.arms, *dearer), gear=(*faction.gear, *gear.values()), borrowed=frozenset((*arms, *gear))
    )


def _read_profile(table: dict[str, Any], schema: Schema, faction: Faction) -> Member:
    limits = Entry({key: table.pop(key) for key in ("slots", "most") if key in table}, ("slots", "most"))
    profile = read_member(table, schema, faction)
    slots = limits.optional("slots", read.list_of(_read_slot), ())
    most = limits.optional("most", lambda stats: read_stats(stats, schema), {})
    return replace(profile, allowance=Allowance(profile.figure.stats, slots, most))


def _read_slot(table: object) -> Slot:
    parsers: dict[str, Parser[Any]] = {
        "of": read.list_of(read.name),
        "count": read.count,
        "free": read.flag,
        "named": read.name,
    }
    return Slot(**Entry(table, parsers).parsed(parsers))


def _with_gear_included(profile: Member) -> Member:
    """The profile with all that it lists made free, since its own cost pays for that."""
    listed = [*(arm.name for arm in profile.arms), *(each.name for each in profile.gear)]
    free = tuple(dict.fromkeys([*listed, *profile.free]))
    arms, gear = tuple(priced(each, free) for each in profile.arms), tuple(priced(each, free) for each in profile.gear)
    return replace(profile, arms=arms, gear=gear, free=free, profile=profile.name)
