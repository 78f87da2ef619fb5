"""Finds the files that ship with the product: inside the package when installed, else in the repository."""

import os
import sys
from functools import cache
from importlib import util
from pathlib import Path
from typing import NamedTuple

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS, MAPS, SHADERS = _ROOT / "assets", _ROOT / "maps", _ROOT / "shaders"
KERNELS = _ROOT / "kernels"  # made by the build
IS_APP = hasattr(sys, "frozen")  # the program to double-click, which has Python inside it
FIRST_MAP = "refinery"


def maps() -> dict[str, Path]:
    return {path.stem: path for path in sorted(MAPS.glob("*.toml"))}


class MapHeading(NamedTuple):
    path: Path
    title: str
    rules: str


def map_headings() -> list[MapHeading]:
    """Quick, since no terrain is built."""
    import tomllib

    tables = {path: tomllib.loads(path.read_text("utf-8")) for path in maps().values()}
    return [MapHeading(path, table["name"], table["rules"]) for path, table in tables.items()]


def is_bundled(path: Path) -> bool:
    return path.resolve().parent == MAPS


@cache
def font(name: str) -> Path:
    """One of imgui-bundle's fonts, found without loading that library."""
    spec = util.find_spec("imgui_bundle")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("tabletop takes its fonts from imgui-bundle, which is not installed")
    return Path(spec.origin).parent / "assets" / "fonts" / name


def version() -> str:
    from importlib import metadata  # slow to import, and no ruling needs it

    return metadata.version("tabletop-los")


def cache_folder() -> Path:
    """Where results that are slow to work out are kept. Nothing in it is ever needed."""
    return Path(os.environ.get("TABLETOP_CACHE") or platformdirs.user_cache_dir("tabletop"))


def data_folder() -> Path:
    """Where the user's own kit, rules, preferences and unsaved work are kept."""
    return Path(os.environ.get("TABLETOP_DATA") or platformdirs.user_data_dir("tabletop")).resolve()
