"""Xenotactics, in two editions: sight between 2" volumes, whatever the miniatures' heights."""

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


class _Xenotactics(Ruleset):
    """The ruleset of either edition. They differ in every part but their attacks."""

    @cached_property
    def named(self) -> NamedRules:
        from .named_rules import EDITIONS

        return EDITIONS[self.schema.name]

    @cached_property
    def sight(self) -> SightRules:
        from .sight import FirstEditionSight, SecondEditionSight

        return FirstEditionSight() if self.schema is constants.FIRST else SecondEditionSight()

    @cached_property
    def movement(self) -> "MovementRules":
        from .movement import FirstEditionMovement, SecondEditionMovement

        return FirstEditionMovement() if self.schema is constants.FIRST else SecondEditionMovement()

    @cached_property
    def setup(self) -> "SetupRules":
        from .table_setup import FirstEditionSetup, SecondEditionSetup

        return FirstEditionSetup() if self.schema is constants.FIRST else SecondEditionSetup()

    @cached_property
    def attacks(self) -> "AttackRules":
        from .attacks import XenotacticsAttacks

        return XenotacticsAttacks()

    @cached_property
    def turns(self) -> "TurnRules":
        from .turns import FirstEditionTurns, SecondEditionTurns

        return FirstEditionTurns() if self.schema is constants.FIRST else SecondEditionTurns()

    @cached_property
    def costing(self) -> "Costing":
        from .costing import FirstEditionCosting, SecondEditionCosting

        return FirstEditionCosting() if self.schema is constants.FIRST else SecondEditionCosting()


@final
class FirstEdition(_Xenotactics):
    schema = constants.FIRST


@final
class SecondEdition(_Xenotactics):
    schema = constants.SECOND
