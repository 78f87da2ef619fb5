"""Moves in play: asking where a model goes, checking that, and making the move."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import shapely

from ...geometry import AT_LIMIT, BUMP, TOUCHING, Floats, Vec
from ...geometry.footprint import exact_base
from ...geometry.volume import between_heights
from ...scene import Model, Piece, Scene, cube_name, reading
from ...scene.positions import floors_at, standing_point
from ..ground import trodden
from ..movement.destinations import why_no_footing, why_not_vacant
from ..movement.route import Route, length_text
from ..movement.routes import route_to
from ..places import Place, cube_at, rounded_point
from ..referee import Referee
from ..sight import Layout
from ..spots import size_of, volumes_at
from .events import Moved
from .questions import Destination, Question
from .table import Table

# A move is checked this often for the terrain that it crosses, in inches.
_STEP = 0.2
_AT_THE_EDGE = 0.25


def at_spot(scene: Scene, model: Model, at: Vec) -> Scene:
    """The scene with the model on the table at that spot."""
    moved = replace(model, at=at, off_table=None)
    return scene.with_everyone(moved if each.id == model.id else each for each in scene.everyone)


def ask_spot(table: Table, id: str, text: str, team: str | None = None, near: Vec | None = None) -> Vec:
    """Asks for a spot at which the model could stand, and returns it. `near` says where to look for one."""
    place = table.ask(Question("place", team or table[id].team, text, model=id, stands=True, near=near))
    with reading(id):
        spot = rounded_point(standing_point(table.scene.board, table.scene.terrain, table[id], place))
    require_room(table, id, spot)
    return spot


def ask_spot_near(
    table: Table, id: str, origin: Model | Place, inches: float, text: str, team: str | None = None
) -> Vec:
    """Asks for a spot at which the model could stand, within so many inches of a model or a place."""
    spot = ask_spot(table, id, text, team, near=origin.at)
    is_near = table.are_within(replace(table[id], at=spot), origin, inches)
    table.require(is_near, f'{id} must stand within {inches:g}" of {origin.id}.')
    return spot


def require_room(table: Table, id: str, spot: Vec) -> None:
    why_not = why_no_room(table.layout, table[id], spot)
    table.require(not why_not, why_not)


def why_no_room(layout: Layout, model: Model, spot: Vec) -> str:
    """Why the model cannot stand there, or "" if it can. As on a route, its rim may dig into a slope."""
    return why_no_footing(layout, model, spot) or why_not_vacant(layout, model, spot) or ""


def ask_path(table: Table, id: str, allowance: float, mode: str | None = None, target: str | None = None) -> Route:
    """Asks where the model goes, and returns the legal way there within the allowance. The move is not made yet."""
    model, allowance = table[id], max(allowance, 0)
    text = f"Move {id}, up to {_length(table, allowance)}" + (f", into contact with {target}" if target else "")
    to = table.ask(Question("path", model.team, text, model=id, allowance=allowance, mode=mode, target=target))
    with reading(id):
        route = route_for(table.referee, id, mode, to)
    table.require(route.cost is not None, " ".join(route.reasons) or "There is no way there.")
    path, cost = tuple(map(rounded_point, route.path or [route.to])), route.cost or 0.0
    too_far = f"The move costs {_length(table, cost)}, and {id} has {_length(table, allowance)}."
    table.require(cost <= allowance + AT_LIMIT, too_far)
    require_room(table, id, path[-1])
    return replace(route, to=path[-1], path=path if path[0] == model.at else (model.at, *path), cost=cost)


def route_for(referee: Referee, id: str, mode: str | None, to: Destination) -> Route:
    """The cheapest route to a destination. It is kept, since an action is run again for each answer."""
    at, *via = (place if isinstance(place, str) else tuple(place) for place in (to.at, *to.via))
    return referee.once(route_to, referee.scene.model(id), at, mode, tuple(via))


def follow(table: Table, id: str, route: Route) -> None:
    """Moves the model to the end of the route, and logs that."""
    table.events.append(Moved(id, route.path))
    table.put(id, route.to)
    table.say(f"{id} moves to {spot_name(table, route.to)}, at a cost of {_length(table, route.cost or 0)}.")


def spot_name(table: Table, at: Vec) -> str:
    """The spot's cube, or else its x and y and any height above the table, for the log."""
    if table.ruleset.schema.cube:
        return cube_name(cube_at(table.scene.board, at))
    x, y, z = at
    return f"({x:.1f}, {y:.1f})" + f' and {z:.1f}" up' * (round(z, 1) > 0)


def _length(table: Table, cost: float) -> str:
    return length_text(cost, "cubes" if table.ruleset.schema.cube else "inches")


def spots_along(path: Sequence[Vec], apart: float = 0.5) -> Iterator[Vec]:
    yield path[0]
    for start, end in pairwise(path):
        yield from map(rounded_point, spots_between(start, end, apart)[1:])


def spots_between(start: Vec, end: Vec, apart: float) -> Floats:
    return np.linspace(start, end, min(math.ceil(math.dist(start, end) / apart), 10_000) + 1)


def crossed(scene: Scene, model: Model, points: tuple[Vec, ...], trait: str) -> list[Piece]:
    """The pieces with the trait that the base overlaps anywhere on its way."""
    spots = np.array([*spots_along(points, _STEP)])
    return scene.terrain.where(trodden(scene.terrain, volumes_at(size_of(model), spots), trait).max(axis=0))


def volumes_above(model: Model, spots: Floats, above: float) -> Floats:
    """The model's volume at each spot, from `above` inches over its base up to its head."""
    size = between_heights(size_of(model), above, max(model.height, above + BUMP))
    return volumes_at(size, spots + np.array([0.0, 0.0, above]))


def floor_below(scene: Scene, model: Model, at: Vec) -> float:
    floors = floors_at(scene.terrain, model, *at[:2])
    return float(max(floors[floors <= at[2] + BUMP + TOUCHING], default=floors[0]))


def require_distance(table: Table, id: str, spot: Vec, section: str, but_for: str | None = None) -> None:
    """Requires that the spot be at least an inch from every enemy, other than one that the move is meant to reach."""
    moved = replace(table[id], at=spot)
    enemies = (each for each in table.scene.enemies_of(moved) if each.id != but_for)
    near = [each.id for each in enemies if table.distance(moved, each) < 1 - AT_LIMIT]
    table.require(not near, f'{id} would end within 1" of {", ".join(near)}. ({section})')


def touches_edge(model: Model, edge: shapely.Geometry) -> bool:
    """Whether the base is against that edge of the board, as nearly as a player can drag it."""
    base, radius = exact_base(model.volume)
    return bool(edge.dwithin(base, radius + _AT_THE_EDGE))
