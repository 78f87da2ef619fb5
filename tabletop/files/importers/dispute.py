"""A quick dispute: a few readings from a tape laid between two models, made into an ordinary scene."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import shapely
from shapely.affinity import translate

from ...geometry import Vec
from ...geometry.footprint import exact_base
from ...scene import Model, Piece, Scene, SceneError, Terrain, Weapon, reading
from ...scene import parsers as read
from ...scene.editing.piece_sizes import resized
from ...scene.editing.things import put
from ...scene.editing.transforms import turned
from ...scene.names import comparable, pick
from ...scene.schema import Schema, pick_game
from ...scene.units import inches
from ..editing.additions import add_model, add_terrain
from ..editing.keys import new_table, with_board
from ..format.board import WIDEST_BOARD
from ..kit import whole_kit
from ..rosters.catalogue import faction_named

Length = float | str

SHOOTER, TARGET = "shooter", "target"
_MARGIN = 2.0
_CONTACT = 1e-4
_WINDOW = {"along": 2, "width": 1, "sill": 0.9, "height": 1}
# Each as it lies across the tape: x is its width, and y its depth. Any of the kit's pieces is a kind too.
OBSTACLE_KINDS: dict[str, dict[str, Any]] = {
    "wall": {"box": [4, 0.25, 3], "look": "brick"},
    "window": {"wall": [[-2, 0], [2, 0]], "height": 3, "openings": [_WINDOW], "look": "brick"},
    "barricade": {"box": [3, 0.5, 1], "traits": ["low"], "look": "sandbags"},
    "crate": {"box": [1, 1, 1], "traits": ["low"], "look": "crate"},
    "container": {"box": [5, 2.5, 2.5], "look": "container"},
    "building": {"box": [6, 4, 3], "look": "concrete"},
    "pillar": {"cylinder": [1, 3], "look": "concrete"},
    "hill": {"cylinder": [6, 1], "traits": ["hill"], "look": "grass"},
    "wood": {"cylinder": [5, 4], "traits": ["hiding", "cover"], "colour": "#3f7a3a"},
    "smoke": {"cylinder": [4, 6], "traits": ["smoke"]},
}


@dataclass(frozen=True)
class Figure:
    """One of the two models. Sizes override the preset's. With neither, it is the game's usual model."""

    preset: str | None = None
    base: Length | None = None
    height: Length | None = None
    standing_on: Length = 0.0  # it stands at the very edge of something this tall


@dataclass(frozen=True)
class Obstacle:
    along: Length | None = None  # from the shooter's base to its near face. Not needed if it is touching
    side: Length = 0.0  # from the tape to its middle: the shooter's right is positive
    height: Length | None = None  # sizes left out are those of its kind
    kind: str = "wall"
    width: Length | None = None  # across the tape
    depth: Length | None = None  # along the tape
    touching: str | None = None  # SHOOTER or TARGET: it slides along the tape until it meets that base
    side_to_edge: bool = False  # `side` runs to its nearer end, and it stretches away from the tape


@dataclass(frozen=True)
class Dispute:
    rules: str
    distance: Length  # base to base, level
    obstacles: tuple[Obstacle, ...] = ()
    shooter: Figure = Figure()
    target: Figure = Figure()
    weapon: Length | None = None  # the shooter's: a name from the game's lists, or just a range


def dispute_scene(dispute: Dispute, schemas: Mapping[str, Schema]) -> Scene:
    """The dispute as a scene, centred on the board: a model called SHOOTER on the left, and one called TARGET."""
    schema = schemas[pick_game(dispute.rules, schemas)]
    with reading("distance"):
        distance = read.not_negative(dispute.distance)
        if distance > WIDEST_BOARD:
            raise SceneError(f'{distance:g}" is longer than any table. For millimetres, write "{distance:g}mm"')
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
    return _centred(replace(scene, models=models), schema)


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
    scene = add_terrain(scene, kind, **OBSTACLE_KINDS.get(kind, {"piece": kind}))
    id = scene.terrain.pieces[-1].id
    scene = turned(resized(scene, id, obstacle.width, obstacle.depth, obstacle.height), id, 90)
    piece = scene.terrain.pieces[-1]
    (near, right, _), (_, left, _) = piece.placed.bounds.tolist()
    with reading("side"):
        side = inches(obstacle.side)
    y = -side - ((left + right) / 2 if not obstacle.side_to_edge else left if side >= 0 else right)
    piece = replace(piece, at=(0.0, y, 0.0))
    if obstacle.touching:
        x = _step_to_touch(piece, models[pick(obstacle.touching, (SHOOTER, TARGET), "model to touch") == TARGET])
    else:
        x = _along(obstacle, distance) - near
    return put(scene, replace(piece, at=(x, y, 0.0)))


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
