"""Which effects a model or a weapon has, sorted for looking up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from ...scene import Model, Weapon
from ...scene.keywords import Keywords, keyword_for, parted
from ...scene.named_rule import ALL, ITEM, OTHER, Effect, NamedRule, RuleWords

UNDER, BY_ROUND = "under ", "round-at-most"
# What the bundled profiles and old saves say of a weapon or a model whose name gives it a rule.
_SEE_ITS_NAME = "special-rule"


class Held(NamedTuple):
    """One effect that a model or a weapon has."""

    rule: NamedRule
    effect: Effect
    amount: float = 1
    is_mark: bool = False  # its conditions were met when the mark was given
    against: str = ""  # the team or weapon that a mark counts against, if not all


@dataclass(frozen=True)
class Holdings:
    """Effects that hold, by keys such as "add armor", and those that wait, by their moments."""

    rules: list[NamedRule] = field(default_factory=list)  # once for each copy
    own: dict[str, list[Held]] = field(default_factory=lambda: defaultdict(list))
    on_other: dict[str, list[Held]] = field(default_factory=lambda: defaultdict(list))
    auras: dict[str, list[Held]] = field(default_factory=lambda: defaultdict(list))
    waiting: dict[str, list[Held]] = field(default_factory=lambda: defaultdict(list))
    unknown: list[str] = field(default_factory=list)  # keywords that the program does nothing with
    timed: list[str] = field(default_factory=list)  # the names of rules that depend on the round

    @cached_property
    def words(self) -> frozenset[str]:
        """Every figure, switch and modifier that its effects mention."""
        return frozenset(key.rpartition(" ")[2] for key in (*self.own, *self.on_other, *self.auras))

    def take(self, rule: NamedRule, effect: Effect, number: int = 1) -> None:
        if effect.at:
            self.waiting[effect.at].append(Held(rule, effect, number))
            return
        group = self.on_other if effect.on == OTHER else self.auras if effect.on in ALL else self.own
        for key, amount in (*effect.amounts(), *[("lend", 1)] * bool(effect.lend)):
            group[key].append(Held(rule, effect, amount * (number if effect.numbered else 1)))


def mark_of(rule: NamedRule, effect: Effect, against: str = "") -> str:
    """The name of the counter that a model has while the effect lasts on it."""
    return f"{UNDER}{rule.label_of(effect)}" + (f": {against}" if against else "")


def uses_of(rule: NamedRule) -> str:
    """The name of the counter of how often a model, or its team, has used the rule."""
    return f"{rule.name} used"


class RuleIndex:
    """A game's rules with a player's own, and the holdings of each sort of model and weapon met so far."""

    def __init__(self, rules: Sequence[NamedRule], words: RuleWords) -> None:
        self.rules, self._words = rules, words
        self._by_word: dict[str, list[NamedRule]] = defaultdict(list)
        self.by_kind: dict[str, list[NamedRule]] = {}
        for rule in rules:
            self.by_kind.setdefault(rule.kind, []).append(rule)
            for word in dict.fromkeys(parted(each)[0] for each in rule.keywords):
                self._by_word[word].append(rule)
        self._general = [rule for rule in rules if rule.everyone or rule.while_status or rule.kind == ITEM]
        lasting = ((rule, effect) for rule in rules for effect in rule.effects if effect.lasts)
        self.marks: dict[str, list[tuple[NamedRule, Effect]]] = {}
        for rule, effect in lasting:
            self.marks.setdefault(mark_of(rule, effect), []).append((rule, effect))
        limited = ((rule, effect) for rule in rules for effect in rule.effects if effect.uses is not None)
        self.renewed = {uses_of(rule): effect.per for rule, effect in limited}  # the span of each counter of uses
        self._moments = {effect.at for rule in rules for effect in rule.effects}
        self._of_model, self._of_weapon = lru_cache(2048)(self._model), lru_cache(2048)(self._weapon)

    def is_overheard(self, moment: str) -> bool:
        """Whether any rule waits for that moment to come to a friend or an enemy."""
        return not self._moments.isdisjoint((f"friend-{moment}", f"enemy-{moment}"))

    def of_model(self, model: Model, lent: tuple[str, ...] = (), items: tuple[str, ...] = ()) -> Holdings:
        """What the model has, with any keywords that it is `lent` and the `items` that it carries."""
        marks = tuple((name, count) for name, count in model.counters.items() if name.startswith(UNDER) and count > 0)
        weapons = tuple([(weapon.name, weapon.traits) for weapon in model.weapons])
        return self._of_model(model.name, (*model.keywords, *lent), model.status, weapons, marks, items)

    def of_weapon(self, weapon: Weapon) -> Holdings:
        return self._of_weapon(weapon.name, weapon.traits)

    def _weapon(self, name: str, traits: tuple[str, ...]) -> Holdings:
        found = Holdings(unknown=self._unknown(name, traits))
        for rule, number in self._with_included(name, traits, "weapon"):
            self._give(found, rule, number)
        return found

    def _model(
        self,
        name: str,
        keywords: tuple[str, ...],
        status: tuple[str, ...],
        weapons: tuple[tuple[str, tuple[str, ...]], ...],
        marks: tuple[tuple[str, int], ...],
        items: tuple[str, ...],
    ) -> Holdings:
        found, words = Holdings(unknown=self._unknown(name, keywords)), Keywords(keywords)
        carried = (each for weapon in weapons for each in self._given_by(*weapon, "weapon") if each[0].while_carried)
        general = ((rule, 1) for rule in self._general if _is_general_for(rule, status, items))
        for rule, number in (*self._with_included(name, keywords, "profile"), *carried, *general):
            if all(map(words.reaching, rule.only_with)) and not any(map(words.reaching, rule.not_with)):
                self._give(found, rule, number)
        for counter, count in marks:
            self._put_under(found, counter, count)
        return found

    def _with_included(self, name: str, keywords: tuple[str, ...], named_kind: str) -> list[tuple[NamedRule, int]]:
        own, words = [*self._given_by(name, keywords, named_kind)], Keywords(keywords)
        included = tuple(word for rule, _ in own for word in rule.includes if not words.reaching(word))
        return [*own, *self._given_by("", included, named_kind)]

    def _given_by(self, name: str, keywords: tuple[str, ...], named_kind: str) -> Iterator[tuple[NamedRule, int]]:
        """Each rule that these keywords or this name give, with its number, once for each copy."""
        words = Keywords(keywords)
        stems = dict.fromkeys((*(parted(word)[0] for word in keywords), parted(name)[0].removesuffix("-m")))
        for rule in {id(rule): rule for stem in stems for rule in self._by_word.get(stem, ())}.values():
            is_named = rule.kind == named_kind and rule.is_named_by(name)
            if rule.kind != ITEM:
                yield from ((rule, number) for number in rule.numbers_in(words) or [1] * is_named)

    def _give(self, found: Holdings, rule: NamedRule, number: int) -> None:
        found.rules.append(rule)
        if any(fact.startswith(BY_ROUND) for each in rule.effects for fact in (*each.only_if, *each.unless)):
            found.timed.append(rule.name)
        for effect in rule.effects:
            if not effect.marked:
                found.take(rule, effect, number)
        # A roster gives no keyword for gear that is only in the stats. So with a keyword, it is not in them yet.
        if rule.profile and not rule.effects:
            found.take(rule, Effect(add=rule.profile))
            found.unknown.extend(rule.keywords[:1] if rule.profile.keys() - {*self._words.figures} else ())

    def _put_under(self, found: Holdings, counter: str, count: int) -> None:
        mark, _, against = counter.partition(": ")
        for rule, effect in self.marks.get(mark, ()):
            for key, amount in effect.amounts():
                times = count if effect.stacks and key.startswith("add") else 1
                found.own[key].append(Held(rule, effect, amount * times, True, against))
            for later in rule.effects:
                if later.marked:
                    found.take(rule, later)

    def _unknown(self, name: str, keywords: tuple[str, ...]) -> list[str]:
        def is_known(word: str) -> bool:
            stem = parted(name)[0].removesuffix("-m") if word == _SEE_ITS_NAME else parted(word)[0]
            is_tag = stem in self._words.tags or word.startswith(self._words.tag_starts)
            return is_tag or any(rule.status != "left" for rule in self._by_word.get(stem, ()))

        return [word for word in dict.fromkeys(keywords) if not is_known(word)]


def _is_general_for(rule: NamedRule, status: tuple[str, ...], items: tuple[str, ...]) -> bool:
    is_carried = rule.kind == ITEM and any(keyword_for(item) in rule.keywords for item in items)
    return rule.everyone or is_carried or any(each in status for each in rule.while_status)
