"""Ready-made zones and objectives, drawn to fit any board."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import shapely

from ...geometry import Point
from ...scene import Board, Marker, Scene, Zone
from ...scene.editing.things import fresh_id, put
from ...scene.positions import standing_point

Shapes = Sequence[shapely.Polygon]


@dataclass(frozen=True)
class Objective:
    """An objective to put on the table: a marker, or a zone if it has an outline."""

    id: str
    at: Point
    outline: shapely.Polygon | None = None
    player: int | None = None  # whose it is, counting from zero


@dataclass(frozen=True)
class Scenario:
    name: str
    title: str
    zones: Callable[[Board], Shapes]  # one for each player
    objectives: Callable[[Board], Sequence[Objective]] = lambda board: ()
    note: str = ""  # what the players should still choose or check
    players: int = 2


def facing_strips(depth: float) -> Callable[[Board], Shapes]:
    """A scenario's `zones`: two strips `depth` inches deep along the long edges (near and far, if it is square)."""

    def strips(board: Board) -> Shapes:
        width, length = board.width, board.depth
        reach = min(depth, width / 2, length / 2)
        if width >= length:
            return [shapely.box(0, 0, width, reach), shapely.box(0, length - reach, width, length)]
        return [shapely.box(0, 0, reach, length), shapely.box(width - reach, 0, width, length)]

    return strips


def off_centre(board: Board, across: float = 0.0, towards_second: float = 0.0) -> Point:
    """The point so many inches from the middle: along the facing strips, and from the first towards the second."""
    x, y = (across, towards_second) if board.width >= board.depth else (towards_second, across)
    return min(max(board.width / 2 + x, 0.0), board.width), min(max(board.depth / 2 + y, 0.0), board.depth)


def middle_to_edge(board: Board) -> float:
    """The inches from the middle of the board to either player's edge."""
    return min(board.width, board.depth) / 2


def at_the_centre(id: str) -> Callable[[Board], Sequence[Objective]]:
    return lambda board: [Objective(id, off_centre(board))]


def round_zone(id: str, at: Point, diameter: float, player: int | None = None) -> Objective:
    return Objective(id, at, shapely.Point(at).buffer(diameter / 2, quad_segs=8), player)


def area(id: str, outline: shapely.Polygon) -> Objective:
    return Objective(id, (outline.centroid.x, outline.centroid.y), outline)


def with_objectives(scene: Scene, objectives: Sequence[Objective], teams: Sequence[str]) -> Scene:
    """The scene with those objectives on it. `teams` are the players that they may belong to."""
    for objective in objectives:
        owner = None if objective.player is None else teams[objective.player]
        if objective.outline is None:
            marker = Marker(fresh_id(scene, objective.id), (*objective.at, 0.0), team=owner)
            at = standing_point(scene.board, scene.terrain, marker.as_model, objective.at)
            scene = put(scene, replace(marker, at=at))
        else:
            scene = with_zone(scene, objective.id, "objective", objective.outline, owner)
    return scene


def with_zone(scene: Scene, id: str, kind: str, shape: shapely.Polygon, team: str | None) -> Scene:
    outline = tuple((round(x, 4), round(y, 4)) for x, y in shape.exterior.coords[:-1])
    return put(scene, Zone(fresh_id(scene, id), kind, outline, team))
