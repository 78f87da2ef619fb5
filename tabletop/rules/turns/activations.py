"""Models that act one at a time, once each in a round."""

from collections.abc import Callable, Sequence

from .table import Table

ACTIVATED = "activated"


def begin_activation(table: Table, id: str) -> None:
    table.update(active=(*table.game.active, id))
    table.mark(id, ACTIVATED)
    table.say(f"{id} activates.")


def end_activation(table: Table, id: str) -> None:
    table.update(active=table.game.active[:-1])
    table.say(f"{id}'s activation ends.")


def next_to_activate(table: Table, last: Sequence[str], ready: Callable[[Table, str], object]) -> str | None:
    """The first team after the `last` to play that has a model `ready`. With no last, the order of play decides."""
    return next((team for team in table.teams_after((last or table.game.teams)[-1]) if ready(table, team)), None)
