"""The books' advice on terrain, and their missions."""

import math
from collections.abc import Iterator
from typing import final

import shapely

from ...geometry import AT_LIMIT
from ...rules.setup.open_ground import longest_sightline, share_under_terrain, widest_lane
from ...rules.setup.report import SetupIssue
from ...rules.setup.scenario import Objective, Scenario, area, facing_strips, middle_to_edge, off_centre, round_zone
from ...rules.setup.setup_rules import SetupRules, TerrainRecipe
from ...rules.sight import Layout
from ...rules.spots import once_per_table
from ...scene import Board, Model
from .named_rules import rules_on

WIDEST_LANE, LONGEST_SIGHTLINE = 3.0, 24.0
FIRST_DEPTH, SECOND_DEPTH = 5.0, 3.0
_FIRST_ZONES, _SECOND_ZONES = facing_strips(FIRST_DEPTH), facing_strips(SECOND_DEPTH)
_ASYMMETRIC = "The players bid to defend as the game begins, and then place these."
_PAIRS = ("hill-two-tier", "ruin-hall", "blockhouse", "hill", "ruin-two-storey")
_FILLER = ("wood", "wood", "wood", "copse", "copse", "container", "rubble", "rocks", "crater", "bunker")


class _XenotacticsSetup(SetupRules):
    least_terrain: float  # the share of the board that the book advises

    def must_deploy_in_zone(self, layout: Layout, model: Model) -> bool:
        return not rules_on(layout, model).has("deploys-anywhere")

    def advice(self, layout: Layout) -> Iterator[SetupIssue]:
        share, least = once_per_table(layout, share_under_terrain), self.least_terrain
        if share < least - AT_LIMIT:
            message = f"Terrain covers {math.floor(100 * share)}% of the board. The book advises {least:.0%}."
            yield SetupIssue("sparse-terrain", (), message)
        width, lane = once_per_table(layout, widest_lane)
        if width > WIDEST_LANE + AT_LIMIT:
            message = f'An open lane {width:.1f}" wide crosses the board. Few or none should be over {WIDEST_LANE:g}".'
            yield SetupIssue("open-lane", (), message, lane)


def _capture_zones(board: Board) -> list[Objective]:
    along = 8 / math.hypot(board.width, board.depth)
    points = [(board.width * (0.5 + side * along), board.depth * (0.5 + side * along)) for side in (-1, 0, 1)]
    return [round_zone(f"capture-zone-{number}", point, 3) for number, point in enumerate(points, 1)]


def _hostage(board: Board) -> list[Objective]:
    return [Objective("hostage", off_centre(board, 0, middle_to_edge(board) - 8), player=1)]


def _bomb_sites(board: Board) -> list[Objective]:
    points = (off_centre(board, across, middle_to_edge(board) - 10) for across in (-10, 10))
    return [round_zone(f"bomb-site-{number}", point, 3, player=1) for number, point in enumerate(points, 1)]


def _raid_tokens(board: Board) -> list[Objective]:
    points = (off_centre(board, across, middle_to_edge(board) - back) for across, back in ((0, 2.5), (-12, 8), (12, 8)))
    return [Objective(f"raid-token-{number}", point, player=1) for number, point in enumerate(points, 1)]


def quarters_of(board: Board) -> dict[str, shapely.Polygon]:
    """The triangles that the diagonals cut the board into, by their sides."""
    corners = (0, 0), (board.width, 0), (board.width, board.depth), (0, board.depth), (0, 0)
    sides = ("near", "right", "far", "left")
    return {side: shapely.Polygon([*corners[n : n + 2], off_centre(board)]) for n, side in enumerate(sides)}


def _quarters(board: Board) -> list[Objective]:
    return [area(f"{side}-area", triangle) for side, triangle in quarters_of(board).items()]


@final
class FirstEditionSetup(_XenotacticsSetup):
    least_terrain = 1 / 2
    recipe = TerrainRecipe(_PAIRS, 1.2, _FILLER, coverage=0.51)
    scenarios = (
        Scenario("encounter", "Encounter: last warband standing", _FIRST_ZONES),
        Scenario("secret-targets", "Secret targets", _FIRST_ZONES),
        Scenario("assassination", "Assassination", _FIRST_ZONES),
        Scenario("capture", "Capture", _FIRST_ZONES, _capture_zones),
        Scenario("rescue", "Rescue", _FIRST_ZONES, _hostage, _ASYMMETRIC),
        Scenario("sabotage", "Sabotage", _FIRST_ZONES, _bomb_sites, _ASYMMETRIC),
        Scenario("raid", "Raid", _FIRST_ZONES, _raid_tokens, _ASYMMETRIC),
        Scenario("mission-table", "Roll on the mission table", _FIRST_ZONES),
    )

    def advice(self, layout: Layout) -> Iterator[SetupIssue]:
        yield from super().advice(layout)
        length, line = once_per_table(layout, longest_sightline)
        if length > LONGEST_SIGHTLINE:
            message = f'A line of sight runs for {length:.0f}". The book advises none over {LONGEST_SIGHTLINE:g}".'
            yield SetupIssue("long-sightline", (), message, line)

    def deployment_depth(self, board: Board) -> float:
        return FIRST_DEPTH


@final
class SecondEditionSetup(_XenotacticsSetup):
    least_terrain = 1 / 3
    recipe = TerrainRecipe(_PAIRS, 1.4, _FILLER, coverage=0.35)
    scenarios = (Scenario("area-control", "Area control", _SECOND_ZONES, _quarters),)

    def deployment_depth(self, board: Board) -> float:
        return SECOND_DEPTH
