"""Reads and writes roster files."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomlkit

from ...scene import SceneError, Schema, reading
from ...scene import parsers as read
from ...scene.names import comparable
from ...scene.parsers import Entry, given
from ...scene.roster import MOST_MEMBERS, Member, Roster, RosterSource
from ..format.rule import read_named_rules, rule_tables
from ..rule_files import rules_to_save, with_folder_rules
from ..safe_writing import write_whole
from ..scene_reader import FORMAT, check_format, read_rules
from ..text_files import read_as_written, read_text, text_and_line_end
from ..toml_editing import update_table, update_tables
from ..toml_reading import parse_toml
from .campaign_format import campaign_table, read_campaign
from .catalogue import faction_named
from .member_format import member_table, read_cost, read_member

_KEYS = ("format", "name", "rules", "faction", "limit", "notes", "campaign", "model", "rule")


def is_roster(path: Path) -> bool:
    """Whether a .toml file is a roster, whose models stand nowhere. False for one that cannot be read."""
    try:
        tables = {comparable(key): value for key, value in parse_toml(read_text(path))[0].items()}
    except SceneError:
        return False
    models = tables.get("model")
    listed = [each for each in (models if isinstance(models, list) else [models]) if isinstance(each, dict)]
    is_placed = any(comparable(key) in ("at", "team") for each in listed for key in each)
    is_table = is_placed or "terrain" in tables or "board" in tables
    return not is_table and (bool(listed) or "faction" in tables or "limit" in tables)


def read_roster(path: Path, schemas: Mapping[str, Schema]) -> Roster:
    with reading(str(path)):
        return parse_roster(read_as_written(path), read.name_from(path.stem), schemas)


def parse_roster(text: str, spare_name: str, schemas: Mapping[str, Schema]) -> Roster:
    text, line_end = text_and_line_end(text)
    tables, text = parse_toml(text)
    check_format(tables)
    if "terrain" in tables or "board" in tables:
        raise SceneError("it is a scene, not a roster")
    entry = Entry(tables, _KEYS)
    schema = read_rules(entry, schemas)
    with reading("faction"):
        faction = faction_named(schema, read.name(entry["faction"]) if "faction" in entry else None)
    members: list[Member] = []
    for number, table in enumerate(entry.optional("model", read.list_of(read.anything, MOST_MEMBERS), ()), 1):
        with reading(f"model number {number}"):
            members.append(read_member(table, schema, faction).named_apart_from(members))
    name, limit = entry.optional("name", read.name, spare_name), entry.optional("limit", read_cost, None)
    roster = Roster(name, schema, faction.name or None, limit, tuple(members), entry.optional("notes", read.text, ""))
    roster = replace(roster, named_rules=entry.optional("rule", lambda tables: read_named_rules(tables, schema), ()))
    roster = replace(roster, campaign=entry.optional("campaign", read_campaign, None))
    own = with_folder_rules(roster.named_rules, schema, schemas)
    return replace(roster, source=RosterSource(text, roster, line_end), named_rules=own)


def write_roster(roster: Roster, path: Path) -> None:
    """Saves it, with the comments of the file it came from. If that fails, any file already there is unchanged."""
    write_whole(path, roster_text(roster).encode())


def roster_text(roster: Roster) -> str:
    document, was = tomlkit.parse(roster.source.text if roster.source else ""), roster.source and roster.source.as_read
    update_table(document, _top(was) if was else {}, _top(roster))
    old, new = ([member_table(member) for member in each.members] if each else [] for each in (was, roster))
    update_tables(document, "model", old, new, "name")
    update_tables(document, "rule", _rule_tables(was) if was else [], _rule_tables(roster), "name")
    return tomlkit.dumps(document).replace("\n", roster.source.line_end if roster.source else "\n")


def _rule_tables(roster: Roster) -> list[dict[str, Any]]:
    return rule_tables(rules_to_save(roster.named_rules, (member.equipped for member in roster.members)))


def _top(roster: Roster) -> dict[str, Any]:
    limit = {} if roster.limit is None else {"limit": roster.limit}
    optional = given({"faction": roster.faction, "notes": roster.notes})
    optional |= given({"campaign": roster.campaign and campaign_table(roster.campaign)})
    return {"format": FORMAT, "name": roster.name, "rules": roster.rules, **limit, **optional}
