"""A piece's shape, traits, look and colour, as scenes and the kit both write them."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ...scene import Piece, SceneError, reading, shape_keys
from ...scene import parsers as read
from ...scene.limits import buildable
from ...scene.parsers import Entry, given
from ...scene.shapes import Design, Doorway, Mesh, MeshRecipe, Shape
from ...scene.vocabulary import TERRAIN_LOOKS, TRAIT_SYNONYMS, TRAITS
from ..meshes.loader import load_mesh, unit, up_axis, usual_up
from ..paths import file_in, path_from

KINDS = {**shape_keys.KINDS, "mesh": ("height", "units", "up", "leave_out", "mirrored", "doorways")}
STYLE_KEYS = ("traits", "look", "colour")


def read_design(entry: Entry, folder: Path, usual_height: float | None = None) -> Design:
    """The shape that these keys give, with nothing built and no mesh read yet."""
    if shape_keys.kind_given(entry, KINDS) != "mesh":
        return shape_keys.read_shape(entry, usual_height)
    file = entry.required("mesh", lambda value: file_in(folder, read.text(value)))
    units, height = entry.optional("units", unit, None), entry.optional("height", read.size, None)
    up = entry.optional("up", up_axis, usual_up(file))
    leave_out = entry.optional("leave_out", read.list_of(read.name), ())
    mirrored = entry.optional("mirrored", read.flag, False)
    if units is None and height is None:
        raise SceneError(f'mesh: say how big {file.name} is, with units = "mm" (or another unit) or a height')
    return MeshRecipe(
        file, units, height, up, leave_out, mirrored, entry.optional("doorways", read.list_of(_read_doorway, 50), ())
    )


def _read_doorway(table: object) -> Doorway:
    entry = Entry(table, Doorway._fields)
    at, size = (entry.required(key, read.exactly(read.number, "x", "y", "z")) for key in ("at", "size"))
    if min(size) <= 0:
        raise SceneError("size: each side must be over 0")
    return Doorway((at[0], at[1], at[2]), (size[0], size[1], size[2]), entry.optional("turn", read.angle, 0.0))


def built(design: Design) -> Shape:
    """The design as a shape: its mesh read, or its solid built and checked."""
    if not isinstance(design, MeshRecipe):
        return buildable(design)
    with reading("mesh"):
        return design if isinstance(design, Mesh) else load_mesh(design)


def design_table(design: Design, folder: Path) -> dict[str, Any]:
    if not isinstance(design, MeshRecipe):
        return shape_keys.shape_table(design)
    sizing = given({"units": design.units, "height": design.scaled_to})
    doorways = [each._asdict() for each in design.doorways]
    changes = given({"leave_out": design.leave_out, "mirrored": design.mirrored, "doorways": doorways})
    return {"mesh": path_from(folder, design.file), **sizing, "up": design.up, **changes}


def styled(piece: Piece, entry: Entry) -> Piece:
    """The piece with the traits, look and colour that the entry gives. What it leaves out stays as it is."""
    words = entry.optional("traits", read.list_of(read.one_of(TRAITS, "trait")), piece.traits)
    return replace(
        piece,
        traits=tuple(dict.fromkeys(TRAIT_SYNONYMS.get(word, word) for word in words)),
        look=entry.optional("look", read.one_of(TERRAIN_LOOKS, "look"), piece.look),
        colour=entry.optional("colour", read.colour, piece.colour),
    )


def style_table(piece: Piece) -> dict[str, Any]:
    return given({"traits": piece.traits, "look": piece.look, "colour": piece.colour})
