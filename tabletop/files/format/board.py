"""The [board] and [[zone]] tables, to and from a `Board` and a `Zone`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ...geometry import Point
from ...scene import SceneError, Schema
from ...scene import parsers as read
from ...scene.board import Board, Picture, Zone
from ...scene.parsers import Entry, given
from ...scene.positions import GivenPlace
from ...scene.vocabulary import MAT_LOOKS
from ..paths import file_in, path_from

WIDEST_BOARD = 240.0


def read_board(table: object, schema: Schema, folder: Path) -> Board:
    entry = Entry(table, ("size", "cube", "look", "picture", "picture_corners"))
    if "cube" in entry and schema.cube is None:
        raise SceneError(f"cube: {schema.title} is not played in cubes")
    cube = entry.optional("cube", read.size, schema.cube)
    if cube is not None and not 1 <= cube <= 12:
        raise SceneError(f'cube: {cube:g}" is not from 1" to 12". For millimetres, write "{cube:g}mm"')
    # A game in cubes keeps its usual number of them, whatever their size.
    usual = [side * cube / schema.cube for side in schema.board] if cube and schema.cube else schema.board
    width, depth = entry.optional("size", read.exactly(read.size, "x", "y"), usual)
    if min(width, depth) < 1 or max(width, depth) > WIDEST_BOARD:
        raise SceneError(f'size: each side must be from 1" to {WIDEST_BOARD:g}". For other units write, say, "90cm"')
    look = entry.optional("look", read.one_of(MAT_LOOKS, "look"), None)
    return Board(width, depth, cube, look, _read_picture(entry, folder))


def _read_picture(entry: Entry, folder: Path) -> Picture | None:
    if "picture" not in entry:
        if "picture_corners" in entry:
            raise SceneError("picture_corners goes only with picture")
        return None
    from ..pictures import read_picture  # most scenes have no picture, and so open without Pillow

    picture = entry.required("picture", lambda value: read_picture(file_in(folder, read.text(value))))
    return replace(picture, corners=entry.optional("picture_corners", _corners, None))


def _corners(value: object) -> tuple[Point, ...]:
    from ...scene.picture import checked_corners

    pixel = read.exactly(read.number, "x", "y")
    corners = read.exactly(pixel, "near left", "near right", "far right", "far left")(value)
    return checked_corners([(x, y) for x, y in corners])


def board_table(board: Board, folder: Path) -> dict[str, Any]:
    picture = board.picture
    under = {"picture": path_from(folder, picture.file), "picture_corners": picture.corners} if picture else {}
    return given({"size": (board.width, board.depth), "cube": board.cube, "look": board.look, **under})


def read_zone(table: object, spare_id: str) -> Zone:
    entry = Entry(table, ("id", "kind", "team", "outline", "notes"))
    return Zone(
        id=entry.optional("id", read.name, spare_id),
        kind=entry.optional("kind", read.word, "deployment" if "team" in entry else "area"),
        outline=entry.required("outline", read.polygon),
        team=entry.optional("team", read.name, None),
        notes=entry.optional("notes", read.text, ""),
    )


def zone_table(zone: Zone) -> dict[str, Any]:
    return given({"id": zone.id, "kind": zone.kind, "team": zone.team, "outline": zone.outline, "notes": zone.notes})


def written_place(board: Board, place: Any) -> GivenPlace:
    """Returns the place. Raises SceneError for the name of a cube, unless the board has cubes."""
    if isinstance(place, str) and board.cube is None:
        raise SceneError(f"expected [x, y] or [x, y, z], not {place!r:.60}. This game has no cubes")
    return place
