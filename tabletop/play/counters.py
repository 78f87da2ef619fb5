"""Every number that a game keeps, as one list that the players can edit."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, cast, get_args

from ..rules.attacks.attack import read_figure
from ..rules.turns import Table
from ..scene import Option, SceneError, reading
from ..scene import parsers as read
from ..scene.names import pick
from ..scene.parsers import Entry

SET_COUNTER = "set-counter"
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


def read_counter(option: Option) -> Counter:
    """The counter that an option sets, with its new value."""
    entry = Entry(option, ("kind", "action", *Counter._fields))
    scope, name = entry.required("scope", read.one_of(get_args(Scope), "scope")), entry.required("name", read.name)
    with reading(name):
        value = read_figure(option.get("value"))
    return Counter(cast(Scope, scope), entry.required("owner", read.text), name, value)


def set_counter(table: Table, scope: Scope, owner: str, name: str, value: int) -> None:
    """Gives a counter that value, and makes it first if its name is new."""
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
