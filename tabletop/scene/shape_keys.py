"""The keys that give a piece any shape but a mesh, to and from that shape. Edits are checked through them too."""

from collections.abc import Mapping
from typing import Any

import shapely

from ..errors import SceneError
from ..geometry import AT_LIMIT, Point, Vec
from ..geometry.extrusion import Opening
from . import parsers as read
from .parsers import Entry, given
from .positions import position
from .shapes import Box, Compound, Cylinder, Design, Outline, Part, Plain, Wall
from .triangle_estimates import check_untangled

USUAL_THICKNESS = 0.25
MOST_BLOCKS, MOST_OPENINGS = 500, 500
_MOST_TANGLES = 20_000

# Each kind of shape, and the other keys that go with it.
Kinds = Mapping[str, tuple[str, ...]]
_PLAIN_KINDS: Kinds = {"box": (), "cylinder": (), "outline": ("height",), "wall": ("height", "thickness", "openings")}
KINDS: Kinds = {**_PLAIN_KINDS, "parts": ("scale",)}


def keys_of(kinds: Kinds) -> tuple[str, ...]:
    return *kinds, *dict.fromkeys(key for keys in kinds.values() for key in keys)


def kind_given(entry: Entry, kinds: Kinds) -> str:
    """The one kind of shape that the entry gives. Raises SceneError if it has keys of another kind."""
    found = [kind for kind in kinds if kind in entry]
    if len(found) != 1:
        raise SceneError(f"it has {' and '.join(found) or 'no shape'}. Give exactly one of: {', '.join(kinds)}")
    kind = found[0]
    for key in keys_of(kinds):
        if key in entry and key != kind and key not in kinds[kind]:
            is_in_list = key == "height" and kind in ("box", "cylinder")
            raise SceneError(f"{key} does not go with {kind}" + ", whose last number is its height" * is_in_list)
    return kind


def read_shape(entry: Entry, usual_height: float | None = None) -> Plain | Compound:
    """The shape that these keys give, unbuilt. An outline or wall with no height gets `usual_height`, if any."""
    kind = kind_given(entry, KINDS)
    return _read_compound(entry) if kind == "parts" else _read_plain(entry, kind, usual_height)


def _read_plain(entry: Entry, kind: str, usual_height: float | None) -> Plain:
    if kind == "box":
        return Box(*entry.required("box", read.exactly(read.size, "x", "y", "height")))
    if kind == "cylinder":
        return Cylinder(*entry.required("cylinder", read.exactly(read.size, "diameter", "height")))
    points = entry.required(kind, read.polygon if kind == "outline" else _centre_line)
    height = entry.required("height", read.size) if "height" in entry or usual_height is None else usual_height
    return Outline(points, height) if kind == "outline" else _read_wall(entry, points, height)


def _centre_line(value: object) -> tuple[Point, ...]:
    points = read.points(value)
    if len(points) < 2 or shapely.LineString(points).length < read.SMALLEST:
        raise SceneError("it needs at least two different points")
    check_untangled([shapely.LineString(points)], _MOST_TANGLES)
    return points


def _read_wall(entry: Entry, points: tuple[Point, ...], height: float) -> Wall:
    length = shapely.LineString(points).length
    read_openings = read.list_of(lambda table: _read_opening(table, length, height), MOST_OPENINGS)
    openings = entry.optional("openings", read_openings, ())
    return Wall(points, height, entry.optional("thickness", read.size, USUAL_THICKNESS), openings)


def _read_opening(table: object, wall_length: float, wall_height: float) -> Opening:
    entry = Entry(table, Opening._fields)
    along, sill = entry.required("along", read.not_negative), entry.optional("sill", read.not_negative, 0.0)
    if along > wall_length + AT_LIMIT:
        raise SceneError(f'along: {along:g}" is beyond the end of the wall, which is {wall_length:.4g}" long')
    if sill >= wall_height:
        raise SceneError(f'sill: {sill:g}" is not below the top of the wall, which is {wall_height:g}" tall')
    return Opening(along, entry.required("width", read.size), sill, entry.required("height", read.size))


def _read_compound(entry: Entry) -> Compound:
    parts = entry.required("parts", read.list_of(_read_part, MOST_BLOCKS))
    if sum(part.copies for part in parts) > MOST_BLOCKS:
        raise SceneError(f"parts: with their copies there are over {MOST_BLOCKS}, which is the limit")
    return Compound(parts, entry.optional("scale", factors, (1.0, 1.0, 1.0)))


def _read_part(table: object) -> Part:
    entry = Entry(table, (*keys_of(_PLAIN_KINDS), "at", "turn", "tilt", "taper", "cut", "copies", "step"))
    if ("copies" in entry) != ("step" in entry):
        raise SceneError("copies and step go together")
    part = Part(
        shape=_read_plain(entry, kind_given(entry, _PLAIN_KINDS), None),
        at=entry.optional("at", position, (0.0, 0.0, 0.0)),
        turn=entry.optional("turn", read.angle, 0.0),
        tilt=entry.optional("tilt", read.angle, 0.0),
        taper=entry.optional("taper", _factor, 1.0),
        cut=entry.optional("cut", read.flag, False),
        copies=entry.optional("copies", read.count, 1),
        step=entry.optional("step", position, (0.0, 0.0, 0.0)),
    )
    if part.taper < 0 or not part.copies:
        raise SceneError("taper and copies must be positive")
    return part


def _factor(value: object) -> float:
    factor = float(read.number(value))
    if not 0.01 <= abs(factor) <= 100:
        raise SceneError(f"{value!r} is not a factor from 0.01 to 100")
    return factor


def factors(value: object) -> Vec:
    """Reads a scale: one factor for all three axes, or one each. A negative x or y mirrors."""
    x, y, z = read.exactly(_factor, "x", "y", "height")(value if isinstance(value, list) else [value] * 3)
    if z < 0:
        raise SceneError("the factor for height must be positive")
    return x, y, z


def shape_table(shape: Plain | Compound) -> dict[str, Any]:
    match shape:
        case Box():
            return {"box": (shape.width, shape.depth, shape.height)}
        case Cylinder():
            return {"cylinder": (shape.diameter, shape.height)}
        case Outline():
            return {"outline": shape.points, "height": shape.height}
        case Wall():
            openings = given({"openings": [opening._asdict() for opening in shape.openings]})
            return {"wall": shape.points, "height": shape.height, "thickness": shape.thickness, **openings}
        case Compound():
            return {"parts": [_part_table(part) for part in shape.parts], **scale_table(shape)}


def scale_table(shape: Design) -> dict[str, Any]:
    return {"scale": shape.scale} if isinstance(shape, Compound) and shape.scale != (1, 1, 1) else {}


def _part_table(part: Part) -> dict[str, Any]:
    placement = {"at": any(part.at) and part.at, "turn": part.turn, "tilt": part.tilt}
    changes = {"taper": part.taper != 1 and part.taper, "cut": part.cut}
    copies = {"copies": part.copies, "step": part.step} if part.copies > 1 else {}
    return shape_table(part.shape) | given(placement | changes) | copies
