"""Writes a scene file, by editing the text it came from so that its comments and units survive."""

from pathlib import Path
from typing import Any

import tomlkit

from .. import bundled
from .board import Zone
from .errors import SceneError
from .model_format import model_table
from .reader import FORMAT, MOST
from .scene import Scene
from .terrain_format import piece_table
from .text_files import write_whole
from .toml_editing import Table, append_key, key_as_typed, update_table, update_tables


def write_scene(scene: Scene, path: Path) -> None:
    if bundled.is_bundled(path):
        raise SceneError(f"{path.name} is a bundled map, which is never overwritten. Save it under another name")
    write_whole(path, scene_text(scene, path.resolve().parent).encode())


def scene_text(scene: Scene, folder: Path) -> str:
    """The file's text, with paths relative to `folder`."""
    source = scene.source
    document = tomlkit.parse(source.text if source else "")
    old = _tables(source.as_read, source.path.parent) if source else {}
    new = _tables(scene, folder)
    old_lists, new_lists = {kind: old.pop(kind, []) for kind in MOST}, {kind: new.pop(kind) for kind in MOST}
    _settle_cube_names(document, old_lists["model"], new_lists["model"])
    update_table(document, old, new | {"saved_by": f"tabletop {bundled.version()}"}, sections=("board", "house_rules"))
    for kind in MOST:
        update_tables(document, kind, old_lists[kind], new_lists[kind])
    return tomlkit.dumps(document)


def _settle_cube_names(document: Table, old: list[Table], new: list[Table]) -> None:
    """A model still in the middle of its named cube keeps the name, and gets its z beside it."""
    key = key_as_typed(document, "model")
    written = document[key] if key else []
    now = {table["id"]: table for table in new}
    for typed, was in zip([written] if isinstance(written, dict) else written, old, strict=True):
        place = key_as_typed(typed, "at")
        if place is None or not isinstance(typed[place], str) or was["id"] not in now:
            continue
        if now[was["id"]]["at"] == was["at"]:
            if key_as_typed(typed, "z") is None:
                append_key(typed, "z", was["at"][2])
        else:
            was["z"] = was["at"][2]


def _tables(scene: Scene, folder: Path) -> dict[str, Any]:
    board = {"size": (scene.board.width, scene.board.depth), "cube": scene.board.cube, "look": scene.board.look}
    optional = {"notes": scene.notes, "allies": scene.allies, "house_rules": dict(scene.house_rules)}
    return {
        "format": FORMAT,
        "name": scene.name,
        "rules": scene.own_rules,
        "board": _given(board),
        **_given(optional),
        "terrain": [piece_table(piece, folder) for piece in scene.terrain],
        "zone": [_zone_table(zone) for zone in scene.zones],
        "model": [model_table(model) for model in scene.models],
    }


def _zone_table(zone: Zone) -> dict[str, Any]:
    return _given({"id": zone.id, "kind": zone.kind, "team": zone.team, "outline": zone.outline, "notes": zone.notes})


def _given(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}
