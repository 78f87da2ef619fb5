"""The measurements that put a plan on a real table: each thing's distance from its two nearest edges."""

import math
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import shapely

from ..games import ruleset_of
from ..geometry.footprint import rim
from ..rules.places import cube_at
from ..scene import Board, Marker, Model, Piece, Scene, cube_name
from ..scene.shapes import EVERY_HEIGHT, Compound, Part, Wall, size_of


class TapedPlace(NamedTuple):
    """A thing's place, in inches from two edges of the board to the nearest part of its outline."""

    thing: Piece | Marker | Model
    outline: shapely.Geometry
    across: tuple[float, str]  # from the left or the right edge
    along: tuple[float, str]  # from the near or the far edge
    remarks: str


def tape_list(scene: Scene) -> list[TapedPlace]:
    """The place of everything on the table, terrain first, as that goes down first."""
    markers = [marker for marker in scene.markers if not marker.carried_by]
    return [_taped(scene, thing) for thing in (*scene.terrain, *markers, *scene.models)]


def _taped(scene: Scene, thing: Piece | Marker | Model) -> TapedPlace:
    model = thing.as_model if isinstance(thing, Marker) else thing
    outline = model.footprint if isinstance(model, Piece) else shapely.Polygon(rim(model.volume))
    remarks = [f'{thing.at[2]:.2f}" up'] * (thing.at[2] > 0.005)
    remarks[:0] = _build_of(thing) if isinstance(thing, Piece) else []
    if model.turn % 360 and (isinstance(model, Piece) or model.base_shape != "round"):
        remarks.append(f"turned {model.turn % 360:g}°")
    if ruleset_of(scene).schema.cube and not isinstance(thing, Piece):
        remarks.append(cube_name(cube_at(scene.board, thing.at)))
    return TapedPlace(thing, outline, *_from_edges(scene.board, outline), "; ".join(remarks))


def _build_of(piece: Piece) -> list[str]:
    """What it takes to stand something like it on the table: its size, and each wall's corners and openings."""
    width, depth, height = size_of(piece.shape)
    sizes = (width, depth, height * piece.stretch)[: 2 if height >= EVERY_HEIGHT else 3]
    words = [*filter(None, [piece.kit]), " x ".join(map(in_eighths, sizes)), *piece.traits]
    parts = (
        piece.shape.parts
        if isinstance(piece.shape, Compound)
        else [Part(piece.shape)]
        if isinstance(piece.shape, Wall)
        else []
    )
    wider, _, taller = piece.shape.scale if isinstance(piece.shape, Compound) else (1.0, 1.0, 1.0)
    for wall in (part.shape for part in parts if isinstance(part.shape, Wall) and not part.cut):
        if wall.openings or (len(wall.points) > 2 and not piece.kit):
            lengths = " + ".join(in_eighths(abs(wider) * math.dist(*ends)) for ends in pairwise(wall.points))
            words.append(f"wall {lengths} long")
        for along, wide, sill, tall in wall.openings:
            size = f"{in_eighths(wide * abs(wider))} x {in_eighths(tall * taller * piece.stretch)}"
            kind = f"window {size}, sill {in_eighths(sill * taller * piece.stretch)}" if sill else f"doorway {size}"
            words.append(f"{kind}, {in_eighths(along * abs(wider))} along")
    return words


def _from_edges(board: Board, outline: shapely.Geometry) -> tuple[tuple[float, str], tuple[float, str]]:
    left, near, right, far = outline.bounds
    return min((left, "left"), (board.width - right, "right")), min((near, "near"), (board.depth - far, "far"))


def in_eighths(inches: float) -> str:
    """Inches to the nearest eighth, written as a tape is marked."""
    whole, eighths = divmod(round(abs(inches) * 8), 8)
    fraction = str(Fraction(eighths, 8)) * bool(eighths)
    number = f"{whole} {fraction}".strip() if whole else fraction or "0"
    return f'{"-" * (inches < -1 / 16)}{number}"'
