"""A game's named rules, to ask what bears on a model."""

from collections.abc import Callable, Mapping
from types import MappingProxyType

from ...scene import Model, Schema, Weapon
from ...scene.named_rule import NamedRule
from ..profiles import health_left
from .bearing import Bearing, field_of
from .catalogue import Catalogue
from .holdings import BY_ROUND, Held
from .parties import OnTable, Party

# What a rule's `if`, `unless`, `having` and `versus` can ask, by name. Each is given the word's number.
Facts = Mapping[str, Callable[[Bearing, int], bool]]


def _is_down_to(on: Bearing, health: int) -> bool:
    return (left := health_left(on.scene, on.model)) is not None and left <= health


def _is_near_other(on: Bearing, reach: int) -> bool:
    return on.other is not None and on.named.is_within(on.where, on.model, on.other.model, reach)


_FACTS: Facts = {
    "health-at-most": _is_down_to,
    "hurt": lambda on, _: on.model.wounds > 0,
    BY_ROUND: lambda on, last: on.scene.game is not None and on.scene.game.round <= last,
    "other-within": _is_near_other,
}


class NamedRules(Catalogue):
    def __init__(
        self,
        schema: Schema,
        read: Callable[[Schema], tuple[NamedRule, ...]] = lambda _: (),
        package: str = "",
        facts: Facts = MappingProxyType({}),
        is_able: Callable[[Model, NamedRule], bool] | None = None,
    ) -> None:
        """`package` holds the code that rules name. `is_able` is for a game in which a model's rules can be off."""
        super().__init__(schema, read, package, {**_FACTS, **facts}, is_able)

    def on(
        self, where: OnTable, model: Model, *when: str, weapon: Weapon | None = None, other: Party | None = None
    ) -> Bearing:
        """What bears on the model in those circumstances, with the weapon that it uses, and against whom."""
        return Bearing(self, where, Party(model, when, weapon), other)

    def is_mentioned(self, where: OnTable, word: str) -> bool:
        """Whether any rule of a model on the table mentions that figure or switch."""
        return word in field_of(self, where).words

    def auras_of(self, where: OnTable, bearer: Model) -> list[Held]:
        """The model's effects that hold all the time, on others around it."""
        return [held for auras in field_of(self, where).of(bearer).auras.values() for held in auras]

    def has(self, where: OnTable, model: Model, switch: str, weapon: Weapon | None = None) -> bool:
        return self.on(where, model, weapon=weapon).has(switch)

    def between(self, where: OnTable, one: Party, other: Party) -> tuple[Bearing, Bearing]:
        return Bearing(self, where, one, other), Bearing(self, where, other, one)
