"""Halo: Flashpoint: sight from a model's eye, on a table divided into cubes."""

from functools import cached_property
from typing import TYPE_CHECKING, final

from ...rules.named import NamedRules
from ...rules.ruleset import Ruleset
from ...rules.sight.sight_rules import SightRules
from . import constants

if TYPE_CHECKING:
    from ...rules.attacks.attack_rules import AttackRules
    from ...rules.costing import Costing
    from ...rules.movement.modes import MovementRules
    from ...rules.setup.setup_rules import SetupRules
    from ...rules.turns.turn_rules import TurnRules


@final
class HaloFlashpoint(Ruleset):
    schema = constants.SCHEMA

    @cached_property
    def named(self) -> NamedRules:
        from .named_rules import NAMED

        return NAMED

    @cached_property
    def sight(self) -> SightRules:
        from .sight import HaloSight

        return HaloSight()

    @cached_property
    def movement(self) -> "MovementRules":
        from .movement import HaloMovement

        return HaloMovement()

    @cached_property
    def setup(self) -> "SetupRules":
        from .table_setup import HaloSetup

        return HaloSetup()

    @cached_property
    def attacks(self) -> "AttackRules":
        from .attacks import HaloAttacks

        return HaloAttacks()

    @cached_property
    def turns(self) -> "TurnRules":
        from .turns import HaloTurns

        return HaloTurns()

    @cached_property
    def costing(self) -> "Costing":
        from .costing import HaloCosting

        return HaloCosting()
