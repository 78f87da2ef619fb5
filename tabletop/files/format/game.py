"""The [game] table and its [[game.log]], to and from a `GameState` and `LogEntry`s."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, cast

import numpy as np

from ...scene import Board, Marker, Piece, SceneError, Terrain, reading
from ...scene import parsers as read
from ...scene.game import Change, GameState, LogEntry
from ...scene.parsers import Entry, Parser, given
from ...scene.positions import position
from ...scene.schema import Schema, read_stats
from ...scene.shapes import Shape, is_unread
from ..kit import kit_piece
from .marker import marker_table, read_marker
from .model import read_counters, read_off_table, read_weapon, weapon_table
from .terrain import UnbuiltPiece, build_all, piece_table, read_draft

LONGEST_LOG = 20_000

_NAMES = read.list_of(read.name)
_STATE: Mapping[str, Parser[Any]] = {
    "seed": read.count,
    "teams": _NAMES,
    "dice_thrown": read.count,
    "real_dice": read.flag,
    "round": read.count,
    "phase": read.text,
    "turn": read.text,
    "active": _NAMES,
    "over": read.flag,
    "winners": _NAMES,
    "counters": read_counters,
    "team_counters": read.table_of(read_counters),
    "lists": read.table_of(_NAMES),
}
# The file's keys that differ from their fields' names.
_FIELDS = {"over": "is_over", "open": "is_open"}
_KEYS = {field: key for key, field in _FIELDS.items()}


def _or_none(parse: Parser[Any]) -> Parser[Any]:
    """A parser that also reads false as None, since TOML has no null."""
    return lambda value: None if value is False else parse(value)


def _changeable(schema: Schema) -> Mapping[str, Parser[Any]]:
    """What an action can change about a model, a marker, a zone or a piece."""
    return {
        **{"at": position, "turn": read.angle, "status": read.list_of(read.word), "wounds": read.count},
        **{"counters": read_counters, "off_table": _or_none(read_off_table), "cost": _or_none(read.number)},
        **{"stats": lambda stats: read_stats(stats, schema), "face_down": read.flag},
        **{"carried_by": _or_none(read.name), "open": read.flag, "breached_for": _NAMES},
        **{"team": _or_none(read.name), "keywords": read.list_of(read.word), "outline": read.polygon},
        "weapons": read.list_of(lambda weapon: read_weapon(weapon, schema)),
    }


def read_game(table: object, board: Board, schema: Schema, folder: Path) -> tuple[GameState, tuple[LogEntry, ...]]:
    entry = Entry(table, (*_STATE, "log"))
    fields: dict[str, Any] = {"seed": entry.required("seed", read.count), "teams": entry.required("teams", _NAMES)}
    changeable, no_terrain, kit = _changeable(schema), Terrain(), cache(kit_piece)
    log: list[LogEntry] = []
    drafts: list[UnbuiltPiece] = []

    def unbuilt_piece(table: object, id: str) -> Piece:
        draft = read_draft(table, id, folder, kit=kit)
        if is_unread(draft.design) and not os.path.isfile(draft.design.file):  # noqa: PTH113 - Path's raises on long names
            # Only undo needs it. It stays unread, to be saved as it was.
            return replace(draft.piece, shape=cast(Shape, draft.design))
        drafts.append(draft)
        return draft.piece

    def read_change(table: object) -> Change:
        entry = Entry(table, ("id", "index", "marker", "terrain", *changeable))
        id = entry.required("id", read.name)
        marker = entry.optional("marker", lambda marker: read_marker(marker, id, board, no_terrain), None)
        piece = entry.optional("terrain", lambda piece: unbuilt_piece(piece, id), None)
        if marker and piece:
            raise SceneError("it has both marker and terrain. A change removes one thing")
        if (marker or piece) and "index" not in entry:
            raise SceneError("index is missing")
        return Change(id, entry.optional("index", read.count, None), _fields(entry, changeable), marker or piece)

    for number, each in enumerate(entry.optional("log", read.list_of(read.anything, LONGEST_LOG), ()), 1):
        with reading(f"log entry {number}"):
            log.append(_read_entry(each, read_change))
    with reading("log"):
        pieces = iter(build_all(drafts))
    return GameState(**_fields(entry, _STATE) | fields), tuple(_with_built(action, pieces) for action in log)


def _with_built(action: LogEntry, pieces: Iterator[Piece]) -> LogEntry:
    def built(change: Change) -> Change:
        is_due = isinstance(change.removed, Piece) and not change.lost_file
        return replace(change, removed=next(pieces)) if is_due else change

    return replace(action, changes=tuple(map(built, action.changes)))


def _fields(entry: Entry, parsers: Mapping[str, Parser[Any]]) -> dict[str, Any]:
    return {_FIELDS.get(key, key): value for key, value in entry.parsed(parsers).items()}


def _read_entry(table: object, read_change: Callable[[object], Change]) -> LogEntry:
    entry = Entry(table, ("round", "team", "action", "lines", "forced", "was", "changes", "options", "unfinished"))
    return LogEntry(
        round=entry.optional("round", read.count, 0),
        team=entry.optional("team", read.text, ""),
        action=entry.required("action", read.text),
        lines=entry.optional("lines", read.list_of(read.text), ()),
        forced=entry.optional("forced", read.flag, False),
        was=entry.optional("was", lambda was: _fields(Entry(was, _STATE), _STATE), {}),
        changes=entry.optional("changes", read.list_of(read_change), ()),
        options=entry.optional("options", read.list_of(read.table_of(_json_value)), ()),
        unfinished=entry.optional("unfinished", read.flag, False),
    )


def _json_value(value: object) -> Any:
    """The value, if JSON can hold it. What an option means is checked when it is played."""
    if isinstance(value, dict):
        return {key: _json_value(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_json_value(each) for each in value]
    return value if isinstance(value, str | int) else float(read.number(value))


def game_table(game: GameState, log: Sequence[LogEntry], folder: Path) -> dict[str, Any]:
    entries = [_entry_table(entry, folder) for entry in log]
    return _for_toml({"seed": game.seed} | given(_keyed(vars(game)) | {"log": entries}))


def _keyed(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {_KEYS.get(field, field): value for field, value in fields.items()}


def _entry_table(entry: LogEntry, folder: Path) -> dict[str, Any]:
    changes = [_change_table(change, folder) for change in entry.changes]
    return given(vars(entry) | {"was": _keyed(entry.was), "changes": changes}) | {"action": entry.action}


def _change_table(change: Change, folder: Path) -> dict[str, Any]:
    table: dict[str, Any] = (
        {"id": change.id} | ({} if change.index is None else {"index": change.index}) | _keyed(change.fields)
    )
    if "weapons" in table:
        table["weapons"] = [weapon_table(weapon) for weapon in change.fields["weapons"]]
    if isinstance(change.removed, Marker):
        return table | {"marker": marker_table(change.removed)}
    return table | ({"terrain": piece_table(change.removed, folder, for_others=True)} if change.removed else {})


def _for_toml(value: Any) -> Any:
    """The value with plain numbers, a dict for each mapping, and false for each None."""
    if isinstance(value, str | int | float | np.generic):
        return value.item() if isinstance(value, np.generic) else value
    if isinstance(value, list | tuple):
        return [_for_toml(each) for each in value]
    return False if value is None else {key: _for_toml(each) for key, each in value.items()}
