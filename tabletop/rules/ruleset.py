"""All that one game supplies."""

from typing import TYPE_CHECKING, Protocol

from .referee import TableRules

if TYPE_CHECKING:
    from .attacks.attack_rules import AttackRules
    from .costing import Costing
    from .turns.turn_rules import TurnRules


class Ruleset(TableRules, Protocol):
    """A game's schema, its `named` rules and six parts: `sight`, `movement`, `setup`, `attacks`, `turns` and `costing`.

    A bundled game imports each part when it is first asked for, so that a ruling loads one game's sight and no more.
    """

    @property
    def attacks(self) -> "AttackRules": ...

    @property
    def turns(self) -> "TurnRules": ...

    @property
    def costing(self) -> "Costing": ...
