"""Edits of a roster. A member is given by its place in the list, from 0."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from ...scene import SceneError, Schema, reading
from ...scene import parsers as read
from ...scene.names import comparable
from ...scene.parsers import as_read
from ...scene.roster import MOST_MEMBERS, Faction, Member, Roster
from .catalogue import faction_named
from .member_format import member_table, read_cost, read_member

Table = Mapping[str, Any]


def new_roster(schema: Schema, faction: str | None = None, limit: float | None = None) -> Roster:
    return Roster("New force", schema, faction_named(schema, faction).name or None, limit)


def on_offer(roster: Roster) -> Faction:
    """The profiles, weapons and gear to pick from."""
    return faction_named(roster.schema, roster.faction)


def with_details(roster: Roster, name: str, limit: object, notes: str) -> Roster:
    with reading("roster"):
        return replace(roster, name=read.name(name), limit=None if limit is None else read_cost(limit), notes=notes)


def with_faction(roster: Roster, faction: str | None) -> Roster:
    """The roster under another faction. Models whose profiles it lacks stay, with their own figures."""
    offer = faction_named(roster.schema, faction)
    known = {profile.name for profile in offer.profiles}
    members = tuple(
        each if each.profile in known else replace(each, profile=None, allowance=None) for each in roster.members
    )
    return replace(roster, faction=offer.name or None, members=members)


def added(roster: Roster, profile: str | None = None, **keys: Any) -> Roster:
    """The roster with one more member: from a profile, from the keys of a [[model]] table, or from both."""
    if len(roster.members) >= MOST_MEMBERS:
        raise SceneError(f"a roster can hold no more than {MOST_MEMBERS} lines")
    return _put(roster, len(roster.members), ({"profile": profile} if profile else {"name": "Model"}) | keys)


def removed(roster: Roster, index: int) -> Roster:
    _member(roster, index)
    return replace(roster, members=roster.members[:index] + roster.members[index + 1 :])


def duplicated(roster: Roster, index: int) -> Roster:
    return added(roster, **member_table(replace(_member(roster, index), career=None)))


def changed(roster: Roster, index: int, **keys: Any) -> Roster:
    """The roster with these keys of that member's [[model]] table replaced."""
    return _put(roster, index, member_table(_member(roster, index)) | keys)


def with_stats(roster: Roster, index: int, stats: Table, formula: Callable[[Table], float | None]) -> Roster:
    """The roster with some of a member's stats changed. It then costs what the game's `formula` says, if anything."""
    old = _member(roster, index).figure.stats
    merged = {comparable(stat): value for stat, value in (*old.items(), *stats.items())}
    return changed(roster, index, stats=merged, **({} if formula(old) is None else {"cost": "formula"}))


def given_item(roster: Roster, index: int, kind: str, item: str | Table) -> Roster:
    """Adds to a member's "weapons" or "gear". The item is a name from those `on_offer`, or a table of figures."""
    held = member_table(_member(roster, index)).get(kind, [])
    return changed(roster, index, **{kind: [*held, item if isinstance(item, str) else dict(item)]})


def without_item(roster: Roster, index: int, kind: str, place: int) -> Roster:
    held = member_table(_member(roster, index)).get(kind, [])
    return changed(roster, index, **{kind: [each for number, each in enumerate(held) if number != place]})


def _member(roster: Roster, index: int) -> Member:
    if not 0 <= index < len(roster.members):
        raise SceneError(f"{roster.name} has no model number {index + 1}")
    return roster.members[index]


def _put(roster: Roster, index: int, table: dict[str, Any]) -> Roster:
    before, after = roster.members[:index], roster.members[index + 1 :]
    with reading(f"model number {index + 1}"):
        member = read_member(as_read(table), roster.schema, on_offer(roster))
    return replace(roster, members=(*before, member.named_apart_from((*before, *after)), *after))
