"""Placing the terrain pool, and the one objective that the book prints."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import final

import shapely

from ...geometry.tolerances import AT_LIMIT, ROUNDING, TOUCHING
from ...rules.setup.report import SetupIssue
from ...rules.setup.scenario import Objective, Scenario, facing_strips, off_centre, round_zone
from ...rules.setup.setup_rules import SetupRules, TerrainRecipe
from ...rules.sight import Layout
from ...rules.wording import listed
from ...scene import Board, Piece, Scene
from ...scene.shapes import Cylinder
from . import constants
from .blocking import obstructing

FROM_EDGE, APART = 6.0, 2.0
POOL = {
    "obstructing": ("template-obstructing-large", *["template-obstructing-small"] * 2),
    "low": ("template-low-square", "template-low-long") * 2,
    "obscuring": ("template-obscuring",),
    "difficult": ("template-difficult",),
}
_ZONES = facing_strips(constants.DEPLOYMENT_INCHES)
_STAND_IN = "The first player attacks. The zone's place is a stand-in: move it to where your objective card shows it."


def _retrieval_zone(board: Board) -> list[Objective]:
    return [round_zone("retrieval-zone", off_centre(board, 0, 9), 5, player=0)]


@final
class BreachstormSetup(SetupRules):
    scenarios = (
        Scenario("battle", "Zones only", _ZONES),
        Scenario("retrieve-intelligence", "Retrieve Intelligence", _ZONES, _retrieval_zone, _STAND_IN),
    )
    recipe = TerrainRecipe(
        singles=("template-obstructing-large", "template-obscuring", "template-difficult"),
        pairs=("template-obstructing-small", "template-low-long", "template-low-square"),
        gap=APART,
    )

    def faults(self, layout: Layout) -> Iterator[SetupIssue]:
        scene = layout.scene
        for piece in scene.terrain:
            left, near, right, far = piece.footprint.bounds
            gap = min(left, near, scene.board.width - right, scene.board.depth - far)
            if gap < FROM_EDGE - AT_LIMIT - _rounding_error(piece):
                message = f'{piece.id} is {max(gap, 0):.2f}" from an edge. Templates keep {FROM_EDGE:g}" away.'
                yield SetupIssue("terrain-near-edge", (piece.id,), message)
        yield from _too_close(scene)
        for kind, pool in POOL.items():
            pieces = _of_kind(scene, kind)
            if len(pieces) > len(pool):
                message = f"There are {len(pieces)} {kind} templates, and the pool has {len(pool)}."
                yield SetupIssue("terrain-pool", tuple(piece.id for piece in pieces), message)
            elif extra := Counter(piece.kit for piece in pieces if piece.kit in pool) - Counter(pool):
                message = f"The pool does not have that many of {listed([str(name) for name in extra])}."
                yield SetupIssue("terrain-pool", tuple(piece.id for piece in pieces if piece.kit in extra), message)

    def advice(self, layout: Layout) -> Iterator[SetupIssue]:
        missing = {kind: len(pool) - len(_of_kind(layout.scene, kind)) for kind, pool in POOL.items()}
        if left := [f"{count} {kind}" for kind, count in missing.items() if count > 0]:
            yield SetupIssue("sparse-terrain", (), f"The terrain pool still holds {listed(left)}.")

    def terrain_room(self, scene: Scene) -> shapely.Geometry:
        board = scene.board.outline.buffer(-FROM_EDGE, join_style="mitre")
        # A buffer's sides cut inside its curves, so it is made a little too large.
        taken = [shape.buffer(1.002 * (APART + radius), quad_segs=16) for _, shape, radius in _elements(scene)]
        return board.difference(shapely.union_all([*taken, *_objective_zones(scene).values()]))

    def still_to_place(self, scene: Scene) -> tuple[str, ...]:
        left: list[str] = []
        for kind, pool in POOL.items():
            pieces = _of_kind(scene, kind)
            unused = (Counter(pool) - Counter(piece.kit or "" for piece in pieces)).elements()
            left += [*unused][::-1][: max(len(pool) - len(pieces), 0)]
        return tuple(left)

    def deployment_depth(self, board: Board) -> float:
        return constants.DEPLOYMENT_INCHES


def _of_kind(scene: Scene, kind: str) -> list[Piece]:
    terrain = scene.terrain
    traits = {"low": ("low",), "obscuring": constants.OBSCURING, "difficult": ("difficult",)}
    walls = obstructing(terrain)
    return terrain.where(walls if kind == "obstructing" else terrain.having(*traits[kind]) & ~walls)


def _rounding_error(piece: Piece) -> float:
    """The inches by which the polygon of a round template stands outside its circle."""
    return ROUNDING if isinstance(piece.shape, Cylinder) else 0.0


def _elements(scene: Scene) -> list[tuple[str, shapely.Geometry, float]]:
    """Templates, then objective markers: each as a shape, and a radius to add all round it."""
    markers = [marker for marker in scene.markers if marker.kind == "objective" and not marker.carried_by]
    templates = [(piece.id, piece.footprint, -_rounding_error(piece)) for piece in scene.terrain]
    return templates + [(marker.id, shapely.Point(marker.at[:2]), marker.size / 2) for marker in markers]


def _objective_zones(scene: Scene) -> dict[str, shapely.Polygon]:
    return {zone.id: shapely.Polygon(zone.outline) for zone in scene.zones if zone.kind == "objective"}


def _too_close(scene: Scene) -> Iterator[SetupIssue]:
    for (id, shape, radius), (other_id, other, other_radius) in combinations(_elements(scene), 2):
        gap = shape.distance(other) - radius - other_radius
        if gap < APART - AT_LIMIT and not isinstance(shape, shapely.Point):
            message = f'{id} is {max(gap, 0):.2f}" from {other_id}. Templates keep {APART:g}" away.'
            yield SetupIssue("terrain-too-close", (id, other_id), message)
    for id, zone in _objective_zones(scene).items():
        for piece in scene.terrain:
            if piece.footprint.intersects(zone.buffer(-TOUCHING)):
                yield SetupIssue("terrain-too-close", (piece.id, id), f"{piece.id} overlaps the objective zone {id}.")
