"""The first edition's missions with an attacker and a defender."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import shapely

from ...geometry import AT_LIMIT
from ...rules.setup.zones import deployment_area, nearest_edge
from ...rules.turns import Choice, Offer, Question, Table, moves, scoring
from ...rules.turns.combat import pick_model
from ...rules.turns.deployment import choose_zones, open_deployment, roll_off
from ...rules.turns.objectives import bring_to_the_side_of, middle_of, move_objective
from ...rules.turns.reinforcements import enlist, put_near
from ...rules.turns.scoring_places import ScoringPlace, places_at, shape_of
from ...scene import Marker, Model
from ...scene.vocabulary import ABSENT
from .keywords import ENDS_TURN, is_standing
from .mission import COUNTDOWN, Mission
from .spending import stop, under_fire

DEFENDER, HOSTAGE, _CARRIER, _PLANTED = "defender", "hostage", "bomb carrier", "bomb planted"
FIRST_COUNTDOWN, DEFENDERS_POINTS = 5, 2
SITES_APART, TOKENS_APART, TOKENS_FROM_ZONE = 16.0, 10.0, 5.0


def _bid_of(table: Table, team: str) -> list[Model]:
    """Asks which models the team would leave at home in order to defend."""
    bid: list[Model] = []
    left = [each for each in table.scene.everyone if each.team == team and scoring.is_alive(each)]
    while len(left) > 1:
        choices = [
            Choice("none", "No more"),
            *(Choice(each.id, f"{each.label}, {each.cost or 0:g} gc") for each in left),
        ]
        id = table.pick(team, f"For {team}'s eyes only: which model do you bid, to be the defender?", choices)
        if id == "none":
            break
        bid, left = [*bid, table[id]], [each for each in left if each.id != id]
    return bid


def _bid_to_defend(table: Table) -> str:
    """Takes the bids, sends the winner's home, and returns the winner."""
    bids = {team: _bid_of(table, team) for team in table.game.teams}

    def rank(team: str) -> tuple[float, float]:
        warband = (each for each in table.scene.everyone if each.team == team)
        return sum(each.cost or 0 for each in bids[team]), -sum(each.cost or 0 for each in warband)

    table.lines += [f"{team} bids {rank(team)[0]:g} gc." for team in bids]
    defender = roll_off(table, [team for team in bids if rank(team) == max(map(rank, bids))], 10)[0]
    for model in bids[defender]:
        table.take_off(model.id, ABSENT)
    return defender


def _start_the_defence(table: Table, defender: str) -> None:
    table.set_setting(COUNTDOWN, FIRST_COUNTDOWN)
    scoring.award(table, defender, DEFENDERS_POINTS, "defending")


class _Defence(Mission):
    scenario: str
    objective: str  # what its objectives' ids start with
    is_placed_by_defender = True

    @property
    def defender(self) -> str:
        return (*self.table.recall(DEFENDER), self.table.game.teams[-1])[0]

    @property
    def attacker(self) -> str:
        return self.table.rivals_of(self.defender)[0]

    def open(self) -> None:
        table = self.table
        table.remember(DEFENDER, [_bid_to_defend(table)])
        table.say(f"{self.defender} defends.")
        choose_zones(table, [self.defender])
        self.lay_out(self.scenario, self.objective)
        bring_to_the_side_of(table, self.defender, self.objectives(self.objective), self.defender)
        placer = self.defender if self.is_placed_by_defender else self.attacker
        if table.confirm(placer, "The objectives are laid out for you. Do you move them?"):
            for objective in self.objectives(self.objective):
                place = table.ask(Question("place", placer, f"Where is {objective.id}?", default=middle_of(objective)))
                move_objective(table, objective, place, self.defender)
            self.require_well_placed([*map(shape_of, self.objectives(self.objective))])
        open_deployment(table, (self.defender, self.attacker))

    def require_well_placed(self, shapes: list[shapely.Geometry]) -> None:
        """Objects to objectives that lie there, if the mission does."""

    def begin(self) -> None:
        self.table.update(teams=(self.attacker, self.defender))
        _start_the_defence(self.table, self.defender)

    def turn_begins(self, team: str) -> None:
        if team == self.defender and self.counts_down():
            self.countdown_ends()

    def countdown_ends(self) -> None:
        self.end_on_points("The countdown is over.")

    def lengthen(self, turns: int) -> None:
        self.table.set_setting(COUNTDOWN, self.table.setting(COUNTDOWN) + turns)

    def settle(self) -> None:
        """A game that was saved with no countdown ends as an encounter does."""
        if not self.table.recall(DEFENDER):
            super().settle()

    def offer(self, model: Model, how: str, cost: int) -> Offer:
        return Offer("mission", f"{how.capitalize()} ({cost})", model.id, details={"how": how})


class Rescue(_Defence):
    scenario, objective = "rescue", HOSTAGE

    def offers(self, model: Model) -> Iterator[Offer]:
        if model.team == self.attacker and self.touched(model.id, HOSTAGE):
            yield self.offer(model, "release the hostage", 1)

    def act(self, id: str, how: str) -> None:
        table, marker = self.table, self.touched(id, HOSTAGE)[0]
        with under_fire(table, id, 1, how) as is_able:
            if is_able:
                schema, stats = table.ruleset.schema, {"move": 4, "attack": 0, "defence": 0, "quality": 0, "health": 1}
                at = marker.at if isinstance(marker, Marker) else table[id].at
                figure = Model("", "", at, (schema.base, schema.base), schema.height, name="Hostage", stats=stats)
                table.remove_markers([marker.id])
                put_near(table, hostage := enlist(table, replace(figure, keywords=(HOSTAGE,)), self.attacker), at)
                table.remember(HOSTAGE, [hostage])
                scoring.award(table, self.attacker, 1, "freeing the hostage")
                self.lengthen(5)

    @property
    def _way_out(self) -> shapely.LineString:
        return nearest_edge(self.table.scene.board, deployment_area(self.table.referee, self.attacker).centroid)[1]

    def places(self, model: Model) -> list[ScoringPlace]:
        is_hostage = model.id in self.table.recall(HOSTAGE)
        return [ScoringPlace("its own edge", self._way_out, 3, True)] if is_hostage else super().places(model)

    def settle(self) -> None:
        table = self.table
        if any(table.is_on(id) and moves.touches_edge(table[id], self._way_out) for id in table.recall(HOSTAGE)):
            scoring.award(table, self.attacker, 2, "the hostage's escape")
            self.end_on_points("The hostage is safe.")
        else:
            super().settle()


class Sabotage(_Defence):
    scenario, objective = "sabotage", "bomb-site"
    _COSTS = (("pick up the bomb", 1), ("drop the bomb", 0), ("plant the bomb", 3), ("defuse the bomb", 2))

    def require_well_placed(self, shapes: list[shapely.Geometry]) -> None:
        are_apart = all(one.distance(other) >= SITES_APART - AT_LIMIT for one, other in combinations(shapes, 2))
        self.table.require(are_apart, f'The bomb sites must be {SITES_APART:g}" apart.')

    def begin(self) -> None:
        super().begin()
        table, team = self.table, self.attacker
        if able := table.models_of(team):
            table.remember(_CARRIER, [pick_model(table, team, f"For {team}'s eyes only: who has the bomb?", able)])

    def places(self, model: Model) -> list[ScoringPlace]:
        if model.id in self.table.recall(_CARRIER):
            return places_at(self.objectives(self.objective), 3, is_own=True)
        return places_at(self.objectives("the-bomb"), 3) or super().places(model)

    def offers(self, model: Model) -> Iterator[Offer]:
        is_carrier, is_planted = model.id in self.table.recall(_CARRIER), self.table.recall(_PLANTED)
        is_at_bomb, is_attacker = self.touched(model.id, "the-bomb"), model.team == self.attacker
        possible = (
            is_at_bomb and is_attacker and not is_planted,
            is_carrier,
            is_carrier and self.touched(model.id, self.objective),
            is_at_bomb and is_planted and not is_attacker,
        )
        yield from (self.offer(model, *deed) for deed, can in zip(self._COSTS, possible, strict=True) if can)

    def act(self, id: str, how: str) -> None:
        table = self.table
        if how == "drop the bomb":
            self.moves_specially(id)
            return
        with under_fire(table, id, dict(self._COSTS)[how], how) as is_able:
            if is_able and how == "pick up the bomb":
                table.remove_markers(each.id for each in self.objectives("the-bomb"))
                table.remember(_CARRIER, [id])
                table.say(f"{id} picks up the bomb.")
            elif is_able and how == "plant the bomb":
                self._plant(id)
            elif is_able:
                scoring.award(table, self.defender, 1, "defusing the bomb")
                table.remember(_PLANTED, ["defused"])

    def _plant(self, id: str) -> None:
        table = self.table
        self.moves_specially(id)
        table.remember(_PLANTED, ["ticking"])
        table.set_setting(COUNTDOWN, 3)
        scoring.award(table, self.attacker, 2, "planting the bomb")
        table.remember(ENDS_TURN, [id])
        stop(table, id)

    def moves_specially(self, id: str) -> None:
        if id in self.table.recall(_CARRIER):
            self.table.remember(_CARRIER, ())
            self.table.add_marker(scoring.OBJECTIVE, self.table[id].at, "the-bomb")
            self.table.say(f"{id} puts down the bomb.")

    def settle(self) -> None:
        for model in self.table.scene.everyone:
            if not is_standing(model):
                self.moves_specially(model.id)
        if "defused" in self.table.recall(_PLANTED):
            self.end_on_points("The bomb is defused.")
        else:
            super().settle()

    def countdown_ends(self) -> None:
        if self.table.recall(_PLANTED):
            scoring.award(self.table, self.attacker, 1, "the bomb going off")
        super().countdown_ends()


class Raid(_Defence):
    scenario, objective = "raid", "raid-token"
    is_placed_by_defender = False

    def require_well_placed(self, shapes: list[shapely.Geometry]) -> None:
        table, zone = self.table, deployment_area(self.table.referee, self.defender)
        table.require(any(map(zone.covers, shapes)), "One raid token must be completely within the defender's zone.")
        are_near = all(zone.dwithin(each, TOKENS_FROM_ZONE + AT_LIMIT) for each in shapes)
        table.require(are_near, f'Raid tokens must be within {TOKENS_FROM_ZONE:g}" of that zone.')
        are_apart = all(one.distance(other) >= TOKENS_APART - AT_LIMIT for one, other in combinations(shapes, 2))
        table.require(are_apart, f'Raid tokens must be {TOKENS_APART:g}" apart.')

    def offers(self, model: Model) -> Iterator[Offer]:
        if model.team == self.attacker and self.touched(model.id, self.objective):
            yield self.offer(model, "take the raid token", 1)

    def act(self, id: str, how: str) -> None:
        token = self.touched(id, self.objective)[0]
        with under_fire(self.table, id, 1, how) as is_able:
            if is_able:
                self.table.remove_markers([token.id])
                scoring.award(self.table, self.attacker, 1, token.id)
                self.lengthen(2)

    def settle(self) -> None:
        if not self.objectives(self.objective):
            self.end_on_points("No raid token is left.")
        elif len(self.sides_standing()) < 2:
            self.end_on_points("A warband has nobody left standing.")
