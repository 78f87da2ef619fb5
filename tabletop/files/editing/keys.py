"""Edits a thing or the board by the keys of its table, through the very reader that reads files."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...scene import Marker, Model, Piece, Scene, Schema, Thing, Zone, reading
from ...scene import parsers as read
from ...scene.editing.things import put
from ...scene.names import comparable
from ...scene.parsers import as_read
from ...scene.references import with_references_to
from ..format.board import board_table, read_board, read_zone, zone_table
from ..format.marker import marker_table, read_marker
from ..format.model import model_table, read_model
from ..format.terrain import piece_table, read_piece
from ..paths import absolute
from ..toml_editing import table_text
from ..toml_reading import parse_toml

Table = Mapping[str, Any]


def new_table(schema: Schema, name: str = "New table", size: tuple[float, float] | None = None) -> Scene:
    with reading("board"):
        board = read_board({"size": as_read(size)} if size else {}, schema, Path())
    return Scene(read.name(name), schema.name, schema.name, board)


def folder_of(scene: Scene) -> Path:
    """The folder that the paths in these tables are relative to."""
    return scene.source.path.parent if scene.source else absolute(".")


def table_of(scene: Scene, id: str) -> dict[str, Any]:
    """The thing's table as a file would hold it: only text, numbers, lists and tables."""
    thing, folder = scene.thing(id), folder_of(scene)
    if isinstance(thing, Zone | Marker):
        return as_read(zone_table(thing) if isinstance(thing, Zone) else marker_table(thing))
    return as_read(piece_table(thing, folder) if isinstance(thing, Piece) else model_table(thing, folder))


def with_table(scene: Scene, id: str, table: Table, schema: Schema) -> Scene:
    """Replaces the thing with the one in the table, which may rename it. `schema` is for the scene's `own_rules`."""
    readers: dict[type, Callable[[object], Thing]] = {
        Piece: lambda table: read_piece(table, id, folder_of(scene), schema),
        Zone: lambda table: read_zone(table, id),
        Marker: lambda table: read_marker(table, id, scene.board, scene.terrain),
        Model: lambda table: read_model(table, scene.board, scene.terrain, schema, folder_of(scene)),
    }
    read_thing = readers[type(scene.thing(id))]
    with reading(repr(id)):
        new = read_thing(as_read(dict(table)))
        if isinstance(new, Piece) and not new.has("portal"):
            scene = with_references_to(scene, {id: None})
        return put(scene if new.id == id else with_references_to(scene, {id: new.id}), new, instead_of=id)


def with_keys(scene: Scene, id: str, schema: Schema, /, **changes: Any) -> Scene:
    """Changes some keys and keeps the rest. None takes a key out."""
    return with_table(scene, id, _changed(table_of(scene, id), changes), schema)


def text_of(scene: Scene, id: str) -> str:
    return table_text(table_of(scene, id))


def with_text(scene: Scene, id: str, text: str, schema: Schema) -> Scene:
    with reading(repr(id)):
        table = parse_toml(text)[0]
    return with_table(scene, id, table, schema)


def with_board(scene: Scene, schema: Schema, /, **changes: Any) -> Scene:
    """Changes some keys of [board]. Everything stays where it is."""
    with reading("board"):
        table = _changed(board_table(scene.board, folder_of(scene)), changes)
        return replace(scene, board=read_board(as_read(table), schema, folder_of(scene)))


def _changed(table: Table, changes: Table) -> dict[str, Any]:
    replaced = set(map(comparable, changes))
    kept = {key: value for key, value in table.items() if comparable(key) not in replaced}
    return kept | {key: value for key, value in changes.items() if value is not None}
