"""The scenes and pictures that commands open and write."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import SceneError
from .terminal import remark, show_compiling

if TYPE_CHECKING:
    from PIL import Image

    from ..render.renderer import Renderer
    from ..render.view import View
    from ..scene.roster import Roster
    from ..scene.scene import Scene

PICTURE = 1600, 1000
_WITHOUT_OPENGL = "The commands that draw nothing still work, such as tabletop los without --png. See tabletop --help"


def opened(name: str, rules: str | None = None) -> "Scene":
    """Loads the scene that a command names."""
    from ..api import load

    show_compiling()
    return load(name, rules)


def draw_view(path: Path, view: "View") -> None:
    """Writes a PNG of a view that was made for the size PICTURE."""
    draw(path, lambda renderer: renderer.picture(view, PICTURE, 1.2))


def draw(path: Path, picture: Callable[["Renderer"], "Image.Image"]) -> None:
    from ..files.pictures import write_png
    from ..render.context import headless_context
    from ..render.renderer import Renderer

    if path.suffix.lower() != ".png":
        raise SceneError(f"{path}: pictures are PNG files. Give a name that ends in .png")
    with graphics_needed(_WITHOUT_OPENGL), headless_context() as context:
        write_png(picture(Renderer(context)), path)


def write(scene: "Scene", path: Path) -> None:
    """Saves a scene that a command made, unless a slip in its name would destroy some other kind of file."""
    from ..api import save
    from ..files.importers.any_file import kind_of

    if kind_of(path) or path.suffix.lower() == ".pdf":
        raise SceneError(f"{path} is no name for a scene. Give one that ends in .toml or .tabletop")
    with replacing(path):
        save(scene, path)


def write_force(roster: "Roster", path: Path) -> None:
    """Saves a roster that a command made, unless that would destroy some other kind of file."""
    from ..files.rosters.roster_file import is_roster, write_roster

    if path.suffix.lower() != ".toml":
        raise SceneError(f"{path} is no name for a roster. Give one that ends in .toml")
    with replacing(path) as was_there:
        if was_there and not is_roster(path):
            raise SceneError(f"{path} is already there, and is not a roster. Give another name")
        write_roster(roster, path)


@contextmanager
def replacing(path: Path) -> Iterator[bool]:
    """Gives whether the file is there already, and if so says afterwards that it was replaced."""
    was_there = os.path.isfile(path)  # noqa: PTH113 - Path.is_file raises on long names
    yield was_there
    if was_there:
        remark(f"Replaced the {path} that was there.")


@contextmanager
def graphics_needed(what_still_works: str) -> Iterator[None]:
    """Turns a lack of OpenGL in the block into a SceneError that says what still works."""
    from ..render.context import NoGraphicsError

    try:
        yield
    except NoGraphicsError as error:
        raise SceneError(f"{error}.\n{what_still_works}") from error
