"""What a game tells a computer player, which knows no game, about what is worth doing."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple


class Tactics(NamedTuple):
    """Worths are in models at full strength."""

    worth_of_a_point: float = 0.5
    worth_of_danger: float = 0.6  # what the harm that a model may suffer next counts for, against harm done now
    setbacks: Mapping[str, float] = MappingProxyType({})  # the share of a model's worth that each status takes
    remedies: Mapping[str, float] = MappingProxyType({})  # for a status, the chance that it ends a setback
    passing_statuses: tuple[str, ...] = ()  # those that are gone before the enemy's turn
    assets: Mapping[str, float] = MappingProxyType({})  # the worth of one more on each of a team's counters
    actions: str = ""  # the counter of a model's actions, if they can be given or bought
    shields: str = ""  # the counter of a model's shields, which attacks must strip before they wound
    best_goes_last: bool = False  # whether the model with most to gain should wait until its friends have acted
    moving_draws_fire: bool = False  # whether enemies may shoot at a model in its own turn

    def setback_of(self, statuses: tuple[str, ...]) -> float:
        worst = max((self.setbacks.get(each, 0.0) for each in statuses), default=0.0)
        return worst and worst * (1 - max(self.remedies.get(each, 0.0) for each in statuses))
