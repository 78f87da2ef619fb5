"""Moves that the players make, and pushes that the rules make."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...geometry.arrays import Flags, Floats
from ...geometry.contact import overlaps
from ...geometry.footprint import flat_gap
from ...geometry.tolerances import AT_LIMIT, BUMP, TOUCHING
from ...geometry.vectors import Vec
from ...geometry.volume import between_heights, inset, outer_radius
from ...scene.board import cube_name
from ...scene.entry import reading
from ...scene.model import Model
from ...scene.placing import floors_at, standing_point
from ...scene.scene import Scene
from ...scene.terrain import Piece
from ..games import ruleset_of
from ..moving.endings import why_no_footing, why_not_vacant
from ..moving.route import amount
from ..places import cube_at
from ..routes import route_to
from ..verdicts import layout_of
from .questions import Path, Question
from .table import Table, tidy

# Pushes are checked this often along their way.
_STEP = 0.05


def at_spot(scene: Scene, model: Model, at: Vec) -> Scene:
    """With the model on the table there."""
    moved = replace(model, at=at, off_table=None)
    return scene.with_everyone(moved if each.id == model.id else each for each in scene.everyone)


def ask_spot(table: Table, id: str, text: str, team: str | None = None) -> Vec:
    """Somewhere that the model could stand."""
    place = table.ask(Question("place", team or table[id].team, text, model=id, stands=True))
    with reading(id):
        spot = tidy(standing_point(table.scene.board, table.scene.terrain, table[id], place))
    require_room(table, id, spot)
    return spot


def require_room(table: Table, id: str, spot: Vec) -> None:
    why_not = why_no_room(table.scene, table[id], spot)
    table.require(not why_not, why_not)


def why_no_room(scene: Scene, model: Model, spot: Vec) -> str:
    """By the route finder's own test, under which the rim of a base may dig into a slope."""
    layout = layout_of(scene)
    return why_no_footing(layout, model, spot) or why_not_vacant(layout, model, spot) or ""


def ask_path(table: Table, id: str, allowance: float, mode: str | None = None, target: str | None = None) -> Path:
    """A move within the allowance, which starts where the model stands. It is not made yet."""
    scene, model, allowance = table.scene, table[id], max(allowance, 0)
    text = f"Move {id}, up to {_length(scene, allowance)}" + (f", into contact with {target}" if target else "")
    path = table.ask(Question("path", model.team, text, model=id, allowance=allowance, mode=mode, target=target))
    with reading(id):
        path = path if isinstance(path, Path) else Path.along(route_to(scene, model, path, mode))
    points = tuple(map(tidy, path.points))
    path = replace(path, points=points if points[0] == model.at else (model.at, *points))
    table.require(not path.why_not, path.why_not)
    too_far = f"The move costs {_length(scene, path.cost)}, and {id} has {_length(scene, allowance)}."
    table.require(path.cost <= allowance + AT_LIMIT, too_far)
    require_room(table, id, path.points[-1])
    return path


def follow(table: Table, id: str, path: Path) -> None:
    scene, end = table.scene, path.points[-1]
    table.put(id, end)
    table.say(f"{id} moves to {spot_name(scene, end)}, at a cost of {_length(scene, path.cost)}.")


def spot_name(scene: Scene, at: Vec) -> str:
    return cube_name(cube_at(scene.board, at)) if ruleset_of(scene).schema.cube else "({:.1f}, {:.1f})".format(*at)


def _length(scene: Scene, cost: float) -> str:
    return amount(cost, "cubes" if ruleset_of(scene).schema.cube else "inches")


def spots_along(path: Path, apart: float = 0.5) -> Iterator[Vec]:
    yield path.points[0]
    for start, end in pairwise(path.points):
        yield from map(tidy, _spots(start, end, apart)[1:])


def _spots(start: Vec, end: Vec, apart: float = _STEP) -> Floats:
    return np.linspace(start, end, min(math.ceil(math.dist(start, end) / apart), 10_000) + 1)


def crossed(scene: Scene, model: Model, points: tuple[Vec, ...], trait: str) -> list[Piece]:
    """The pieces with the trait that the base overlaps anywhere on its way."""
    terrain, flagged = scene.terrain, scene.terrain.having(trait)
    spots = np.array([*spots_along(Path(points, 0.0), 4 * _STEP)])
    met = overlaps(terrain.obstacles, flagged, _volumes(model, spots, -2 * TOUCHING))
    return terrain.where(np.asarray(met.any(axis=0)))


def _volumes(model: Model, spots: Floats, above: float) -> Floats:
    """From that far above the base, up to the head."""
    volumes = np.tile(between_heights(model.volume, above, max(model.height, above + BUMP)), (len(spots), 1))
    volumes[:, :4] += np.c_[spots[:, :2] - model.at[:2], spots[:, 2], spots[:, 2]]
    return volumes


def _first_contact(
    scene: Scene, model: Model, spots: Floats, pieces: Flags, others: tuple[Model, ...]
) -> tuple[int, str | None]:
    """The last spot that is free, and what is in the way at the next. What it starts in does not stop it."""
    is_flat, volumes = ruleset_of(scene).schema.is_flat, _volumes(model, spots, BUMP + 2 * TOUCHING)
    met = overlaps(layout_of(scene).obstacles if is_flat else scene.terrain.obstacles, pieces, volumes)
    met &= ~met[0]
    level = [each for each in others if each.at[2] < model.volume.top and model.at[2] < each.volume.top]
    for index, (x, y, _) in enumerate(spots[1:], 1):
        if met[index].any():
            return index - 1, scene.terrain.where(met[index])[0].id
        base = inset(model.volume._replace(x=x, y=y), TOUCHING / 2)
        for other in level:
            if flat_gap(base, other.volume) == 0 < flat_gap(inset(model.volume, TOUCHING), other.volume):
                return index - 1, other.id
    return len(spots) - 1, None


EDGE = "the board's edge"


class Shove(NamedTuple):
    start: Vec
    stopped_by: str | None  # a model's id, a piece's, or EDGE
    fall: float


def push(table: Table, id: str, away_from: Vec, inches: float) -> Shove:
    """Straight away until it meets something, and then down onto whatever is below."""
    scene, model = table.scene, table[id]
    angle = math.atan2(model.at[1] - away_from[1], model.at[0] - away_from[0])
    spots = _spots(
        model.at, (model.at[0] + inches * math.cos(angle), model.at[1] + inches * math.sin(angle), model.at[2])
    )
    margin = outer_radius(model.volume) - AT_LIMIT
    is_inside = (spots[:, :2] >= margin) & (spots[:, :2] <= np.array([scene.board.width, scene.board.depth]) - margin)
    inside = int(np.cumprod([True, *is_inside.all(axis=1)[1:]]).sum())
    others = tuple(each for each in scene.models if each.id != id)
    last, stopper = _first_contact(scene, model, spots[:inside], scene.terrain.bodies, others)
    stopper = stopper or (EDGE if inside < len(spots) else None)
    x, y, z = spots[last]
    floor = z if ruleset_of(scene).schema.is_flat else floor_below(scene, model, (x, y, z))
    table.put(id, (x, y, floor))
    table.say(f'{id} is pushed {math.dist(model.at[:2], (x, y)):.1f}"' + (f", into {stopper}." if stopper else "."))
    return Shove(model.at, stopper, max(z - floor, 0.0))


def push_freely(table: Table, id: str, team: str, inches: float, is_exact: bool = False) -> Shove:
    """Towards a point that the team picks, and unless it `is_exact` no further than that point."""
    model = table[id]
    place = table.ask(Question("place", team, f'Push {id} {inches:g}" towards where?', model=id, allowance=inches))
    with reading(id):
        x, y, _ = standing_point(table.scene.board, table.scene.terrain, model, place)
    distance = inches if is_exact else min(inches, math.dist(model.at[:2], (x, y)))
    return push(table, id, (2 * model.at[0] - x, 2 * model.at[1] - y, 0.0), distance)


def floor_below(scene: Scene, model: Model, at: Vec) -> float:
    floors = floors_at(scene.terrain, model, *at[:2])
    return float(max(floors[floors <= at[2] + BUMP + TOUCHING], default=floors[0]))


def require_distance(table: Table, id: str, spot: Vec, section: str, but_for: str | None = None) -> None:
    """A move ends 1" from every enemy, other than one that it is meant to reach."""
    scene, moved = table.scene, replace(table[id], at=spot)
    distance = ruleset_of(scene).distance
    near = [each.id for each in scene.enemies_of(moved) if each.id != but_for and distance(moved, each) < 1 - AT_LIMIT]
    table.require(not near, f'{id} would end within 1" of {", ".join(near)}. ({section})')
