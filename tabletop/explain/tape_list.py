"""The measurements that put a plan on a real table: each thing's distance from its two nearest edges."""

from fractions import Fraction
from typing import NamedTuple

import shapely

from ..games import ruleset_of
from ..geometry.footprint import rim
from ..rules.places import cube_at
from ..scene import Board, Marker, Model, Piece, Scene, cube_name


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
    if model.turn % 360 and (isinstance(model, Piece) or model.base_shape != "round"):
        remarks.append(f"turned {model.turn % 360:g}°")
    if ruleset_of(scene).schema.cube and not isinstance(thing, Piece):
        remarks.append(cube_name(cube_at(scene.board, thing.at)))
    return TapedPlace(thing, outline, *_from_edges(scene.board, outline), ", ".join(remarks))


def _from_edges(board: Board, outline: shapely.Geometry) -> tuple[tuple[float, str], tuple[float, str]]:
    left, near, right, far = outline.bounds
    return min((left, "left"), (board.width - right, "right")), min((near, "near"), (board.depth - far, "far"))


def in_eighths(inches: float) -> str:
    """Inches to the nearest eighth, written as a tape is marked."""
    whole, eighths = divmod(round(abs(inches) * 8), 8)
    fraction = str(Fraction(eighths, 8)) * bool(eighths)
    number = f"{whole} {fraction}".strip() if whole else fraction or "0"
    return f'{"-" * (inches < -1 / 16)}{number}"'
