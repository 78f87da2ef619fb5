"""A quick dispute: a few readings from a tape laid between two models, made into an ordinary scene."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import shapely
from shapely.affinity import translate

from ...geometry import Floats, Vec
from ...geometry.footprint import exact_base
from ...scene import Model, Piece, Scene, SceneError, Terrain, Weapon, reading
from ...scene import parsers as read
from ...scene.dispute import SHOOTER as SHOOTER
from ...scene.dispute import TARGET as TARGET
from ...scene.dispute import Dispute as Dispute
from ...scene.dispute import Figure as Figure
from ...scene.dispute import Length
from ...scene.dispute import Obstacle as Obstacle
from ...scene.editing.piece_sizes import resized
from ...scene.editing.things import put
from ...scene.editing.transforms import turned
from ...scene.names import comparable, pick
from ...scene.schema import Schema, pick_game
from ...scene.shape_keys import USUAL_THICKNESS
from ...scene.units import inches
from ..editing.additions import add_model, add_terrain
from ..editing.keys import new_table, with_board
from ..format.board import WIDEST_BOARD
from ..kit import whole_kit
from ..rosters.catalogue import faction_named

_MARGIN = 2.0
_CONTACT = 1e-4
# The usual width and height of each, and how far its sill is above its floor.
OPENINGS = {"window": (1.0, 1.0, 0.9), "doorway": (1.5, 2.2, 0.0)}
# An opening belongs to the floor of a model that is this near. The wall goes on this far round it.
_SAME_ROOM, _STOREY, _FRAME = 3.0, 3.0, 0.5
# Each as it lies across the tape: x is its width, and y its depth. Any of the kit's pieces is a kind too.
OBSTACLE_KINDS: dict[str, dict[str, Any]] = {
    "wall": {"box": [4, 0.25, 3], "look": "brick"},
    "window": {"wall": [[-2, 0], [2, 0]], "height": _STOREY, "look": "brick"},
    "doorway": {"wall": [[-2, 0], [2, 0]], "height": _STOREY, "look": "brick"},
    "barricade": {"box": [3, 0.5, 1], "traits": ["low"], "look": "sandbags"},
    "crate": {"box": [1, 1, 1], "traits": ["low"], "look": "crate"},
    "container": {"box": [5, 2.5, 2.5], "look": "container"},
    "building": {"box": [6, 4, 3], "look": "concrete"},
    "pillar": {"cylinder": [1, 3], "look": "concrete"},
    "hill": {"cylinder": [6, 1], "traits": ["hill"], "look": "grass"},
    "wood": {"cylinder": [5, 4], "traits": ["hiding", "cover"], "colour": "#3f7a3a"},
    "smoke": {"cylinder": [4, 6], "traits": ["smoke"]},
}


def dispute_scene(dispute: Dispute, schemas: Mapping[str, Schema]) -> Scene:
    """The dispute as a scene, centred on the board: a model called SHOOTER on the left, and one called TARGET."""
    schema = schemas[pick_game(dispute.rules, schemas)]
    with reading("distance"):
        distance = read.not_negative(dispute.distance)
        if distance > WIDEST_BOARD:
            raise SceneError(f'{distance:g}" is longer than any table. For millimetres, write "{distance:g}mm"')
        distance = _level(distance, dispute) if dispute.direct and not schema.is_flat else distance
    # The tape lies along the x axis, from the shooter's base at the origin.
    scene = _with_figure(new_table(schema, "Dispute"), schema, SHOOTER, dispute.shooter, 0.0)
    scene = _with_figure(scene, schema, TARGET, dispute.target, distance)
    if dispute.weapon is not None:
        with reading("weapon"):
            scene = put(scene, replace(scene.model(SHOOTER), weapons=(_weapon(dispute.weapon, schema),)))
    models = scene.models
    for number, obstacle in enumerate(dispute.obstacles, 1):
        with reading(f"obstacle {number}"):
            scene = _with_obstacle(scene, obstacle, models, distance)
    # The heights that the players gave stand, whatever the obstacles overlap.
    return _centred(replace(scene, models=models, dispute=dispute), schema)


def is_as_read(scene: Scene, schemas: Mapping[str, Schema]) -> bool:
    """Whether the table is still just what its tape readings give."""
    with suppress(SceneError):
        if scene.dispute and [model.id for model in scene.models] == [SHOOTER, TARGET]:
            made, now = _figures_of(dispute_scene(scene.dispute, schemas)), _figures_of(scene)
            return made.shape == now.shape and np.allclose(made, now, rtol=0, atol=_CONTACT)  # saving rounds
    return False


def _figures_of(scene: Scene) -> Floats:
    corners = (piece.placed.to_table(piece.placed.solid.vertices) for piece in scene.terrain)
    return np.concatenate(
        [np.ravel([each.volume for each in scene.models]), *(np.sort(it, 0).ravel() for it in corners)]
    )


def _level(direct: float, dispute: Dispute) -> float:
    with reading("standing on"):
        rise = abs(read.not_negative(dispute.shooter.standing_on) - read.not_negative(dispute.target.standing_on))
    if direct < rise:
        raise SceneError(f'measured direct, {direct:g}" is less than the {rise:g}" between their floors')
    return math.sqrt(direct**2 - rise**2)


def _with_figure(scene: Scene, schema: Schema, id: str, figure: Figure, edge: float) -> Scene:
    with reading(id):
        with reading("standing on"):
            z = 0.0 if schema.is_flat else read.not_negative(figure.standing_on)
        sizes = {key: size for key, size in (("base", figure.base), ("height", figure.height)) if size is not None}
        team, outwards = ("red", -1) if id == SHOOTER else ("blue", 1)
        scene = add_model(scene, schema, team, (0, 0, z), figure.preset, id=id, turn=90 + 90 * outwards, **sizes)
        model = scene.model(id)
        at = edge + outwards * model.base[0] / 2, 0.0
        if z >= read.SMALLEST:
            scene = add_terrain(scene, f"under-{id}", box=(*model.base, z), at=at, look="concrete")
        return put(scene, replace(model, at=(*at, z)))


def _weapon(typed: Length, schema: Schema) -> Weapon:
    if not isinstance(typed, str) or not typed.strip()[:1].isalpha():
        return Weapon("weapon", {"range": read.count(typed) if schema.cube else read.not_negative(typed)})
    listed = {arm.name: arm.weapon for arm in faction_named(schema, None).arms}
    return listed[pick(typed, listed, "weapon")]


def _with_obstacle(scene: Scene, obstacle: Obstacle, models: tuple[Model, ...], distance: float) -> Scene:
    kind = _kind(obstacle.kind)
    keys, sizes = OBSTACLE_KINDS.get(kind, {"piece": kind}), (obstacle.width, obstacle.depth, obstacle.height)
    if kind in OPENINGS:
        keys, sizes = keys | _pierced_wall(obstacle, kind, _floor_at(obstacle, models, distance)), (None, None, None)
    elif (obstacle.sill, obstacle.opening_width, obstacle.opening_height) != (None, None, None):
        raise SceneError(f"a sill and an opening's size go only with a window or a doorway, not a {kind}")
    scene = add_terrain(scene, kind, **keys)
    id = scene.terrain.pieces[-1].id
    scene = turned(resized(scene, id, *sizes), id, 90)
    piece = scene.terrain.pieces[-1]
    (near, right, _), (_, left, _) = piece.placed.bounds.tolist()
    with reading("side"):
        side = inches(obstacle.side)
    y = -side - ((left + right) / 2 if not obstacle.side_to_edge else left if side >= 0 else right)
    piece = replace(piece, at=(0.0, y, 0.0))
    if obstacle.touching:
        x = _step_to_touch(piece, _touched(obstacle.touching, models))
    else:
        x = _along(obstacle, distance) - near
    return put(scene, replace(piece, at=(x, y, 0.0)))


def _floor_at(obstacle: Obstacle, models: tuple[Model, ...], distance: float) -> float:
    """The height of the floor that an opening is on: that of the model at it, or else the table's."""
    if obstacle.touching:
        return _touched(obstacle.touching, models).at[2]
    along = _along(obstacle, distance)
    gap, floor = min((along, models[0].at[2]), (distance - along, models[1].at[2]))
    return floor if gap <= _SAME_ROOM else 0.0


def _touched(typed: str, models: tuple[Model, ...]) -> Model:
    return models[pick(typed, (SHOOTER, TARGET), "model to touch") == TARGET]


def _pierced_wall(obstacle: Obstacle, kind: str, floor: float) -> dict[str, Any]:
    """The [[terrain]] keys of a wall with a window or a doorway in its middle."""

    def length(name: str, usual: float, parse: Callable[[object], float] = read.size) -> float:
        with reading(name.replace("_", " ")):
            return usual if getattr(obstacle, name) is None else parse(getattr(obstacle, name))

    usual_width, usual_height, usual_sill = OPENINGS[kind]
    wide, tall = length("opening_width", usual_width), length("opening_height", usual_height)
    sill = length("sill", floor + usual_sill, read.not_negative)
    width, height = (
        length("width", max(4.0, wide + 2 * _FRAME)),
        length("height", max(floor + _STOREY, sill + tall + _FRAME)),
    )
    if sill >= height:
        raise SceneError(f'its sill, at {sill:g}", is not below the top of its wall. Measure both from the table')
    if sill + tall <= floor and obstacle.touching:
        raise SceneError(
            f'it would be below the floor that the model stands on, at {floor:g}". Measure its sill from the table'
        )
    if wide >= width:
        raise SceneError(f'an opening {wide:g}" wide does not fit in a wall {width:g}" wide')
    opening = {"along": width / 2, "width": wide, "sill": sill, "height": tall}
    keys = {"wall": [[-width / 2, 0], [width / 2, 0]], "height": height, "openings": [opening]}
    return keys | {"thickness": length("depth", USUAL_THICKNESS)}


def _kind(typed: str) -> str:
    if comparable(typed) in OBSTACLE_KINDS:
        return comparable(typed)
    return pick(typed, (*OBSTACLE_KINDS, *(each.name for each in whole_kit().pieces)), "kind")


def _along(obstacle: Obstacle, distance: float) -> float:
    if obstacle.along is None:
        raise SceneError("say how far along the tape it is, or which model is touching it")
    with reading("along"):
        along = read.not_negative(obstacle.along)
        if along > distance:
            raise SceneError(f'{along:g}" is beyond the target, which is {distance:g}" away')
    return along


def _step_to_touch(piece: Piece, model: Model) -> float:
    """How far along the tape the piece must go to rest against the front of the base."""
    base, radius = exact_base(model.volume)
    towards = 1 if model.id == SHOOTER else -1
    left, _, right, _ = piece.footprint.bounds
    start = step = model.at[0] + towards * model.base[0] - (left if towards > 0 else right)
    # Moving by the gap can never overshoot.
    while abs(step - start) <= right - left + 2 * model.base[0]:
        gap = translate(piece.footprint, step).distance(base) - radius
        if gap < _CONTACT:
            return step
        step -= towards * gap
    raise SceneError(f"it is too far to the side to touch the {model.id}")


def _centred(scene: Scene, schema: Schema) -> Scene:
    bases = [shapely.buffer(*exact_base(model.volume)) for model in scene.models]
    left, near, right, far = shapely.total_bounds([*bases, *(piece.footprint for piece in scene.terrain)]).tolist()
    unit = schema.cube or 1.0
    needed = (math.ceil((span + 2 * _MARGIN) / unit) * unit for span in (right - left, far - near))
    width, depth = map(max, needed, schema.board)
    x, y = round((width - left - right) / 2, 3), round((depth - near - far) / 2, 3)
    if schema.cube:
        # The tape runs through the middles of cubes, from that of the shooter's, and not along a line between them.
        shooter_x = scene.models[0].at[0]
        x, y = ((x + shooter_x) // unit + 0.5) * unit - shooter_x, (y // unit + 0.5) * unit

    def shifted(at: Vec) -> Vec:
        return round(at[0] + x, 9), round(at[1] + y, 9), at[2]

    return replace(
        with_board(scene, schema, size=(width, depth)),
        terrain=Terrain(tuple(replace(piece, at=shifted(piece.at)) for piece in scene.terrain)),
        models=tuple(replace(model, at=shifted(model.at)) for model in scene.models),
    )
