"""Says how much better or worse an imagined table is for one team than the real one."""

import hashlib
from functools import cached_property

from ..games import ruleset_of
from ..rules.attacks.odds import Odds
from ..rules.turns import Offer, Table
from ..rules.turns.activations import ACTIVATED
from ..scene import Model, Option
from .cards import Matchups
from .levels import Level
from .positions import Positions, Rating
from .profiles import lasting_statuses
from .worth import Worth

_KEPT_FOR_A_FRIEND = 0.8  # the chance that a friend who is left a free attack can use it
_AN_ACTION = 0.03  # what one is worth, besides the use that is in sight for it
_LOST_FOR_GOOD = 0.55  # the share of what a turnover prevents that a later turn cannot make up
_THEIR_TURN = 0.3  # what it is worth to cut a rival's turn short


class Judge:
    """One team's view of one moment."""

    def __init__(self, table: Table, team: str, level: Level) -> None:
        self.table, self.team, self.level, self.worth = table, team, level, Worth(table, team)
        self.turns, self.matchups = ruleset_of(table.scene).turns, Matchups(table.scene, self.worth)
        self.ids = {each.id for each in table.scene.everyone}  # an action may bring on others
        self._positions: dict[tuple[str, tuple[str, ...]], Positions] = {}

    def positions(self, model: Model) -> Positions:
        """The ratings of places for the model, in its present state."""
        was, status = self.table[model.id], lasting_statuses(self.table.scene, model)
        if (key := (model.id, status)) not in self._positions:
            table, statuses = self.table, self.table.ruleset.sight.statuses
            if status != tuple(each for each in was.status if each in statuses):
                table = Table(table.ruleset, table.result)
                table.change(model.id, status=(*status, *(each for each in was.status if each not in statuses)))
            self._positions[key] = Positions(table, table[model.id], self.worth, self.matchups, self.level)
        return self._positions[key]

    def rating(self, model: Model) -> Rating:
        return self.positions(model).rate([model.at])[0]

    def whim(self, option: Option) -> float:
        """How far the level misjudges that option."""
        return self.level.whim * self.chance(option)

    def chance(self, option: Option) -> float:
        """A number from 0 to 1 that seems random, and depends on nothing hidden."""
        words = f"{len(self.table.scene.log)} {option}".encode()
        return hashlib.blake2b(words, digest_size=1).digest()[0] / 255

    def of_attack(self, table: Table, odds: Odds) -> float:
        attacker, target = table[odds.attacker], table[odds.target]
        return self.worth.of_attack(odds, attacker, target, self.matchups.worth_of_a_shield(table, target))

    def of_placing(self, table: Table, actor: str | None) -> float:
        """How much better the team's models are placed there, and how many more actions they have."""
        own = (each for each in table.scene.models if each.team == self.team and each.id in self.ids)
        return sum(self._gain_of(table, each, actor) + self.of_new_actions(each) for each in own)

    def of_new_actions(self, model: Model) -> float:
        """What the model could gain by the actions that it has, beyond those that it really has."""
        was, counter = self.table[model.id], self.worth.tactics.actions
        more = model.counters.get(counter, 0) - was.counters.get(counter, 0)
        return more * (self.positions(was).promise + _AN_ACTION) if more > 0 and not was.off_table else 0.0

    def cost_of(self, offer: Offer) -> float:
        """For an attack that spends something of the whole team's, what a friend could have done with that."""
        if not (offer.is_scarce and offer.needs == "model"):
            return 0.0
        return _KEPT_FOR_A_FRIEND * max((self.rating(each).shot for each in self._waiting), default=0.0)

    def cost_of_risking_the_turn(self, table: Table) -> float:
        """What the active model's side stands to lose by the risk of a turnover that has been added."""
        active = self.table.active
        if not active or table.game.active != self.table.game.active:
            return 0.0
        added = self.turns.chance_of_a_turnover(table) - self.turns.chance_of_a_turnover(self.table)
        return added and added * (self._rest_of_the_turn if active.team == self.team else -_THEIR_TURN)

    def has_changed(self, model: Model) -> bool:
        """Whether it stands elsewhere, or in another posture, than it really does."""
        was, scene = self.table[model.id], self.table.scene
        has_moved = (model.at, model.off_table) != (was.at, was.off_table)
        return has_moved or lasting_statuses(scene, model) != lasting_statuses(scene, was)

    def _gain_of(self, table: Table, model: Model, actor: str | None) -> float:
        was = self.table[model.id]
        attacks, had = self.turns.attacks_to_come(table, model), self.turns.attacks_to_come(self.table, was)
        if attacks == had and not self.has_changed(model):
            return 0.0
        if was.off_table:
            return self.rating(model).worth(attacks)
        # A reaction that takes its attack also takes whatever else it could have done.
        is_reacting = actor != model.id and attacks < had
        forgone = max(self.positions(was).promise - self.rating(was).shot, 0.0) if is_reacting else 0.0
        return self.rating(model).worth(attacks) - self.rating(was).worth(had) - forgone

    @cached_property
    def _rest_of_the_turn(self) -> float:
        """What the models that have yet to activate could gain. The last can spend all that it has, at no risk."""
        promises = [self.positions(each).promise for each in self._waiting]
        return _LOST_FOR_GOOD * (sum(promises) + max(promises, default=0.0))

    @property
    def _waiting(self) -> list[Model]:
        return [each for each in self.table.models_of(self.team) if ACTIVATED not in each.status]
