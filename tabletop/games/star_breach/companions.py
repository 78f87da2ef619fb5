"""A soldier that keeps to a mech."""

from ...rules.turns import Table
from ...rules.turns.reinforcements import put_near
from ...rules.turns.triggers import Use
from .named_rules import keeps_to


def attach(table: Table, use: Use) -> None:
    table.remember(keeps_to(use.id), use.touched)
    keep_up(table, use)


def keep_up(table: Table, use: Use) -> None:
    """Puts the companion as near to its mech as there is room."""
    (mech,) = table.recall(keeps_to(use.id))
    put_near(table, use.id, table[mech].at)
    table.say(f"{use.id} keeps beside {mech}.")
