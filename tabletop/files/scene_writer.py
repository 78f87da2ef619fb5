"""Writes a scene file or a bundle, by editing the text it came from so that its comments and units survive."""

import io
import tomllib
import zipfile
from contextlib import ExitStack
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import rtoml
import tomlkit
from tomlkit.exceptions import TOMLKitError

from .. import bundled
from ..scene import SceneError, reading
from ..scene.parsers import given
from ..scene.scene import MOST, Scene
from .attachments import copied, files_of, lost_files_of, possible_places, relocated
from .bundle import SCENE_FILE, check_bundle_limits
from .format.board import board_table, zone_table
from .format.dispute import dispute_table
from .format.game import game_table
from .format.marker import marker_table
from .format.model import model_table
from .format.plan import plan_table
from .format.rule import rule_tables
from .format.terrain import piece_table
from .meshes.soup import LARGEST_FILE as LARGEST_MESH
from .paths import absolute, checked_stamp, is_scratch, read_bytes
from .rule_files import rules_to_save
from .safe_writing import refuse_bundled, write_whole
from .scene_reader import FORMAT, naming_key
from .text_files import LARGEST_FILE
from .toml_editing import Table, append_key, key_as_typed, update_table, update_tables

_LISTS = (*MOST, "rule")
_GAME_HEADING = "# The game in progress. Everything from here down is rewritten when it is saved.\n"


def write_scene(scene: Scene, path: Path) -> None:
    """Saves the scene. Files that came out of a bundle or a map are copied beside it, so that they last."""
    refuse_bundled(path)
    folder = path.resolve().parent
    passing = [file for file in files_of(scene) if is_scratch(file)] if folder.is_dir() else []
    with ExitStack() as undo:
        scene = relocated(scene, {file: copied(file, folder, undo) for file in passing}) if passing else scene
        write_whole(path, scene_text(scene, folder).encode())
        undo.pop_all()


def scene_text(scene: Scene, folder: Path, for_others: bool = False) -> str:
    """The file's text, with paths relative to `folder`. `for_others` leaves nothing to the reader's own kit."""
    try:
        text = _edited_text(scene, folder, for_others)
    except (TOMLKitError, tomllib.TOMLDecodeError):
        # A layout that tomlkit cannot edit may cost its comments, but never the scene.
        text = _edited_text(replace(scene, source=None), folder, for_others)
    try:
        if scene.game:  # rtoml, since tomlkit would take seconds over a long log after every action
            text += f"\n{_GAME_HEADING}" + rtoml.dumps({"game": game_table(scene.game, scene.log, folder)})
        text = text.replace("\n", scene.source.line_end) if scene.source else text
        size = len(text.encode())
    except UnicodeEncodeError as error:
        odd = text[max(error.start - 30, 0) : error.end + 10]
        raise SceneError(f"cannot save {odd!r}, which is not valid text. Nothing was changed") from error
    except rtoml.TomlSerializationError as error:
        raise SceneError(f"cannot save the game: {error}. Nothing was changed") from error
    if size > LARGEST_FILE:
        raise SceneError(f"cannot save a scene over the limit of {LARGEST_FILE // 10**6} MB. Nothing was changed")
    return text


def _edited_text(scene: Scene, folder: Path, for_others: bool) -> str:
    """All but the game, as edits to the text that the scene was read from."""
    source = scene.source
    document = tomlkit.parse(_without_game(source.text) if source else "")
    old = _tables(source.as_read, source.folder) if source else {}
    new = _tables(scene, folder, for_others)
    old_lists, new_lists = {kind: old.pop(kind, []) for kind in _LISTS}, {kind: new.pop(kind) for kind in _LISTS}
    # A piece that was read from the kit may be written out in full, and then these keys must go.
    old_lists["terrain"] = [{"piece": None, "scale": None} | table for table in old_lists["terrain"]]
    old_lists["model"].sort(key=lambda table: source.model_order.index(table["id"]) if source else 0)
    _settle_cube_names(document, old_lists["model"], new_lists["model"])
    update_table(
        document, old, new | {"saved_by": f"tabletop {bundled.version()}"}, sections=("board", "house_rules", "dispute")
    )
    for kind in _LISTS:
        update_tables(document, kind, old_lists[kind], new_lists[kind], naming_key(kind))
    text = tomlkit.dumps(document)
    tomllib.loads(text)  # tomlkit can write a layout that does not parse
    return text


@lru_cache(maxsize=4)
def _without_game(text: str) -> str:
    """A scene file's text with its game taken out. One that we wrote is cut off whole; any other is edited out."""
    head, heading, tail = text.rpartition(f"\n{_GAME_HEADING}")
    try:
        if heading and list(tomllib.loads(tail)) == ["game"] and not key_as_typed(tomllib.loads(head), "game"):
            return head
    except tomllib.TOMLDecodeError:
        pass  # the heading was inside some text
    if (key := key_as_typed(tomllib.loads(text), "game")) is None:
        return text
    document = tomlkit.parse(text.replace(f"\n{_GAME_HEADING}", "\n"))
    del document[key]
    return tomlkit.dumps(document)


def _settle_cube_names(document: Table, old: list[Table], new: list[Table]) -> None:
    """Keeps the name of the cube for a model that is still in its middle, and writes its z beside it."""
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


def _tables(scene: Scene, folder: Path, for_others: bool = False) -> dict[str, Any]:
    optional: dict[str, Any] = {
        "scenario": scene.scenario,
        "notes": scene.notes,
        "allies": scene.allies,
        "accuracy": scene.accuracy,
    }
    optional["dispute"] = scene.dispute and dispute_table(scene.dispute)
    return {
        "format": FORMAT,
        "name": scene.name,
        "rules": scene.own_rules,
        "board": board_table(scene.board, folder),
        **given(optional | {"house_rules": dict(scene.house_rules)}),
        "terrain": [piece_table(piece, folder, for_others) for piece in scene.terrain],
        "zone": [zone_table(zone) for zone in scene.zones],
        "marker": [marker_table(marker) for marker in scene.markers],
        "model": [model_table(model, folder) for model in scene.everyone],
        "plan": [plan_table(plan) for plan in scene.plans],
        "rule": rule_tables(rules_to_save(scene.named_rules, scene.everyone)),
    }


def write_bundle(scene: Scene, path: Path) -> None:
    # Only paths relative to this are written, so any folder will do.
    root = absolute(path)
    with reading(f"cannot write {path}"):
        places = _laid_out(scene, root / "files")
        lost = {file: root / "lost" / file.name for file in lost_files_of(scene)}
        text = scene_text(relocated(scene, lost | {file: group[file] for file, group in places.items()}), root, True)
        members = {place: source for group in places.values() for source, place in group.items()}
        check_bundle_limits([len(text), *(checked_stamp(source, LARGEST_MESH)[1] for source in members.values())])
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            archive.writestr(SCENE_FILE, text)
            for place, source in members.items():
                archive.writestr(place.relative_to(root).as_posix(), read_bytes(source, LARGEST_MESH))
    write_whole(path, packed.getvalue())


def _laid_out(scene: Scene, folder: Path) -> dict[Path, dict[Path, Path]]:
    """For each file of the scene, where it and its side files go. Names must differ on any file system."""
    places, taken = {}, set()
    for file in files_of(scene):
        for group in possible_places(file, folder):
            top = group[file].relative_to(folder).parts[0].casefold()
            if top not in taken:
                places[file] = group
                taken.add(top)
                break
    return places
