"""The scenarios that are won by where the soldiers stand."""

import math
from collections import Counter
from dataclasses import replace

from ...geometry import AT_LIMIT, Vec
from ...geometry.footprint import flat_gap
from ...geometry.volume import point_volume
from ...rules.turns import Table
from ...rules.turns.combat import pick_model
from ...rules.turns.scoring_places import ScoringPlace, places_at
from ...scene import Model
from .keywords import is_alpha, is_rank_and_file
from .missions import Battle
from .sectors import AWAY, worth_of_sector
from .table_setup import sectors_of

BOMBER = "bomber"
# The game's counter that makes the sectors count, which every battle shows.
SECTORS_SCORE = "sectors score"


class Sectors(Battle):
    def set_up(self) -> None:
        self.table.update(counters={**self.table.game.counters, SECTORS_SCORE: 1})

    def places(self, model: Model) -> list[ScoringPlace]:
        sectors = sectors_of(self.table.scene.board)
        worths = {key: worth_of_sector(self.table, model.team, *key) / AWAY for key in sectors}
        return [
            ScoringPlace("a sector", shape.buffer(-1.1 * max(model.base)), worths[key])
            for key, shape in sectors.items()
        ]


def from_the_center(table: Table, model: Model) -> float:
    board = table.scene.board
    return flat_gap(model.volume, point_volume((board.width / 2, board.depth / 2, 0.0)))


class Center(Battle):
    is_of_uncertain_length = True
    alpha_points, soldier_points, specialist_points = 50, 5, 10

    def standing(self) -> Counter[str]:
        models, points = self.table.scene.models, Counter[str]()
        specialists = [each for each in models if not is_alpha(each) and not is_rank_and_file(each)]
        for team in self._nearest([*filter(is_alpha, models)]):
            points[team] = self.alpha_points
        for rank, worth in (
            ([*filter(is_rank_and_file, models)], self.soldier_points),
            (specialists, self.specialist_points),
        ):
            for team, count in self._nearest(rank).items():
                points[team] += count * worth
        return points

    def places(self, model: Model) -> list[ScoringPlace]:
        return [
            ScoringPlace("the center", self.table.scene.board.outline.centroid, 1.5 if is_alpha(model) else 0.5, True)
        ]

    def _nearest(self, rank: list[Model]) -> Counter[str]:
        """For each team, how many of those are nearer the center than every enemy among them."""
        scene, apart = self.table.scene, {each.id: from_the_center(self.table, each) for each in rank}

        def is_nearest(model: Model) -> bool:
            best = min((apart[each.id] for each in rank if scene.are_enemies(model, each)), default=math.inf)
            return apart[model.id] < best - AT_LIMIT

        return Counter(model.team for model in filter(is_nearest, rank))


class CrowdedCenter(Center):
    soldier_points, specialist_points = 10, 15


class SearchAndDestroy(Battle):
    keep_away, points = 3.0, 75

    def set_up(self) -> None:
        for team in self.table.game.teams:
            own = [each for each in self.table.scene.everyone if each.team == team]
            able = [*filter(is_rank_and_file, own)] or [*filter(is_alpha, own)] or own
            id = pick_model(self.table, team, "Who is the bomber?", able)
            self.table.mark(id, BOMBER)
            self.table.say(f"{id} is {team}'s bomber.")

    def require_allowed(self, id: str, spot: Vec) -> None:
        model = self.table[id]
        for drop in (each.as_model.volume for each in self.markers("supply-drop") if each.team == model.team):
            now, then = (flat_gap(each.volume, drop) for each in (model, replace(model, at=spot)))
            self.table.require(
                then >= min(self.keep_away, now) - AT_LIMIT, f'{id} keeps {self.keep_away:g}" from its own supply drop.'
            )

    def places(self, model: Model) -> list[ScoringPlace]:
        drops = (
            each for each in self.markers("supply-drop") if self.table.scene.are_rivals(model.team, each.team or "")
        )
        return places_at(drops, 4, is_own=True) if BOMBER in model.status else []

    def went_down(self, id: str) -> None:
        team = self.table[id].team
        drops = [each for each in self.touched(id, "supply-drop") if self.table.scene.are_rivals(team, each.team or "")]
        if drops and BOMBER in self.table[id].status:
            self.table.remove_markers([drops[0].id])
            self.decide(team, self.points, "destroying the supply drop")
