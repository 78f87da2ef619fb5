"""A [[terrain]] table, to and from a `Piece`."""

import os
from pathlib import Path
from typing import Any

import shapely

from ..geometry.extrusion import Opening, Point
from ..geometry.tolerances import AT_LIMIT
from . import entry as read
from .entry import Entry
from .errors import SceneError
from .mesh_files import load_mesh, usual_up
from .names import pick
from .placing import coordinates
from .schema import Schema
from .shapes import EVERY_HEIGHT, Box, Cylinder, Mesh, Outline, Shape, Wall, solid_of
from .terrain import Piece
from .units import PER_INCH
from .vocabulary import AREA_TRAITS, BODY_TRAITS, TERRAIN_LOOKS, TRAIT_SYNONYMS, TRAITS

USUAL_THICKNESS = 0.25
# In a game where heights never matter, bodies that give none are drawn this tall.
_TEMPLATE_HEIGHT, _LOW_TEMPLATE_HEIGHT = 3.0, 0.8

_SHAPE_KEYS = {
    "box": (),
    "cylinder": (),
    "outline": ("height",),
    "wall": ("height", "thickness", "openings"),
    "mesh": ("height", "units", "up"),
}
_EXTRA_KEYS = tuple(dict.fromkeys(key for keys in _SHAPE_KEYS.values() for key in keys))
_KEYS = ("id", *_SHAPE_KEYS, *_EXTRA_KEYS, "at", "turn", "traits", "look", "colour", "notes")


def read_piece(table: object, spare_id: str, folder: Path, schema: Schema) -> Piece:
    entry = Entry(table, _KEYS)
    words = entry.optional("traits", read.list_of(read.one_of(TRAITS, "trait")), ())
    traits = tuple(dict.fromkeys(TRAIT_SYNONYMS.get(word, word) for word in words))
    x, y, *z = entry.optional("at", coordinates, (0.0, 0.0))
    return Piece(
        id=entry.optional("id", read.name, spare_id),
        shape=_read_shape(entry, folder, _usual_height(traits, schema)),
        at=(x, y, z[0] if z else 0.0),
        turn=entry.optional("turn", read.angle, 0.0),
        traits=traits,
        look=entry.optional("look", read.one_of(TERRAIN_LOOKS, "look"), None),
        colour=entry.optional("colour", read.colour, None),
        notes=entry.optional("notes", read.text, ""),
    )


def _usual_height(traits: tuple[str, ...], schema: Schema) -> float | None:
    if set(traits) & set(AREA_TRAITS) and not set(traits) & set(BODY_TRAITS):
        return EVERY_HEIGHT
    if schema.is_flat:
        return _LOW_TEMPLATE_HEIGHT if "low" in traits else _TEMPLATE_HEIGHT
    return None


def _read_shape(entry: Entry, folder: Path, usual_height: float | None) -> Shape:
    kinds = [kind for kind in _SHAPE_KEYS if kind in entry]
    if len(kinds) != 1:
        raise SceneError(f"it has {' and '.join(kinds) or 'no shape'}. Give exactly one of: {', '.join(_SHAPE_KEYS)}")
    kind = kinds[0]
    for key in _EXTRA_KEYS:
        if key in entry and key not in _SHAPE_KEYS[kind]:
            raise SceneError(
                f"{key} does not go with {kind}" + (f", whose last number is its {key}" * (key == "height"))
            )
    if kind == "box":
        return Box(*entry.required("box", read.exactly(read.size, "x", "y", "height")))
    if kind == "cylinder":
        return Cylinder(*entry.required("cylinder", read.exactly(read.size, "diameter", "height")))
    if kind == "mesh":
        return _read_mesh(entry, folder)
    points = entry.required(kind, read.polygon if kind == "outline" else _centre_line)
    height = entry.required("height", read.size) if "height" in entry or usual_height is None else usual_height
    return Outline(points, height) if kind == "outline" else _read_wall(entry, points, height)


def _centre_line(value: object) -> tuple[Point, ...]:
    points = read.points(value)
    if len(points) < 2 or shapely.LineString(points).length < read.SMALLEST:
        raise SceneError("it needs at least two different points")
    return points


def _read_wall(entry: Entry, points: tuple[Point, ...], height: float) -> Wall:
    length = shapely.LineString(points).length
    openings = entry.optional("openings", read.list_of(lambda table: _read_opening(table, length, height), 500), ())
    wall = Wall(points, height, entry.optional("thickness", read.size, USUAL_THICKNESS), openings)
    if wall.outline.is_empty or not len(solid_of(wall).faces):
        raise SceneError("openings: they leave nothing of the wall")
    return wall


def _read_opening(table: object, wall_length: float, wall_height: float) -> Opening:
    entry = Entry(table, Opening._fields)
    along, sill = entry.required("along", read.not_negative), entry.optional("sill", read.not_negative, 0.0)
    if along > wall_length + AT_LIMIT:
        raise SceneError(f'along: {along:g}" is beyond the end of the wall, which is {wall_length:.4g}" long')
    if sill >= wall_height:
        raise SceneError(f'sill: {sill:g}" is not below the top of the wall, which is {wall_height:g}" tall')
    return Opening(along, entry.required("width", read.size), sill, entry.required("height", read.size))


def _read_mesh(entry: Entry, folder: Path) -> Mesh:
    file = Path(os.path.normpath(folder / entry.required("mesh", read.text).strip().replace("\\", "/")))
    units, height = entry.optional("units", _unit, None), entry.optional("height", read.size, None)
    up = entry.optional("up", read.one_of(("z", "y"), "axis"), usual_up(file))
    with read.reading("mesh"):
        if units is None and height is None:
            raise SceneError(f'say how big {file.name} is, with units = "mm" (or another unit) or a height')
        return load_mesh(file, units, height, up)


def _unit(value: object) -> str:
    typed = read.text(value).strip().lower()
    return typed if typed in PER_INCH else pick(typed, ("mm", "cm", "m", "in", "ft"), "unit")


def piece_table(piece: Piece, folder: Path) -> dict[str, Any]:
    optional = {"turn": piece.turn, "traits": piece.traits, "look": piece.look, "colour": piece.colour}
    placement = {"at": piece.at if piece.at[2] else piece.at[:2]} if any(piece.at) else {}
    given = {key: value for key, value in (optional | {"notes": piece.notes}).items() if value}
    return {"id": piece.id, **_shape_table(piece.shape, folder), **placement, **given}


def _shape_table(shape: Shape, folder: Path) -> dict[str, Any]:
    match shape:
        case Box():
            return {"box": (shape.width, shape.depth, shape.height)}
        case Cylinder():
            return {"cylinder": (shape.diameter, shape.height)}
        case Outline():
            return {"outline": shape.points, "height": shape.height}
        case Wall():
            openings = {"openings": [opening._asdict() for opening in shape.openings]} if shape.openings else {}
            return {"wall": shape.points, "height": shape.height, "thickness": shape.thickness, **openings}
        case Mesh():
            sizing = {key: value for key, value in (("units", shape.units), ("height", shape.scaled_to)) if value}
            return {"mesh": path_from(folder, shape.file), **sizing, "up": shape.up}


def path_from(folder: Path, file: Path) -> str:
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # on another drive
        return file.as_posix()
