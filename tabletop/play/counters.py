"""Every number that a game keeps, as one list that the players can edit."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..rules.turns.table import Table
from ..scene.errors import SceneError
from ..scene.names import pick

WOUNDS, ROUND = "wounds", "round"
Scope = Literal["game", "team", "model"]


class Counter(NamedTuple):
    scope: Scope
    owner: str  # a team, a model's id, or empty for the game
    name: str
    value: int = 0


def counters_of(table: Table) -> Iterator[Counter]:
    game = table.game
    yield from (Counter("game", "", *each) for each in {ROUND: game.round, **game.counters}.items())
    for team in game.teams:
        yield from (Counter("team", team, *each) for each in game.team_counters.get(team, {}).items())
    for model in table.scene.everyone:
        yield from (Counter("model", model.id, *each) for each in {WOUNDS: model.wounds, **model.counters}.items())


def set_counter(table: Table, counter: Counter) -> None:
    """A name that is new makes a new counter."""
    scope, owner, name, value = counter
    is_built_in = (scope, name) in (("game", ROUND), ("model", WOUNDS))
    if is_built_in and value < 0:
        raise SceneError(f"{name} cannot be negative")
    if scope == "team":
        table.set_tally(pick(owner, table.game.teams, "team"), name, value)
    elif scope == "model" and is_built_in:
        table.change(table[owner].id, wounds=value)
    elif scope == "model":
        table.set_counter(table[owner].id, name, value)
    else:
        table.update(**{ROUND: value} if is_built_in else {"counters": {**table.game.counters, name: value}})
    table.say(f"{owner or 'The game'}'s {name}: now {value}.")
