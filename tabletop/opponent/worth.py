"""What models, points and attacks are worth to one team. The unit is one average model at full strength."""

from dataclasses import replace

from ..games import ruleset_of
from ..rules.attacks.odds import SHIELD_LOST, SHIELDS_STRIPPED, Odds
from ..rules.turns import Table
from ..rules.turns.scoring import OBJECTIVE, ROUNDS, is_time_up
from ..scene import Model
from ..scene.vocabulary import RESERVE
from .might import might_of_all

# The share of its strength that a model keeps until its last wound. Of the rest, later wounds take more.
# In the last round there is little time to finish it, so wounds that do not kill count for less.
_WHILE_ALIVE, _WHILE_ALIVE_AT_THE_END = 0.2, 0.7
# In a game with no last round, daring grows by this factor in each round after so many in which nobody was hurt.
_IMPATIENCE, _PATIENCE = 1.2, 2
_RECOVERING = 0.5  # the chance, at a guess, that a model that tries to shake off a setback does
_A_SHIELD = 0.06  # when it is not known who could profit by its loss
_GUARDING_A_LEAD, _CHASING_A_WIN = -0.4, 0.4  # what daring has gained by the last round
_IN_RESERVE, _CARRIED, _OBJECTIVE_TAKEN, _VICTORY = 0.7, 0.1, 0.3, 5.0


class Worth:
    def __init__(self, table: Table, team: str) -> None:
        self.team, self._scene, self._turns = team, table.scene, ruleset_of(table.scene).turns
        self.tactics = self._turns.tactics
        # As the last round nears, only points matter.
        self.stakes = 1 + 3 * (table.game.round / rounds) ** 3 if (rounds := table.setting(ROUNDS)) else 1.0
        self.is_winning = self.lead(table) >= self._turns.narrowest_win
        self.daring = self._daring(table)
        self._while_alive = _WHILE_ALIVE_AT_THE_END if is_time_up(table) else _WHILE_ALIVE
        mights = might_of_all(table.scene)
        self._prices = {each.id: self._price_of(table, each, mights[each.id]) for each in table.scene.everyone}

    def _price_of(self, table: Table, model: Model, might: float) -> float:
        """What the model is worth at full strength: as a fighter, and for the points that its death gives away."""
        points = self._turns.points_for(table, model) * self.tactics.worth_of_a_point * self.stakes
        return might * self._turns.usefulness_of(table, model) + points

    def side_of(self, team: str) -> int:
        """1 for the team and its allies, and -1 for its rivals."""
        return -1 if self._scene.are_rivals(self.team, team) else 1

    def of_table(self, table: Table) -> float:
        """The team's models and points, less its rivals'."""
        scene = table.scene
        models = sum(self.side_of(each.team) * self.of_model(each) for each in scene.everyone)
        carried = sum(self.side_of(scene.anyone(each.carried_by).team) for each in scene.markers if each.carried_by)
        # An objective marker leaves the table only by a deed that leads to points.
        taken = -sum(each.kind == OBJECTIVE for each in scene.markers)
        won = sum(map(self.side_of, table.game.winners[:1]))
        points = self.lead(table) * self.tactics.worth_of_a_point * self.stakes
        return models + points + self.of_assets(table) + _CARRIED * carried + _OBJECTIVE_TAKEN * taken + _VICTORY * won

    def of_model(self, model: Model) -> float:
        """What it is worth as it now is."""
        return self._price(model) * self._strength(model)

    def of_assets(self, table: Table) -> float:
        """What the team has in hand to spend."""
        return sum(worth * table.tally(self.team, name) for name, worth in self.tactics.assets.items())

    def lead(self, table: Table) -> int:
        return sum(self.side_of(each.team) * each.amount for each in self._turns.scores(table) if each.counts)

    def is_anyone_weaker(self, before: Table, after: Table) -> bool:
        return any(self._strength(after[each.id]) < self._strength(each) for each in before.scene.models)

    def _daring(self, table: Table) -> float:
        """How little danger counts. It grows as time passes with no win in sight, so games end."""
        if rounds := table.setting(ROUNDS):
            return 1.0 + (_GUARDING_A_LEAD if self.is_winning else _CHASING_A_WIN) * (table.game.round / rounds) ** 2
        harmful = (it for it in reversed(table.scene.log) if any("wounds" in each.fields for each in it.changes))
        quiet = table.game.round - next((each.round for each in harmful), 0)
        return _IMPATIENCE ** min(max(quiet - _PATIENCE, 0), 20)

    def of_attack(self, odds: Odds, attacker: Model, target: Model, a_shield: float) -> float:
        dealt, taken = self.harm(odds, target, a_shield), self.harm_back(odds, attacker)
        return -self.side_of(target.team) * dealt - self.side_of(attacker.team) * taken

    def harm(self, odds: Odds | None, target: Model, a_shield: float = _A_SHIELD) -> float:
        """What the target may expect to lose, if each of its shields is worth so much."""
        if odds is None:
            return 0.0
        now = self._strength(target)
        wounded = sum(chance * (now - self._strength(target, wounds)) for wounds, chance in enumerate(odds.wounds))
        one, every = (odds.chances.get(each, 0.0) for each in (SHIELD_LOST, SHIELDS_STRIPPED))
        shields = one + every * max(target.counters.get(self.tactics.shields, 0) - 1, 0)
        return self._price(target) * (wounded + now * self._set_back(odds, target)) + a_shield * shields

    def harm_back(self, odds: Odds, attacker: Model) -> float:
        wounded = min(odds.wounds_back / _health(attacker), 1.0)
        return self._price(attacker) * (wounded + self._set_back(odds, attacker, "attacker-"))

    def of_recovery(self, model: Model) -> float:
        """What the model would gain by being rid of its setbacks."""
        gain = self._price(model) * (self._strength(replace(model, status=())) - self._strength(model))
        return gain * _RECOVERING

    def _set_back(self, odds: Odds, model: Model, whose: str = "") -> float:
        new = (each for each in self.tactics.setbacks if each not in model.status)
        return sum(self.tactics.setbacks[each] * odds.chances.get(whose + each, 0.0) for each in new)

    def _price(self, model: Model) -> float:
        return self._prices.get(model.id, 1.0)

    def _strength(self, model: Model, more_wounds: int = 0) -> float:
        left = 1 - (model.wounds + more_wounds) / _health(model)
        if left <= 0 or model.off_table not in (None, RESERVE):
            return 0.0
        whole = self._while_alive + (1 - self._while_alive) * left**0.55
        return whole * (1 - self.tactics.setback_of(model.status)) * (_IN_RESERVE if model.off_table else 1.0)


def _health(model: Model) -> float:
    return max(model.stats.get("health", model.wounds + 1), 1)
