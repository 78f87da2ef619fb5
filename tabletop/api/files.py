"""Opening and saving."""

import os
from dataclasses import replace
from pathlib import Path

from .. import bundled
from ..files.bundle import is_bundle, read_bundle
from ..files.scene_reader import read_scene
from ..games import schemas
from ..scene import Scene, SceneError, of_type
from ..scene.names import advice, plain
from ..scene.schema import pick_game


def load(path: str | os.PathLike[str], rules: str | None = None) -> Scene:
    """Opens a scene file, a .tabletop bundle, or a map by its name. `rules` judges it under another ruleset.

    Raises SceneError if the file makes no sense. A table that is merely illegal loads.
    """
    file = _locate(checked_path(path))
    judged_under = None if rules is None else pick_game(of_type(rules, str, "rules"), schemas())
    scene = (read_bundle if is_bundle(file) else read_scene)(file, schemas())
    return replace(scene, rules=judged_under or scene.rules)


def _locate(path: Path) -> Path:
    if os.path.isfile(path) or path.suffix or len(path.parts) != 1:  # noqa: PTH113 - Path.is_file raises on long names
        return path
    maps = bundled.maps()
    if plain(path.name) not in maps:
        raise SceneError(f"{path}: there is no such file or bundled map. {advice(path.name, maps)}")
    return maps[plain(path.name)]


def save(scene: Scene, path: str | os.PathLike[str]) -> None:
    """Writes a scene file, keeping the comments and units of the one it was loaded from.

    A name that ends in .tabletop gets a bundle: one file that also holds the meshes and the picture.
    Raises SceneError if it cannot, and then any file already there is unchanged.
    """
    from ..files.scene_writer import write_bundle, write_scene  # a ruling should not wait for tomlkit

    scene, file = of_type(scene, Scene, "scene"), checked_path(path)
    (write_bundle if is_bundle(file) else write_scene)(scene, file)


def checked_path(path: object) -> Path:
    text = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(text, str) or not text or "\0" in text:
        raise SceneError(f"path: expected the name of a file, as text or a Path, not {path!r:.60}")
    return Path(text)
