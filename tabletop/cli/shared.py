"""What the commands have in common: their options, and how they print and draw."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

if TYPE_CHECKING:
    from PIL import Image

    from ..render.renderer import Renderer
    from ..scene.scene import Scene

SceneName = Annotated[str, typer.Argument(metavar="SCENE", help="A scene file, or the name of a bundled map.")]
ModelId = Annotated[str, typer.Argument(metavar="A", help="A model's id.")]
Rules = Annotated[str | None, typer.Option("--rules", metavar="NAME", help="Judge under another rulebook.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Png = Annotated[Path | None, typer.Option("--png", metavar="FILE", help="Also draw the answer.")]

USUAL_ACCURACY = "0.125"
_WITHOUT_OPENGL = "The commands that draw nothing still work, such as tabletop los without --png. See tabletop --help"


def opened(name: str, rules: str | None = None) -> "Scene":
    from ..api import load

    warn_of_compiling()
    return load(name, rules)


def warn_of_compiling() -> None:
    from ..geometry.compiler import has_compiled

    if sys.stderr.isatty() and not has_compiled():
        print("Compiling the sight engine. This takes a minute or two, and happens once.", file=sys.stderr)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def aim_of(words: list[str]) -> str | list[str]:
    """One word is a name, and more are a point. So is X,Y or X,Y,Z."""
    if len(words) == 1 and re.fullmatch(r"[\d.]+(,[\d.]+){1,2}", words[0]):
        return words[0].split(",")
    return words[0] if len(words) == 1 else words


def draw(path: Path, picture: Callable[["Renderer"], "Image.Image"]) -> None:
    from ..render.context import headless_context
    from ..render.png import write_png
    from ..render.renderer import Renderer

    if path.suffix.lower() != ".png":
        refuse(f"{path}: pictures are PNG files. Give a name that ends in .png")
    with graphics_needed(_WITHOUT_OPENGL), headless_context() as context:
        write_png(picture(Renderer(context)), path)


def write(scene: "Scene", path: Path) -> None:
    """Saves a scene that a command made, unless a slip in its name would destroy some other kind of file."""
    from ..api import save
    from ..scene.importing.files import kind_of

    if kind_of(path) or path.suffix.lower() == ".pdf":
        refuse(f"{path} is no name for a scene. Give one that ends in .toml or .tabletop")
    was_there = os.path.isfile(path)  # noqa: PTH113 - Path.is_file raises on long names
    save(scene, path)
    if was_there:
        print(f"Replaced the {path} that was there.", file=sys.stderr)


@contextmanager
def graphics_needed(what_still_works: str) -> Iterator[None]:
    from ..render.context import NoGraphicsError

    try:
        yield
    except NoGraphicsError as error:
        refuse(f"{error}.\n{what_still_works}")


def refuse(message: str) -> NoReturn:
    from ..scene.errors import SceneError

    raise SceneError(message)
