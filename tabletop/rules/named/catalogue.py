"""One game's table of named rules, with the words and facts that they may use."""

import pkgutil
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from ...geometry import AT_LIMIT
from ...scene import Model, Scene, Schema
from ...scene.named_rule import NamedRule
from ...scene.names import comparable
from ..reliance import relies_on_limit
from .holdings import RuleIndex
from .parties import OnTable


class Catalogue:
    def __init__(
        self,
        schema: Schema,
        read: Callable[[Schema], tuple[NamedRule, ...]],
        package: str,
        facts: Mapping[str, Callable[[Any, int], bool]],
        is_able: Callable[[Model, NamedRule], bool] | None,
    ) -> None:
        self.schema, self.read, self._package, self.facts, self.is_able = schema, read, package, facts, is_able
        self.indexed = lru_cache(maxsize=16)(self._indexed)

    def _indexed(self, own: tuple[NamedRule, ...]) -> RuleIndex:
        replaced = {comparable(rule.name) for rule in own}
        kept = [rule for rule in self.read(self.schema) if comparable(rule.name) not in replaced]
        return RuleIndex([*kept, *own], self.schema.rule_words)

    def index_for(self, scene: Scene) -> RuleIndex:
        return self.indexed(scene.named_rules if scene.own_rules == self.schema.name else ())

    @property
    def words(self) -> dict[str, list[str]]:
        """The game's own words for each key of a rule that takes some."""
        own = self.schema.rule_words
        lists = {"add": own.figures, "grant": own.switches, "cancel": own.modifiers, "when": own.circumstances}
        return {key: [*words] for key, words in {**lists, "at": own.all_moments, "if": self.facts}.items()}

    def code(self, name: str) -> Any:
        """The function or class that a bundled rule names."""
        return pkgutil.resolve_name(name if name.startswith("tabletop.") else f"{self._package}.{name}")

    def is_within(self, where: OnTable, model: Model, other: Model, reach: float) -> bool:
        """Whether the two are that near, in the units of the game's ranges."""
        relies_on_limit(reach, model.id, other.id)
        return model.id == other.id or where.layout.sight.range_between(where.scene, model, other) <= reach + AT_LIMIT
