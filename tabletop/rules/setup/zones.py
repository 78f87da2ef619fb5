"""Where each team deploys."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely

from ...scene import Board, Model, Scene, Zone
from ..referee import Referee
from .scenario import Shapes, facing_strips


def deployment_zones(referee: Referee) -> tuple[Zone, ...]:
    """The scene's deployment zones, and the game's usual strip for each of the first two teams that has none."""
    scene = referee.scene
    own = tuple(zone for zone in scene.zones if zone.kind == "deployment")
    teams = list(scene.teams[:2])
    # Each team keeps to the side that it is already on.
    seatings = _usual_strips(scene.board, referee.ruleset.setup.deployment_depth(scene.board))
    places = [_places_of(scene, team) for team in teams]
    strips = min(seatings, key=lambda pair: sum(each.sum() for each in map(shapely.distance, places, pair)))
    usual = (
        Zone(f"{team}-usual-zone", "deployment", tuple(strip.exterior.coords[:-1]), team)
        for team, strip in zip(teams, strips, strict=False)
        if all(zone.team != team for zone in own)
    )
    return (*own, *usual)


@lru_cache(maxsize=8)
def _usual_strips(board: Board, depth: float) -> list[Shapes]:
    """Each way to seat two teams. On a square board, every edge is a long one."""
    strips = facing_strips(depth)(board)
    pairs = [strips]
    if board.width == board.depth:
        pairs.append([shapely.transform(strip, np.fliplr) for strip in strips])
    return [seating for pair in pairs for seating in (pair, pair[::-1])]


def _places_of(scene: Scene, team: str) -> Shapes:
    spots = [model.at[:2] for model in scene.models if model.team == team and min(model.at[:2]) >= 0]
    zones = [shapely.Polygon(zone.outline).centroid for zone in scene.zones if zone.team == team]
    return zones or shapely.points(np.reshape(spots, (-1, 2)))


def zones_of(referee: Referee, team: str) -> list[Zone]:
    """The zones that the team deploys in. A zone with no team is open to any that has none of its own."""
    drawn = [zone for zone in referee.scene.zones if zone.kind == "deployment"]
    own, shared = ([zone for zone in drawn if zone.team == whose] for whose in (team, None))
    return own or shared or [zone for zone in deployment_zones(referee) if zone.team == team]


def with_zones_drawn(referee: Referee) -> Scene:
    """The scene with each team's zones drawn in, so that they stay put when its models are imagined elsewhere."""
    scene = referee.scene
    drawn = (replace(zone, team=team) for team in scene.teams for zone in zones_of(referee, team))
    return replace(scene, zones=(*drawn, *(zone for zone in scene.zones if zone.kind != "deployment")))


def area_covered_by(zones: list[Zone]) -> shapely.Geometry:
    return shapely.union_all([shapely.Polygon(zone.outline) for zone in zones])


def deployment_area(referee: Referee, team: str) -> shapely.Geometry:
    """All the ground that the team may deploy on: the whole board if it has no zone, as a third team may not."""
    zones = zones_of(referee, team)
    return area_covered_by(zones) if zones else referee.scene.board.outline


def why_not_deployed(referee: Referee, model: Model) -> str:
    is_inside = referee.ruleset.setup.are_in_zone(deployment_area(referee, model.team), np.array([model.volume]))[0]
    return why_cube_full(referee, model) if is_inside else f"{model.id} is not within {model.team}'s deployment zone."


def why_cube_full(referee: Referee, model: Model) -> str:
    mates = [each.at for each in referee.scene.models if each.team == model.team and each.id != model.id]
    has_room = referee.ruleset.setup.have_room(referee.layout, np.array([model.at]), np.reshape(mates, (-1, 3)))[0]
    return "" if has_room else f"That cube holds no more of {model.team}'s models."


def nearest_edge(board: Board, point: shapely.Point) -> tuple[str, shapely.LineString]:
    """The name and the line of the board's edge that is nearest to the point."""
    corners = (0, 0), (board.width, 0), (board.width, board.depth), (0, board.depth), (0, 0)
    edges = {name: shapely.LineString(corners[n : n + 2]) for n, name in enumerate(("near", "right", "far", "left"))}
    return min(edges.items(), key=lambda edge: edge[1].distance(point))
