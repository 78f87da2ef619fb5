"""Ready-made pieces: ours, whose names keep their sizes for ever, and the user's. Each is one small file."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

import rtoml

from .. import bundled
from ..scene import Piece, SceneError, reading
from ..scene import parsers as read
from ..scene.names import advice, comparable, plain
from ..scene.parsers import Entry
from ..scene.shape_keys import keys_of
from ..scene.shapes import Compound, Design, Shape
from .format.shape_and_style import KINDS, STYLE_KEYS, built, read_design, styled
from .kit_cache import built_once
from .text_files import read_text
from .toml_reading import parse_toml

OWN_GROUP = "My pieces"

_KEYS = ("title", "group", "stand_in", *keys_of(KINDS), *STYLE_KEYS, "notes")


@dataclass(frozen=True)
class KitPiece:
    name: str
    title: str
    group: str
    piece: Piece  # at the origin
    is_stand_in: bool  # for a template whose real size we do not know: the user's piece of this name replaces it
    is_own: bool


@dataclass(frozen=True)
class Kit:
    pieces: tuple[KitPiece, ...]  # by group, then title
    problems: tuple[str, ...]  # one message for each of the user's files that could not be used


def own_kit_folder() -> Path:
    return bundled.data_folder() / "kit"


def whole_kit() -> Kit:
    pieces, problems = [], []
    for name, file in (_bundled_files() | own_files()).items():
        try:
            pieces.append(kit_piece(name))
        except SceneError as error:
            problems.append(str(error))
        else:
            if file.parent == own_kit_folder() and not pieces[-1].is_own:
                problems.append(f"{file} is ignored, since {name!r} is a bundled piece. Rename it")
    return Kit(tuple(sorted(pieces, key=lambda each: (each.group, each.title))), tuple(problems))


def kit_piece(name: str) -> KitPiece:
    """The piece of that name: a bundled one, or the user's own if there is none or only a stand-in."""
    stock = bundled_piece(name)
    if stock and not stock.is_stand_in:
        return stock
    own = own_files().get(comparable(name))
    if own:
        return replace(_read(own, stock), is_own=True)
    if stock is None:
        raise SceneError(f"the kit has no piece {name!r}. {advice(name, _bundled_files() | own_files())}")
    return stock


@lru_cache(maxsize=256)
def bundled_piece(name: str) -> KitPiece | None:
    file = _bundled_files().get(comparable(name))
    return _read(file, None) if file else None


def stand_ins() -> list[KitPiece]:
    return [each for each in map(bundled_piece, _bundled_files()) if each and each.is_stand_in]


def own_files() -> dict[str, Path]:
    with suppress(OSError):
        return _files_in(own_kit_folder())
    return {}


@cache
def _bundled_files() -> dict[str, Path]:
    return _files_in(bundled.ASSETS / "kit")


def _files_in(folder: Path) -> dict[str, Path]:
    return {comparable(file.stem): file for file in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]"))}


def _read(file: Path, replaced: KitPiece | None) -> KitPiece:
    """The piece in that file. One that replaces a stand-in needs only a shape: the rest is the stand-in's."""
    name = plain(file.stem)
    with reading(str(file)):
        # Every ruling waits for our own files, which need no mending.
        is_ours = file.is_relative_to(bundled.ASSETS)
        entry = Entry(rtoml.loads(file.read_text("utf-8")) if is_ours else parse_toml(read_text(file))[0], _KEYS)
        shape = (_built_once if is_ours else built)(read_design(entry, file.parent))
        usual = replaced or KitPiece(name, file.stem, OWN_GROUP, Piece(name, shape, kit=name), False, False)
        return replace(
            usual,
            title=entry.optional("title", read.name, usual.title),
            group=entry.optional("group", read.name, usual.group),
            piece=styled(replace(usual.piece, shape=shape), entry),
            is_stand_in=entry.optional("stand_in", read.flag, usual.is_stand_in),
        )


def _built_once(design: Design) -> Shape:
    return built_once(design) if isinstance(design, Compound) else built(design)
