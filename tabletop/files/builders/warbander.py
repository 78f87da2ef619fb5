"""Reads the JSON that Warbander saves. It names weapons, but gives no figures for them."""

from collections.abc import Iterator
from typing import Any

from ...scene import SceneError, reading
from ...scene import parsers as read
from ...scene.roster import MOST_MEMBERS
from ..json_files import field_of, parse_json
from ..rosters.member_format import MOST_CARRIED, read_cost
from .dialects import Dialect, dialects
from .listing import Item, Listing, Soldier
from .spellings import key_of, keyword_for, one_line, take_stats

SUFFIXES = (".json",)
_SLOTS = {"primary": "weapon", "secondary": "weapon", "melee": "weapon", "grenades": "grenade", "relics": "relic"}


def read_warbander(raw: bytes) -> Listing:
    content = parse_json(raw)
    written = _text(content, "format").lower()
    dialect = next(
        (each for each in dialects() if each.warbander_format and written.startswith(each.warbander_format)), None
    )
    if dialect is None:
        raise SceneError("it is not a roster from Warbander. From BattleScribe or New Recruit, save one as .ros")
    listing = Listing(_text(content, "team_name"), dialect.rules, field_of(content, "uc_limit", read_cost, None))
    for number, entry in enumerate(field_of(content, "roster", read.list_of(read.anything, MOST_MEMBERS)), 1):
        with reading(f"model number {number}"):
            listing.soldiers.append(_soldier(entry, _text(content, "faction"), dialect))
    if path := _text(content, "path_mode"):
        listing.extras.append(Item(path, "Path"))
    return listing


def _soldier(entry: object, faction: str, dialect: Dialect) -> Soldier:
    base, chosen = field_of(entry, "base", read.anything), field_of(entry, "selections", read.anything, {})
    profile, size = field_of(base, "name", _line), _text(entry, "baseSize").removesuffix("mm")
    soldier = Soldier(_text(entry, "customName") or profile, profile, faction, base=f"{size}mm" if size else None)
    soldier.cost, soldier.notes = field_of(base, "cost", read_cost, None), _text(entry, "notes")
    take_stats(soldier, {ours: _text(base, its) for its, ours in dialect.stats.items()})
    tags = *_listed(base, "tags", _line), _text(base, "role")
    soldier.keywords += [keyword_for(each) for each in tags if key_of(each) not in ("", "soldier")]
    for item in _items(entry, chosen):
        (soldier.weapons if item.kind in ("weapon", "grenade") else soldier.gear).append(item)
    psychic = field_of(chosen, "psychic", read.anything, {})
    if school := _text(psychic, "school"):
        soldier.gear.append(Item(school, "school", 0))
    if numbers := [each for each in _listed(psychic, "abilities", _line) if each]:
        soldier.doubts.append(f"its psychic abilities are given only by number ({', '.join(numbers)}), so it has all")
    return soldier


def _items(entry: object, chosen: object) -> Iterator[Item]:
    """What was bought for the model, from either of the two ways in which that has been saved."""
    for holder, key, kind in (*((chosen, *slot) for slot in _SLOTS.items()), (entry, "equipment", "relic")):
        for item in filter(None, _listed(holder, key, read.anything)):
            with reading(key):
                name, cost = field_of(item, "name", _line), field_of(item, "cost", read_cost, None)
                own_kind, faction = _text(item, "kind").lower(), _text(item, "source_faction")
                yield Item(name, own_kind or kind, cost, prose=_text(item, "rules"), faction=faction)
    yield from (Item(name, "skill") for name in _listed(chosen, "alpha_skills", _line))


def _listed(table: object, key: str, parse: read.Parser[Any]) -> tuple[Any, ...]:
    found: tuple[Any, ...] = field_of(table, key, read.list_of(parse, MOST_CARRIED), ())
    return found


def _text(table: object, key: str) -> str:
    return str(field_of(table, key, _line, ""))


def _line(value: object) -> str:
    return one_line(str(value) if type(value) in (int, float) else read.text(value))
