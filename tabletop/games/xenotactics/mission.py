"""Last warband standing, which every mission builds on."""

from collections.abc import Iterable

from ...rules.setup.scenario import with_objectives
from ...rules.turns import Offer, Table, scoring
from ...rules.turns.deployment import choose_zones, open_deployment, roll_off
from ...rules.turns.objectives import Goal, objectives_named, touched_by
from ...rules.turns.scoring import Score
from ...rules.turns.scoring_places import ScoringPlace, objectives_as_places
from ...scene import Model
from .keywords import is_lying

COUNTDOWN = "countdown"


class Mission:
    """What a mission adds to the game. Each method is called at the moment that it names."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def open(self) -> None:
        """Settles who deploys first, and where."""
        table = self.table
        order = roll_off(table, table.game.teams, 10)
        order = order if table.confirm(order[0], "Do you deploy and play first?", True) else order[::-1]
        choose_zones(table, order[:1])
        open_deployment(table, order)

    def begin(self) -> None:
        """After deployment."""

    def turn_begins(self, team: str) -> None:
        """Before the team activates anyone."""

    def turn_ends(self, team: str) -> None:
        """After a turnover or a pass."""

    def moves_specially(self, id: str) -> None:
        """Before a model flies or teleports."""

    def offers(self, model: Model) -> Iterable[Offer]:
        """The mission's own actions for the active model, which `act` carries out."""
        return ()

    def act(self, id: str, how: str) -> None:
        """Carries out one of `offers`."""

    def team_offers(self, team: str) -> Iterable[Offer]:
        """What the team may do between activations."""
        return ()

    def settle(self) -> None:
        """After every action."""
        if len(sides := self.sides_standing()) < 2:
            self.table.finish(next(iter(sides), ()), "A warband has nobody left standing.")

    def time_is_up(self) -> None:
        """After the last round, if the game has one."""
        self.end_on_points("The last turn is over.")

    def scores(self) -> list[Score]:
        return scoring.usual_scores(self.table)

    def places(self, model: Model) -> list[ScoringPlace]:
        """Where the mission would reward the model for going."""
        return objectives_as_places(self.table, 1.5)

    def fights_on(self, model: Model) -> bool:
        return scoring.is_alive(model) and not is_lying(model)

    def sides_standing(self) -> set[tuple[str, ...]]:
        table = self.table
        teams = {table.owner_of(model.id) for model in table.scene.everyone if self.fights_on(model)}
        return {scoring.side_of(table, team) for team in teams if team in table.game.teams}

    def end_on_points(self, why: str) -> None:
        if not self.table.game.is_over:
            self.table.finish(scoring.leaders(self.table, self.scores())[0], why)

    def retreat(self, team: str) -> None:
        self.table.finish(self.table.rivals_of(team), f"{team} retreats.")

    def counts_down(self) -> bool:
        """Takes one from the countdown, if it is running. Returns whether that has brought it to zero."""
        if (left := self.table.setting(COUNTDOWN)) <= 0:
            return False
        self.table.set_setting(COUNTDOWN, left - 1)
        self.table.say(f"The countdown is at {left - 1}.")
        return left == 1

    def objectives(self, name: str) -> list[Goal]:
        return objectives_named(self.table, name)

    def touched(self, id: str, name: str) -> list[Goal]:
        return touched_by(self.table, id, name)

    def lay_out(self, scenario: str, name: str) -> None:
        """Puts the scenario's objectives on a table that has none of that name, as when it was rolled for."""
        table = self.table
        if not self.objectives(name):
            recipe = next(each for each in table.ruleset.setup.scenarios if each.name == scenario)
            table.scene = with_objectives(table.scene, recipe.objectives(table.scene.board), table.game.teams)
