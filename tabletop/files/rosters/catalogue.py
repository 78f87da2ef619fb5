"""Each game's factions, with their profiles, weapons and gear, from assets/forces."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from ... import bundled
from ...scene import Faction, Member, Schema, reading
from ...scene import parsers as read
from ...scene.names import pick
from ...scene.parsers import Entry
from ..text_files import read_text
from ..toml_reading import parse_toml
from .member_format import priced, read_arm, read_gear, read_member

# What every faction of a game may buy, and a force of no faction too.
_ARMOURY = "armoury.toml"


@cache
def factions_of(schema: Schema) -> tuple[Faction, ...]:
    files = sorted((bundled.ASSETS / "forces" / schema.name).glob("*.toml"))
    return tuple(_read(file, schema, _armoury(schema)) for file in files if file.name != _ARMOURY)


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


def _read(file: Path, schema: Schema, common: Faction) -> Faction:
    with reading(str(file)):
        entry = Entry(parse_toml(read_text(file))[0], ("name", "sample", "notes", "weapons", "gear", "profile"))
        arms = entry.optional("weapons", read.list_of(lambda table: read_arm(table, schema)), ())
        gear = entry.optional("gear", read.list_of(lambda table: read_gear(table, schema)), ())
        own = {each.name for each in arms} | {each.name for each in gear}
        faction = Faction(
            name=entry.required("name", read.name),
            arms=(*arms, *(each for each in common.arms if each.name not in own)),
            gear=(*gear, *(each for each in common.gear if each.name not in own)),
            is_sample=entry.optional("sample", read.flag, False),
            notes=entry.optional("notes", read.text, ""),
        )
        profiles = entry.optional("profile", read.list_of(lambda table: read_member(table, schema, faction)), ())
        return replace(faction, profiles=tuple(map(_with_gear_included, profiles)))


def _with_gear_included(profile: Member) -> Member:
    """The profile with all that it lists made free, since its own cost pays for that."""
    listed = [*(arm.name for arm in profile.arms), *(each.name for each in profile.gear)]
    free = tuple(dict.fromkeys([*listed, *profile.free]))
    arms, gear = tuple(priced(each, free) for each in profile.arms), tuple(priced(each, free) for each in profile.gear)
    return replace(profile, arms=arms, gear=gear, free=free, profile=profile.name)
