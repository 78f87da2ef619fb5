"""A model's modes, routes and reach, asked of a referee."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

import shapely

from ...geometry import BUMP, Vec
from ...geometry.volume import outer_radius
from ...scene import Model, SceneError, reading
from ...scene.names import pick
from ...scene.positions import GivenPlace, standing_point
from ...scene.shapes import Mesh
from ..referee import Referee
from ..sight import Layout
from .modes import Mode, Mover
from .route import Reach, Route

_MOST_WAYPOINTS = 30


def modes_of(referee: Referee, model: Model) -> tuple[Mode, ...]:
    """The model's modes, the ordinary move first. One that has `needs` is not the model's to make."""
    return referee.once(referee.ruleset.movement.modes, model)


def mode_named(referee: Referee, model: Model, name: str | None) -> Mode:
    """The model's mode of that name. None is the ordinary move, as are "move" and "walk" in any game."""
    modes = {mode.name: mode for mode in modes_of(referee, model)}
    ordinary = next(iter(modes.values()))
    modes |= {word: ordinary for word in ("move", "walk") if word not in modes}
    with reading(referee.scene.title):
        return ordinary if name is None else modes[pick(str(name), modes, "mode")]


def usual_allowance(referee: Referee, model: Model, mode: str | None = None) -> float:
    """How far one move goes, by the model's stats or else the game's usual ones. Infinite if the mode has no limit."""
    own, usual = mode_named(referee, model, mode).allowance, replace(model, stats=referee.ruleset.movement.usual_stats)
    if own is None:
        own = mode_named(referee.on(replace(referee.scene, own_rules=referee.scene.rules)), usual, mode).allowance
    return math.inf if own is None else own


def mover_for(referee: Referee, model: Model, mode: str | None = None, careful: bool = False) -> Mover:
    """The model's route finder, kept with the scene: ask about the scene before a drag, and frames share a search."""
    return referee.once(_mover, model.id, mode_named(referee, model, mode).name, careful)


def _mover(referee: Referee, id: str, mode: str, careful: bool) -> Mover:
    model = referee.scene.model(id)
    return mode_named(referee, model, mode).mover(referee.layout, model, careful)


def reach_of(
    referee: Referee, model: Model, mode: str | None = None, limit: float | None = None, careful: bool = False
) -> Reach:
    """Every spot at which one move may end. `limit` takes the place of the usual allowance."""
    mover = mover_for(referee, model, mode, careful)
    return mover.reach(usual_allowance(referee, model, mode) if limit is None else limit)


def route_to(
    referee: Referee,
    model: Model,
    to: GivenPlace,
    mode: str | None = None,
    via: Sequence[GivenPlace] = (),
    careful: bool = False,
) -> Route:
    """The model's cheapest route to a point, to a cube, or into contact with the enemy whose id is `to`."""
    scene, mover = referee.scene, mover_for(referee, model, mode, careful)
    if isinstance(via, str) or not isinstance(via, Collection) or len(via) > _MOST_WAYPOINTS:
        raise SceneError(f"{scene.title}: via: give a list of at most {_MOST_WAYPOINTS} points")
    if isinstance(to, str) and (scene.find_model(to) or referee.ruleset.schema.cube is None):
        enemy = scene.model(to)
        if via or not scene.are_enemies(model, enemy):
            raise SceneError(f"{scene.title}: a route to a model takes no waypoints, and must be to an enemy")
        route = mover.route_to_enemy(enemy)
    else:
        route = mover.route(_point(referee, model, to, "at"), [_point(referee, model, each, "via") for each in via])
    on = referee.ruleset.named.on(referee, model)
    left_out = *on.unknown(), *on.able_to_change("move")
    return replace(route, warnings=_mesh_warnings(referee, model, route), not_applied=left_out)


def _mesh_warnings(referee: Referee, model: Model, route: Route) -> tuple[str, ...]:
    """A warning for each broken mesh that the base meets on the route, or if there is none, on the straight way."""
    if not (broken := referee.layout.once(_broken_meshes)):
        return ()
    way = shapely.LineString([point[:2] for point in (model.at, *route.path, route.to)])
    return tuple(
        f"{id}'s mesh is too broken to have an inside, so the route may be wrong where it meets it."
        for id, outline in broken.items()
        if outline.dwithin(way, outer_radius(model.volume) + BUMP)
    )


def _broken_meshes(layout: Layout) -> dict[str, shapely.Geometry]:
    meshes = (piece for piece in layout.scene.terrain if piece.is_body and isinstance(piece.shape, Mesh))
    return {piece.id: piece.footprint.convex_hull for piece in meshes if not piece.placed.solid.has_an_inside}


def _point(referee: Referee, model: Model, place: GivenPlace, key: str) -> Vec:
    scene = referee.scene
    with reading(f"{scene.title}: {key}"):
        x, y, z = standing_point(scene.board, scene.terrain, model, place)
    return x, y, 0.0 if referee.ruleset.schema.is_flat else z
