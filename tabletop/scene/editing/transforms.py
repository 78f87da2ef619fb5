"""Moves, turns, duplicates and mirrors any piece, zone, marker or model."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...errors import reading
from ...geometry import Point, Vec
from .. import parsers as read
from ..board import Board, Zone
from ..marker import Marker
from ..model import Model
from ..names import pick
from ..positions import GivenPlace, coordinates, position, standing_point
from ..scene import Scene, Thing
from ..shape_scaling import centred, scaled
from ..terrain import Piece
from .floors import as_model, on_nearest_floor
from .things import fresh_id, put

# For each way to mirror, whether x and y go to the other side. "centre" is a half turn, as fair tables are laid out.
MIRRORS = {"centre": (True, True), "left-right": (True, False), "near-far": (False, True)}


def middle_of(thing: Thing) -> Vec:
    """The point that `moved` places and `turned` turns about."""
    if isinstance(thing, Zone):
        xs, ys = zip(*thing.outline, strict=True)
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, 0.0
    return about_its_middle(thing).at if isinstance(thing, Piece) else thing.at


def about_its_middle(piece: Piece) -> Piece:
    """The same piece in the same place, with `at` at its middle. Files often give points from the board's corner."""
    shape, middle = centred(piece.shape)
    x, y = _turned(middle, piece.turn)
    return replace(piece, shape=shape, at=(piece.at[0] + x, piece.at[1] + y, piece.at[2]))


def moved(scene: Scene, id: str, to: GivenPlace) -> Scene:
    """Moves the thing's middle to that place. With no z, a piece keeps its own, and others take the lowest floor."""
    thing = scene.thing(id)
    with reading(repr(id)):
        if isinstance(thing, Model | Marker):
            thing = replace(thing, at=standing_point(scene.board, scene.terrain, as_model(thing), to))
            return put(scene, thing if isinstance(thing, Model) else replace(thing, carried_by=None))
        (x, y, *z), middle = coordinates(to), middle_of(thing)
        return put(scene, _shifted(thing, (x - middle[0], y - middle[1], z[0] - middle[2] if z else 0.0)))


def shifted(scene: Scene, ids: Iterable[str], by: GivenPlace) -> Scene:
    """Moves several things together by that many inches."""
    return _put_standing(scene, [_shifted(scene.thing(id), position(by)) for id in ids])


def turned(scene: Scene, id: str, degrees: float) -> Scene:
    """Turns the thing anticlockwise about its middle."""
    return turned_together(scene, [id], degrees)


def turned_together(scene: Scene, ids: Sequence[str], degrees: float) -> Scene:
    """Turns things anticlockwise about their common middle, so that a door stays in its wall."""
    things, degrees = [scene.thing(id) for id in ids], read.angle(degrees)
    middles = [middle_of(thing) for thing in things]
    x, y = (sum(middle[axis] for middle in middles) / max(len(middles), 1) for axis in (0, 1))
    swung = []
    for thing, (own_x, own_y, _) in zip(things, middles, strict=True):
        to_x, to_y = _turned((own_x - x, own_y - y), degrees)
        swung.append(_shifted(_spun(thing, degrees), (round(x + to_x - own_x, 9), round(y + to_y - own_y, 9), 0.0)))
    return _put_standing(scene, swung)


def _spun(thing: Thing, degrees: float) -> Thing:
    if isinstance(thing, Zone):
        x, y, _ = middle_of(thing)
        around = tuple(_turned((px - x, py - y), degrees) for px, py in thing.outline)
        return _shifted(replace(thing, outline=around), (x, y, 0.0))
    if isinstance(thing, Marker):
        return thing
    thing = about_its_middle(thing) if isinstance(thing, Piece) else thing
    return replace(thing, turn=round(thing.turn + degrees, 9) % 360)


def duplicated(scene: Scene, *ids: str, by: GivenPlace = (1.0, -1.0)) -> Scene:
    return _put_copies(scene, [_shifted(scene.thing(id), position(by)) for id in ids])


def mirrored(scene: Scene, *ids: str, across: str = "centre") -> Scene:
    """Adds a copy of each on the other half. Where there are two teams, the copy belongs to the other."""
    flips = MIRRORS[pick(across, MIRRORS, "way to mirror")]
    rivals = dict(zip(scene.teams, reversed(scene.teams), strict=True)) if len(scene.teams) == 2 else {}
    images = (_reflected(scene.thing(id), scene.board, flips) for id in ids)
    copies = [
        each if isinstance(each, Piece) or each.team not in rivals else replace(each, team=rivals[each.team])
        for each in images
    ]
    return _put_copies(scene, copies)


def _reflected(thing: Thing, board: Board, flips: tuple[bool, bool]) -> Thing:
    def over(x: float, y: float) -> Point:
        return round(board.width - x if flips[0] else x, 9), round(board.depth - y if flips[1] else y, 9)

    if isinstance(thing, Zone):
        return replace(thing, outline=tuple(over(*point) for point in thing.outline))
    thing = about_its_middle(thing) if isinstance(thing, Piece) else thing
    at = (*over(*thing.at[:2]), thing.at[2])
    if isinstance(thing, Marker):
        return replace(thing, at=at)
    if all(flips):
        return replace(thing, at=at, turn=(thing.turn + 180) % 360)
    if isinstance(thing, Model):
        return replace(thing, at=at, turn=(180 * flips[0] - thing.turn) % 360)
    return replace(thing, at=at, turn=(180 * flips[1] - thing.turn) % 360, shape=scaled(thing.shape, (-1, 1, 1)))


def _put_copies(scene: Scene, copies: list[Thing]) -> Scene:
    named: list[Thing] = []
    for copy in copies:
        named.append(replace(copy, id=fresh_id(scene, copy.id, (each.id for each in named))))
    # Two portals that are copied together lead to each other. One that is copied alone leads nowhere.
    ids = {copy.id: new.id for copy, new in zip(copies, named, strict=True)}
    paired = [replace(it, paired_with=ids.get(it.paired_with or "")) if isinstance(it, Piece) else it for it in named]
    return _put_standing(scene, paired)


def _put_standing(scene: Scene, things: list[Thing]) -> Scene:
    """Puts the things on the table, terrain first, so that models and markers can stand on it."""
    scene = put(scene, *(thing for thing in things if isinstance(thing, Piece | Zone)))
    return put(scene, *(on_nearest_floor(scene.terrain, each) for each in things if isinstance(each, Model | Marker)))


def _shifted(thing: Thing, by: Vec) -> Thing:
    if isinstance(thing, Zone):
        return replace(thing, outline=read.polygon(read.as_read([(x + by[0], y + by[1]) for x, y in thing.outline])))
    return replace(thing, at=position(read.as_read([start + step for start, step in zip(thing.at, by, strict=True)])))


def _turned(point: Point, degrees: float) -> Point:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return round(cos * point[0] - sin * point[1], 9), round(sin * point[0] + cos * point[1], 9)
