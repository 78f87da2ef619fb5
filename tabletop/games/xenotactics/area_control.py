"""The second edition's one mission: retreat, wipeout, or the quarters of the board after six turns."""

from collections import Counter
from collections.abc import Iterator

import shapely

from ...geometry import TOUCHING
from ...geometry.footprint import exact_base
from ...rules.turns import Offer, Table, scoring, triggers
from ...rules.turns.scoring import Score
from ...rules.turns.scoring_places import ScoringPlace
from ...scene import Model
from ...scene.vocabulary import ABSENT, KILLED
from .keywords import TURNS_PLAYED, is_lying, is_standing
from .mission import Mission
from .table_setup import quarters_of


class AreaControl(Mission):
    def fights_on(self, model: Model) -> bool:
        return is_standing(model) or self._is_still_to_arrive(model.team)

    def _is_still_to_arrive(self, team: str) -> bool:
        """Whether the whole warband comes on late, and has not had the turn to do so."""
        table = self.table
        warband = (each for each in table.scene.everyone if each.team == team)
        is_late = (each.off_table != KILLED and triggers.rules_on(table, each.id).has("may-wait") for each in warband)
        return not table.tally(team, TURNS_PLAYED) and all(is_late)

    def team_offers(self, team: str) -> Iterator[Offer]:
        warband = [each for each in self.table.scene.everyone if each.team == team and each.off_table != ABSENT]
        if 2 * sum(is_lying(each) or each.off_table == KILLED for each in warband) > len(warband):
            yield Offer("retreat", "Retreat")

    def time_is_up(self) -> None:
        """Ends the game on the quarters held. Between equals, the cheaper warband wins."""
        table = self.table
        for model in filter(is_standing, table.scene.models):
            _roll_for_quarter(table, model)
        costs = [Score(model.team, "cost", -round(model.cost or 0)) for model in table.scene.everyone]
        winners = scoring.leaders(table, self.scores())[0] or scoring.leaders(table, costs)[0]
        table.finish(winners, "The last turn is over, and the quarters are counted.")

    def places(self, model: Model) -> list[ScoringPlace]:
        """They count only at the end, so there is little to gain by going early."""
        table, quarters = self.table, quarters_of(self.table.scene.board).items()
        worth = max(table.game.round / rounds, 0.1) ** 1.5 if (rounds := table.setting(scoring.ROUNDS)) else 0.1
        return [ScoringPlace(f"the {side} quarter", shape.buffer(-max(model.base)), worth) for side, shape in quarters]

    def scores(self) -> list[Score]:
        held = quarters_held(self.table)
        quarters = [Score(team, "quarters", held[team]) for team in self.table.game.teams]
        return quarters + scoring.usual_scores(self.table, is_standing)


def _quarters_under(table: Table, model: Model) -> list[str]:
    """The quarters that the base is in, the one with its centre first."""
    (base, radius), quarters = exact_base(model.volume), quarters_of(table.scene.board)
    by_distance = sorted(quarters, key=lambda name: quarters[name].distance(shapely.Point(model.at[:2])))
    return [name for name in by_distance if quarters[name].distance(base) <= max(radius - TOUCHING, 0)] or by_distance[
        :1
    ]


def _roll_for_quarter(table: Table, model: Model) -> None:
    if len(quarters := sorted(_quarters_under(table, model))) > 1:
        face = table.die(f"{model.id}'s quarter ({', '.join(quarters)})", len(quarters))
        table.remember(f"{model.id}'s quarter", [quarters[face - 1]])


def quarters_held(table: Table) -> Counter[str]:
    return Counter(team for side in quarter_holders(table).values() for team in side)


def quarter_holders(table: Table) -> dict[str, tuple[str, ...]]:
    """The side alone in each quarter. Until it is rolled for, a model on a border is where its centre is."""
    quarters: dict[str, list[Model]] = {}
    for model in filter(is_standing, table.scene.models):
        side, *_ = *table.recall(f"{model.id}'s quarter"), *_quarters_under(table, model)
        quarters.setdefault(side, []).append(model)
    return {f"{side}-area": scoring.sole_side(table, models) for side, models in quarters.items()}
