"""Who holds what, and who is ahead."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

import shapely

from ...geometry import AT_LIMIT, TOUCHING
from ...geometry.footprint import exact_base, flat_gap
from ...scene import Marker, Model, Scene, Zone
from ...scene.keywords import keyword_for
from ...scene.named_rule import NamedRule
from ...scene.vocabulary import ABSENT, KILLED
from ..named import NamedRules
from ..places import cube_at
from ..referee import Referee
from .combat import KILLS
from .scoring_places import OBJECTIVE as OBJECTIVE
from .table import Table

POINTS, ROUNDS, WINNING_SCORE = "victory points", "rounds", "winning score"
# The game's list that has the scenario, if that was only settled in play.
MISSION = "mission"

Mission = TypeVar("Mission")


class Score(NamedTuple):
    team: str
    label: str
    amount: int
    counts: bool = True  # towards winning; otherwise it is only worth knowing


def side_of(table: Table, team: str) -> tuple[str, ...]:
    """The team and its allies."""
    return tuple(other for other in table.game.teams if not table.scene.are_rivals(team, other))


def sole_side(table: Table, models: Iterable[Model]) -> tuple[str, ...]:
    """The side that all of these models belong to. Empty if there is no such side."""
    sides = {side_of(table, model.team) for model in models}
    return sides.pop() if len(sides) == 1 else ()


def objectives_held(table: Table, counts: Callable[[Model], bool] = lambda _: True) -> Counter[str]:
    """For each team, the objective markers and zones that only its side's models are on."""
    return Counter(team for side in holders_of(table, counts).values() for team in side)


def holders_of(table: Table, counts: Callable[[Model], bool] = lambda _: True) -> dict[str, tuple[str, ...]]:
    """For each objective's id, the side that alone has models on it, if any has."""
    able = [*filter(counts, table.scene.models)]
    return {
        it.id: sole_side(table, (each for each in able if is_on(table.referee, each, it)))
        for it in _objectives(table.scene)
    }


def _objectives(scene: Scene) -> list[Marker | Zone]:
    return [each for each in scene.things if isinstance(each, Marker | Zone) and each.kind == OBJECTIVE]


def is_on(referee: Referee, model: Model, objective: Marker | Zone) -> bool:
    """Whether the model touches the marker or the zone, or carries it."""
    if isinstance(objective, Zone):
        base, radius = exact_base(model.volume)
        return shapely.Polygon(objective.outline).distance(base) <= radius + AT_LIMIT
    if objective.carried_by:
        return objective.carried_by == model.id
    if referee.ruleset.schema.cube:
        return cube_at(referee.scene.board, model.at) == cube_at(referee.scene.board, objective.at)
    is_level = referee.ruleset.schema.is_flat or abs(model.at[2] - objective.at[2]) < model.height
    return is_level and flat_gap(model.volume, objective.as_model.volume) <= TOUCHING + AT_LIMIT


def counter_scores(table: Table, name: str, counts: bool = True) -> list[Score]:
    return [Score(team, name, table.tally(team, name), counts) for team in table.game.teams]


def objective_scores(table: Table, counts: Callable[[Model], bool] = lambda _: True) -> list[Score]:
    if not _objectives(table.scene):
        return []
    held = objectives_held(table, counts)
    return [Score(team, "objectives held", held[team], counts=False) for team in table.game.teams]


def usual_scores(table: Table, holds: Callable[[Model], bool] = lambda _: True) -> list[Score]:
    """Each team's victory points, which decide the game, and its kills and objectives, which are only shown."""
    return counter_scores(table, POINTS) + counter_scores(table, KILLS, counts=False) + objective_scores(table, holds)


def totals(table: Table, scores: Iterable[Score]) -> Counter[tuple[str, ...]]:
    """Each side's total of the scores that count."""
    found = Counter(dict.fromkeys((side_of(table, team) for team in table.game.teams), 0))
    for score in scores:
        found[side_of(table, score.team)] += score.amount * score.counts
    return found


def leaders(table: Table, scores: Iterable[Score]) -> tuple[tuple[str, ...], int]:
    """The side that is ahead of every other, if any is, and the best total."""
    (side, best), *rest = totals(table, scores).most_common()
    return side if all(best > total for _, total in rest) else (), best


def is_time_up(table: Table) -> bool:
    """Whether the round that is ending is the last. With `rounds` at 0 there is no limit."""
    return 0 < table.setting(ROUNDS) <= table.game.round


def is_winning_score(table: Table, score: int) -> bool:
    """Whether that score wins the game. With `winning score` at 0, none does."""
    return 0 < table.setting(WINNING_SCORE) <= score


def award(table: Table, team: str, points: int, why: str) -> None:
    """Gives the team victory points. `why` ends the sentence "red scores 3 for ..."."""
    table.add_tally(team, POINTS, points)
    table.say(f"{team} scores {points} for {why}.")


def mission_of(table: Table, usual: Callable[[Table], Mission]) -> Mission:
    """What plays the table's scenario, as the game's named rules give it. `usual` is for a table that has none."""
    named = table.ruleset.named
    rule = scenario_rule(named, table.scene, (*table.recall(MISSION), table.scene.scenario or "")[0])
    return named.code(rule.effects[0].code)(table) if rule else usual(table)


def scenario_rule(named: NamedRules, scene: Scene, scenario: str) -> NamedRule | None:
    word = keyword_for(scenario)
    return next((each for each in named.index_for(scene).rules if word in each.scenarios), None)


def is_alive(model: Model) -> bool:
    return model.off_table not in (KILLED, ABSENT)


def last_standing(table: Table, why: str, stands: Callable[[Model], bool] = is_alive) -> bool:
    """Ends the game if at most one side has a model that `stands`, on the table or off. Returns whether it is over."""
    standing = [model for model in table.scene.everyone if model.team in table.game.teams and stands(model)]
    if not standing or sole_side(table, standing):
        table.finish(sole_side(table, standing), why)
    return table.game.is_over
