"""The public functions."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from . import bundled
from .rules.aiming import target_named
from .rules.games import SCHEMAS
from .rules.referee import rule_on
from .rules.ruling import Ruling
from .scene.entry import not_negative, reading
from .scene.errors import SceneError
from .scene.names import advice, plain
from .scene.reader import pick_game, read_scene
from .scene.scene import Scene
from .scene.sharing.bundle import is_bundle, read_bundle, write_bundle
from .scene.writer import write_scene

__all__ = ["Ruling", "Scene", "SceneError", "line_of_sight", "load", "save"]

_WORST_ACCURACY = 6.0


def load(path: str | os.PathLike[str], rules: str | None = None) -> Scene:
    """Open a scene file, a .tabletop bundle, or a map by its name. `rules` judges it under another rulebook.

    Raises SceneError if the file makes no sense. A table that is merely illegal loads.
    """
    judged_under = None if rules is None else pick_game(rules, SCHEMAS)
    file = _locate(Path(path))
    scene = (read_bundle if is_bundle(file) else read_scene)(file, SCHEMAS)
    return replace(scene, rules=judged_under or scene.rules)


def _locate(path: Path) -> Path:
    if os.path.isfile(path) or path.suffix or len(path.parts) != 1:  # noqa: PTH113 - Path.is_file raises on long names
        return path
    maps = bundled.maps()
    if plain(path.name) not in maps:
        raise SceneError(f"{path}: there is no such file or bundled map. {advice(path.name, maps)}")
    return maps[plain(path.name)]


def save(scene: Scene, path: str | os.PathLike[str]) -> None:
    """Write a scene file, keeping the comments and units of the one it was loaded from.

    A name that ends in .tabletop gets a bundle: one file that also holds the meshes and the picture.
    Raises SceneError if it cannot, and then any file already there is unchanged.
    """
    (write_bundle if is_bundle(Path(path)) else write_scene)(scene, Path(path))


def line_of_sight(scene: Scene, a: str, b: str | Sequence[float | str], accuracy: float | str | None = None) -> Ruling:
    """Whether model `a` sees `b`, and what follows for a ranged attack.

    `b` is a model's id, a point ([x, y, z], or [x, y] for the lowest surface there), or in a game played in cubes
    the name of one ("C4", "C4:2"). A model's id wins over a cube's name.

    Visible comes with a line at least 0.0005" clear of everything. Hidden is proved: no line keeps 0.01" clear.
    With `accuracy`, a length, the ruling also says whether an error that large could flip the verdict.
    """
    viewer, target = scene.model(a), target_named(scene, b)
    if viewer is target:
        raise SceneError(f"{scene.title}: {a!r} is both the viewer and the target. Name two different models")
    return rule_on(scene, viewer, target, None if accuracy is None else _accuracy(accuracy))


def _accuracy(typed: float | str) -> float:
    with reading("accuracy"):
        accuracy = not_negative(typed)
        if accuracy > _WORST_ACCURACY:
            raise SceneError(f'{accuracy:g}" is over the limit of {_WORST_ACCURACY:g}"')
        return accuracy
