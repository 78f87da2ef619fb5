"""Routes and reach under the scene's own game."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ...geometry.vectors import Vec
from ...scene.errors import SceneError, reading
from ...scene.model import Model
from ...scene.names import pick
from ...scene.positions import Place, standing_point
from ...scene.scene import Scene
from ..games import ruleset_of
from ..handbooks import movement_of
from ..sight.layout import Layout
from ..sight.verdicts import layout_of
from .movement import Mode, Mover
from .route import Reach, Route

_MOST_WAYPOINTS = 30


def modes_of(scene: Scene, model: Model) -> tuple[Mode, ...]:
    """The first is the game's ordinary move. One that has `needs` is not the model's to make."""
    return movement_of(scene).modes(scene, model)


def mode_named(scene: Scene, model: Model, name: str | None) -> Mode:
    """None is the ordinary move. So are "move" and "walk", whatever the game calls it."""
    modes = {mode.name: mode for mode in modes_of(scene, model)}
    ordinary = next(iter(modes.values()))
    modes |= {word: ordinary for word in ("move", "walk") if word not in modes}
    with reading(scene.title):
        return ordinary if name is None else modes[pick(str(name), modes, "mode")]


def usual_allowance(scene: Scene, model: Model, mode: str | None = None) -> float:
    """The model's own if its stats give one, else that of the game's usual model. Infinite if the mode has none."""
    own, usual = mode_named(scene, model, mode).allowance, replace(model, stats=movement_of(scene).usual_stats)
    if own is None:
        own = mode_named(replace(scene, own_rules=scene.rules), usual, mode).allowance
    return math.inf if own is None else own


def mover_for(scene: Scene, model: Model, mode: str | None = None, careful: bool = False) -> Mover:
    """Kept with the scene: ask about the scene as it was before the drag, and each frame reuses one search."""
    return layout_of(scene).once(_mover, model.id, mode_named(scene, model, mode).name, careful)


def _mover(layout: Layout, id: str, mode: str, careful: bool) -> Mover:
    model = layout.scene.model(id)
    return mode_named(layout.scene, model, mode).mover(layout, model, careful)


def reach_of(
    scene: Scene, model: Model, mode: str | None = None, limit: float | None = None, careful: bool = False
) -> Reach:
    """Every spot at which one move may end. `limit` takes the place of the usual allowance."""
    return mover_for(scene, model, mode, careful).reach(usual_allowance(scene, model, mode) if limit is None else limit)


def route_to(
    scene: Scene, model: Model, to: Place, mode: str | None = None, via: Sequence[Place] = (), careful: bool = False
) -> Route:
    """`to` is a point, a cube, or the id of an enemy to close with."""
    mover = mover_for(scene, model, mode, careful)
    if isinstance(via, str) or len(via) > _MOST_WAYPOINTS:
        raise SceneError(f"{scene.title}: via: give a list of at most {_MOST_WAYPOINTS} points")
    if isinstance(to, str) and (scene.find_model(to) or ruleset_of(scene).schema.cube is None):
        enemy = scene.model(to)
        if via or not scene.are_enemies(model, enemy):
            raise SceneError(f"{scene.title}: a route to a model takes no waypoints, and must be to an enemy")
        return mover.route_to_enemy(enemy)
    return mover.route(_point(scene, model, to, "at"), [_point(scene, model, each, "via") for each in via])


def _point(scene: Scene, model: Model, place: Place, key: str) -> Vec:
    with reading(f"{scene.title}: {key}"):
        x, y, z = standing_point(scene.board, scene.terrain, model, place)
    return x, y, 0.0 if ruleset_of(scene).schema.is_flat else z
