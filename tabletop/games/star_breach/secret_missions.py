"""The scenarios in which each player has a secret goal. It is drawn unseen, and scored at the end."""

import math
from collections.abc import Callable, Mapping
from types import MappingProxyType

import shapely

from ...geometry import AT_LIMIT
from ...rules.setup.zones import nearest_edge
from ...rules.turns import Table, moves, scoring
from ...scene import Model
from ...scene.vocabulary import KILLED
from .arrivals import own_edge
from .ground_missions import from_the_center
from .keywords import is_alpha, is_rank_and_file, is_specialist
from .missions import Battle

CACHES = "illicit caches"
Goals = Mapping[str, Callable[[Table, str], bool]]


class _Secret(Battle):
    goals: Goals  # by what the player is told
    points: int

    def set_up(self) -> None:
        for team in self.table.game.teams:
            self.table.remember(Table.secret_of(team), [self.table.draw([*self.goals])])
        self.table.say("Each player has a secret mission, and may look at it in their turn.")

    def secret_of(self, team: str) -> str:
        return next(iter(self.table.recall(Table.secret_of(team))), "")

    def end(self) -> None:
        for team in self.table.game.teams:
            if goal := self.secret_of(team):
                self.table.say(f"{team}'s secret mission was to {goal}.")
                if goal in self.goals and self.goals[goal](self.table, team):
                    scoring.award(self.table, team, self.points, "its secret mission")


def _enemies(table: Table, team: str) -> list[Model]:
    return [each for each in table.scene.everyone if each.team in table.rivals_of(team)]


def _dead(models: list[Model]) -> int:
    return sum(each.off_table == KILLED for each in models)


def _has_an_unhurt_alpha(table: Table, team: str) -> bool:
    return any(is_alpha(each) and not each.wounds for each in table.models_of(team))


def _killed_half(table: Table, team: str) -> bool:
    soldiers = [each for each in _enemies(table, team) if not is_specialist(each)]
    return _dead(soldiers) >= math.ceil(len(soldiers) / 2)


def _killed_specialists(table: Table, team: str) -> bool:
    specialists = [*filter(is_specialist, _enemies(table, team))]
    return _dead(specialists) >= min(len(specialists), 3)


def _killed_an_alpha(table: Table, team: str) -> bool:
    return _dead([*filter(is_alpha, _enemies(table, team))]) > 0 and _has_an_unhurt_alpha(table, team)


class Extermination(_Secret):
    is_of_uncertain_length = True
    points, for_a_guess = 60, 15
    goals = MappingProxyType(
        {
            "kill half of the enemy's soldiers, specialists aside": _killed_half,
            "kill three of the enemy's specialists, or all if there are fewer": _killed_specialists,
            "kill an enemy alpha, and end with an alpha unhurt": _killed_an_alpha,
        }
    )

    def end(self) -> None:
        table = self.table
        guesses = {team: table.pick(team, "What was the enemy's mission?", self.goals) for team in table.game.teams}
        for team, guess in guesses.items():
            if guess in map(self.secret_of, table.rivals_of(team)):
                scoring.award(table, team, self.for_a_guess, "a right guess")
        super().end()


def _wounds_from(team: str) -> str:
    return f"wounds from {team}"


def _helped_destroy_a_warband(table: Table, team: str) -> bool:
    warbands = ([each for each in table.scene.everyone if each.team == rival] for rival in table.rivals_of(team))
    return any(_dead(each) == len(each) and all(_wounds_from(team) in it.counters for it in each) for each in warbands)


def _is_nearest_the_center(table: Table, team: str) -> bool:
    own, others = (
        min((from_the_center(table, it) for it in table.scene.models if (it.team == team) == is_own), default=math.inf)
        for is_own in (True, False)
    )
    return own < others - AT_LIMIT


def _has_most_caches(table: Table, team: str) -> bool:
    return all(table.tally(team, CACHES) > table.tally(other, CACHES) for other in table.game.teams if other != team)


def _helped_kill_three_leaders(table: Table, team: str) -> bool:
    mauled = [each for each in _enemies(table, team) if each.counters.get(_wounds_from(team), 0) >= 5]
    return _dead([each for each in mauled if not is_rank_and_file(each)]) >= 3


def _crossed_the_table(table: Table, team: str) -> bool:
    board, home = table.scene.board, own_edge(table, team).centroid
    _, opposite = nearest_edge(board, shapely.Point(board.width - home.x, board.depth - home.y))
    return any(moves.touches_edge(each, opposite) for each in table.models_of(team))


class SecretObjectives(_Secret):
    points = 75
    goals = MappingProxyType(
        {
            "wound every soldier of one warband that is wiped out": _helped_destroy_a_warband,
            "end with your alpha unhurt": _has_an_unhurt_alpha,
            "end nearest to the center": _is_nearest_the_center,
            "hold the most illicit caches": _has_most_caches,
            "deal 5 wounds each to three enemy specialists or alphas that die": _helped_kill_three_leaders,
            "end with a soldier on the edge opposite your own": _crossed_the_table,
        }
    )

    def set_up(self) -> None:
        for team in self.table.game.teams:
            self.table.set_tally(team, CACHES, 0)
        super().set_up()
        self.table.say(f"The book has no rules for {CACHES}, so the players keep that counter themselves.")

    def wounded(self, id: str, wounds: int, by: str | None) -> None:
        if by:
            self.table.count(id, _wounds_from(by), wounds)
