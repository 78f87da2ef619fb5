"""Reads a scene file."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from ..scene import Board, SceneError, Terrain, reading
from ..scene import parsers as read
from ..scene.names import comparable
from ..scene.parsers import Entry
from ..scene.references import check_ids, with_one_spelling_a_team
from ..scene.scene import MOST, WORST_ACCURACY, Scene, Source
from ..scene.schema import Schema, Setting, pick_game
from .format.board import read_board, read_zone
from .format.dispute import read_dispute
from .format.game import read_game
from .format.marker import read_marker
from .format.model import read_model
from .format.plan import read_plan
from .format.rule import read_named_rules
from .format.terrain import build_all, read_draft
from .kit import kit_piece
from .rule_files import with_folder_rules
from .text_files import read_as_written, text_and_line_end
from .toml_reading import parse_toml

Thing = TypeVar("Thing")

FORMAT = 1

_KEYS = (
    "format",
    "saved_by",
    "name",
    "rules",
    "scenario",
    "notes",
    "allies",
    "board",
    "house_rules",
    "rule",
    "dispute",
    "accuracy",
    "game",
    *MOST,
)


def read_scene(path: Path, schemas: Mapping[str, Schema]) -> Scene:
    """The scene in that file. `schemas` has every game that it may name."""
    with reading(str(path)):
        return parse_scene(read_as_written(path), path.resolve(), schemas)


def parse_scene(text: str, path: Path, schemas: Mapping[str, Schema], unpacked_to: Path | None = None) -> Scene:
    """The scene in the text. The files that it names are beside `path`, or where its bundle was `unpacked_to`."""
    folder = unpacked_to or path.parent
    text, line_end = text_and_line_end(text)
    tables, text = parse_toml(text)
    if not tables:
        raise SceneError('it is empty. A scene starts with a line such as rules = "' + next(iter(schemas)) + '"')
    check_format(tables)
    entry = Entry(tables, _KEYS)
    schema = read_rules(entry, schemas)
    board = entry.optional("board", lambda table: read_board(table, schema, folder), Board(*schema.board, schema.cube))
    tables_of = {kind: entry.optional(kind, read.list_of(read.anything, most), ()) for kind, most in MOST.items()}

    def each(kind: str, read_one: Callable[[object, str], Thing]) -> Iterator[Thing]:
        for number, table in enumerate(tables_of[kind], 1):
            keys = table.items() if isinstance(table, dict) else ()
            ids = [value for key, value in keys if comparable(key) == naming_key(kind)]
            with reading(f"{kind} {ids[0]!r:.60}" if ids else f"{kind} number {number}"):
                thing = read_one(table, f"{kind}-{number}")
            yield thing

    kit = cache(kit_piece)  # the user's own files are read afresh for each scene, but only once
    terrain = Terrain(build_all(each("terrain", lambda table, spare: read_draft(table, spare, folder, schema, kit))))
    models = tuple(each("model", lambda table, _: read_model(table, board, terrain, schema, folder)))
    game, log = entry.optional("game", lambda table: read_game(table, board, schema, folder), (None, ()))
    scene = Scene(
        name=entry.optional("name", read.name, read.name_from(path.stem)),
        rules=schema.name,
        own_rules=schema.name,
        board=board,
        terrain=terrain,
        zones=tuple(each("zone", read_zone)),
        markers=tuple(each("marker", lambda table, spare_id: read_marker(table, spare_id, board, terrain))),
        plans=tuple(each("plan", read_plan)),
        scenario=entry.optional("scenario", read.word, None),
        allies=entry.optional("allies", _read_allies, ()),
        house_rules=entry.optional("house_rules", lambda table: _read_house_rules(table, schemas), {}),
        notes=entry.optional("notes", read.text, ""),
        game=game,
        log=log,
        named_rules=entry.optional("rule", lambda tables: read_named_rules(tables, schema), ()),
        dispute=entry.optional("dispute", lambda table: read_dispute(table, schema.name), None),
        accuracy=entry.optional("accuracy", lambda value: read.size_up_to(value, WORST_ACCURACY), None),
    )
    scene = scene.with_everyone(models)
    check_ids(scene)
    scene = with_one_spelling_a_team(scene)
    source = Source(path, text, scene, unpacked_to, tuple(model.id for model in models), line_end)
    return replace(scene, source=source, named_rules=with_folder_rules(scene.named_rules, schema, schemas))


def read_rules(entry: Entry, schemas: Mapping[str, Schema]) -> Schema:
    if "rules" not in entry:
        raise SceneError(f"rules is missing. Choose from: {', '.join(schemas)}.")
    return schemas[entry.required("rules", lambda value: pick_game(read.text(value), schemas))]


def check_format(tables: dict[str, Any]) -> None:
    """Raises SceneError for a newer format. It comes first, since a newer file has keys that are unknown here."""
    for key, value in tables.items():
        if comparable(key) == "format":
            with reading("format"):
                if read.count(value) > FORMAT:
                    raise SceneError(f"this file has format {value}, and this version reads {FORMAT}: update tabletop")
                if read.count(value) < 1:
                    raise SceneError("formats start at 1")


def naming_key(kind: str) -> str:
    """The key that tells one [[table]] of this kind from another."""
    return "name" if kind in ("plan", "rule") else "id"


def _read_allies(value: object) -> tuple[tuple[str, ...], ...]:
    is_one_side = isinstance(value, list) and value and all(isinstance(team, str) for team in value)
    return read.list_of(read.list_of(read.name))([value] if is_one_side else value)


def _read_house_rules(table: object, schemas: Mapping[str, Schema]) -> dict[str, Setting]:
    """The settings of any game's house rules, since one table may be judged under several."""
    parsers = {rule.name: rule.read for schema in schemas.values() for rule in schema.house_rules}
    return Entry(table, parsers).parsed(parsers)
