"""Finds the files that ship with the product: inside the package when installed, else in the repository."""

import tomllib
from importlib import metadata, util
from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS, MAPS, SHADERS = _ROOT / "assets", _ROOT / "maps", _ROOT / "shaders"
FIRST_MAP = "refinery"


def maps() -> dict[str, Path]:
    return {path.stem: path for path in sorted(MAPS.glob("*.toml"))}


class MapHeading(NamedTuple):
    path: Path
    title: str
    rules: str


def map_headings() -> list[MapHeading]:
    """Quick, since no terrain is built."""
    tables = {path: tomllib.loads(path.read_text("utf-8")) for path in maps().values()}
    return [MapHeading(path, table["name"], table["rules"]) for path, table in tables.items()]


def is_bundled(path: Path) -> bool:
    return path.resolve().parent == MAPS


def font(name: str) -> Path:
    """One of imgui-bundle's fonts, found without loading that library."""
    spec = util.find_spec("imgui_bundle")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("tabletop takes its fonts from imgui-bundle, which is not installed")
    return Path(spec.origin).parent / "assets" / "fonts" / name


def version() -> str:
    return metadata.version("tabletop-los")
