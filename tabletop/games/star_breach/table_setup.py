"""The usual bases, and the book's scenarios."""

from collections.abc import Callable, Iterator
from typing import final

import shapely

from ...rules.setup.report import SetupIssue
from ...rules.setup.scenario import (
    Objective,
    Scenario,
    Shapes,
    area,
    at_the_centre,
    facing_strips,
    middle_to_edge,
    off_centre,
)
from ...rules.setup.setup_rules import SetupRules, TerrainRecipe
from ...rules.setup.zones import nearest_edge
from ...rules.sight import Layout
from ...scene import Board
from ...scene.keywords import keywords_of
from ...scene.units import MM_PER_INCH
from . import constants
from .named_rules import NAMED

# The smallest and largest base, in millimetres, by keyword. The last is for any other soldier.
_BASES = {"mech": (32, 60), "creature": (25, 50), "alpha": (25, 40), "soldier": (25, 32)}
_DEEP = constants.DEPLOYMENT_INCHES
_EDGES = facing_strips(_DEEP)


def sectors_of(board: Board) -> dict[tuple[int, int], shapely.Polygon]:
    """The nine sectors' outlines, by column and row."""
    width, depth = board.width / 3, board.depth / 3
    places = ((column, row) for row in range(3) for column in range(3))
    return {(x, y): shapely.box(x * width, y * depth, (x + 1) * width, (y + 1) * depth) for x, y in places}


def _sectors(board: Board) -> list[Objective]:
    return [area(f"sector-{number}", outline) for number, outline in enumerate(sectors_of(board).values(), 1)]


def _edge_and_left(board: Board) -> Shapes:
    """Zones along each player's edge and left flank. A flank stops short of the other player's edge."""
    width, depth = board.width, board.depth
    corners = [(0, 0), (width, 0), (width, _DEEP), (_DEEP, _DEEP), (_DEEP, depth - _DEEP), (0, depth - _DEEP)]
    near = shapely.Polygon(corners)
    return [near, shapely.transform(near, lambda points: (width, depth) - points)]


def _supply_drops(board: Board) -> list[Objective]:
    points = (off_centre(board, 0, side * (middle_to_edge(board) - 0.6)) for side in (-1, 1))
    return [Objective(f"supply-drop-{n + 1}", point, player=n) for n, point in enumerate(points)]


def _intel(board: Board) -> list[Objective]:
    offsets = (0, 0), (-9, -5), (9, -5), (-9, 5), (9, 5)
    return [Objective(f"intel-{number}", off_centre(board, *offset)) for number, offset in enumerate(offsets, 1)]


def _three_zones(board: Board) -> Shapes:
    middle, width, depth = board.width / 2, board.width, board.depth
    flanks = shapely.box(width - _DEEP, depth - 12, width, depth), shapely.box(0, depth - 12, _DEEP, depth)
    return [shapely.box(middle - 3, 0, middle + 3, 6), *flanks]


def _round_the_edges(players: int, wide: float) -> Callable[[Board], Shapes]:
    """Zones `wide` inches long, evenly spaced anticlockwise from the middle of the near edge."""

    def zones(board: Board) -> Shapes:
        edge = shapely.LinearRing([(0, 0), (board.width, 0), (board.width, board.depth), (0, board.depth)])
        alongs = ((board.width / 2 + edge.length * seat / players) % edge.length for seat in range(players))
        return [zone_on_edge(board, at, wide) for at in map(edge.interpolate, alongs)]

    return zones


def zone_on_edge(board: Board, point: shapely.Point, wide: float) -> shapely.Polygon:
    """A zone `wide` inches long on the edge that is nearest to the point, slid along it if need be to fit."""
    side, edge = nearest_edge(board, point)
    x, y = edge.interpolate(edge.project(point)).coords[0]
    if side in ("near", "far"):
        left = min(max(x - wide / 2, 0), board.width - wide)
        return shapely.box(left, y - _DEEP, left + wide, y + _DEEP).intersection(board.outline)
    near = min(max(y - wide / 2, 0), board.depth - wide)
    return shapely.box(x - _DEEP, near, x + _DEEP, near + wide).intersection(board.outline)


def _mechs(board: Board) -> list[Objective]:
    """Eight mechs, 12" from the edges and 6" apart, which on the usual board leaves little choice."""
    offsets = [(x, y) for y in (-6, 0, 6) for x in (-6, 0, 6) if x or y]
    return [Objective(f"mech-{number}", off_centre(board, *offset)) for number, offset in enumerate(offsets, 1)]


_CENTRE, _FOUR = at_the_centre("centre"), _round_the_edges(4, 24)
_YOURS = "The players place these; move them as you choose."
_ANY_EDGE = "A warband that is in reserve picks its own edge in the first turn."


@final
class StarBreachSetup(SetupRules):
    scenarios = (
        Scenario("battle", "A typical battle", _EDGES),
        Scenario("secure-the-sectors", "Secure the Sectors", _EDGES, _sectors),
        Scenario("fight-to-the-center", "Fight to the Center", _edge_and_left, _CENTRE),
        Scenario("rescue-mission", "Rescue Mission", _EDGES, at_the_centre("pilot")),
        Scenario("extermination-order", "Extermination Order", _EDGES),
        Scenario("search-and-destroy", "Search and Destroy", facing_strips(6), _supply_drops, _YOURS),
        Scenario("intel-retrieval", "Intel Retrieval", _EDGES, _intel, _YOURS),
        Scenario("secure-the-sectors-3", "Secure the Sectors, for three", _three_zones, _sectors, players=3),
        Scenario("fight-to-the-center-3", "Fight to the Center, for three", _three_zones, _CENTRE, players=3),
        Scenario("sunstone-solstice", "Sunstone Solstice", _three_zones, at_the_centre("sunstone"), players=3),
        Scenario("fight-to-the-center-4", "Fight to the Center, for four", _FOUR, _CENTRE, players=4),
        Scenario("steal-the-beacon", "Steal the Beacon", _FOUR, at_the_centre("beacon"), players=4),
        Scenario("mech-graveyard", "Mech Graveyard", _FOUR, _mechs, _YOURS, players=4),
        Scenario("secret-objectives-5", "Secret objectives, for five", _round_the_edges(5, 6), _CENTRE, _ANY_EDGE, 5),
        Scenario("secret-objectives-6", "Secret objectives, for six", _round_the_edges(6, 6), _CENTRE, _ANY_EDGE, 6),
    )
    recipe = TerrainRecipe(
        pairs=("ruin-two-storey", "container", "ruin-corner", "ruin-wall"),
        filler=("container-short", "barricade", "rocks", "sandbags", "copse", "silo", "crate-stack", "generator"),
        coverage=0.18,
        gap=1.7,
    )

    def advice(self, layout: Layout) -> Iterator[SetupIssue]:
        for model in layout.scene.models:
            kind = next((word for word in _BASES if word in keywords_of(model)), "soldier")
            kind = "creature" if NAMED.has(layout, model, "big-base") else kind
            millimetres, (least, most) = round(max(model.base) * MM_PER_INCH), _BASES[kind]
            if not least <= millimetres <= most:
                message = f"{model.id} is on a {millimetres}mm base. That of {'an' if kind == 'alpha' else 'a'} {kind}"
                yield SetupIssue("base-size", (model.id,), f"{message} is usually {least} to {most}mm.")

    def deployment_depth(self, board: Board) -> float:
        return constants.DEPLOYMENT_INCHES
