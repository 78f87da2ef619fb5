"""The named rules that bear on one model at one moment. Odds, rulings, routes and play all ask here."""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ...scene import Model, Scene, Weapon
from ...scene.keywords import keywords_of, parted
from ...scene.named_rule import ACTION, BY_NAME, Effect, NamedRule
from ...scene.names import plain
from ...scene.scene import once_per_scene
from ..profiles import is_melee, stat_of
from ..sight.layout import Layout
from .catalogue import Catalogue
from .field import Field
from .holdings import Held, Holdings, RuleIndex, uses_of
from .parties import OnTable, Party

_under_way = threading.local()
# Stands for no range at all, while rules that may limit it are worked through.
_ANY_RANGE = 1e6


class Source(NamedTuple):
    """One rule's part in a figure."""

    rule: NamedRule
    label: str
    amount: float


@once_per_scene
def _fields(scene: Scene) -> dict[RuleIndex, Field]:
    return {}


def field_of(named: Catalogue, where: OnTable) -> Field:
    scene = where.scene
    known, index = _fields(scene), named.index_for(scene)
    if index not in known:
        field = known[index] = Field(index, scene)
        for bearer, held in field.auras.get("lend", ()):
            lender = Bearing(named, where, Party(bearer))
            words = tuple(rule.keywords[0] for rule in lender.rules if rule.kind == held.effect.lend and rule.keywords)
            if lender.meets(held):
                others = (Bearing(named, where, Party(each)) for each in scene.models)
                field.lent |= {each.model.id: words for each in others if lender.touches(held, each)}
        if field.lent:
            field.find_auras(scene)
    return known[index]


class Bearing:
    """The rules on one model: its own and its weapon's, its marks, the other party's, and the auras that reach it."""

    def __init__(self, named: Catalogue, where: OnTable, party: Party, other: Party | None = None) -> None:
        self.named, self.where, self.party, self.other = named, where, party, other
        self.scene: Scene = where.scene
        self.model: Model = party.model
        self._field = field_of(named, where)
        self.holdings = self._holdings_of(party)
        self._others = self._holdings_of(other) if other else ()
        # Most questions are about a word that no rule on the table mentions.
        self._words = self._field.words.union(*(each.words for each in (*self.holdings, *self._others)))

    def _holdings_of(self, party: Party) -> tuple[Holdings, ...]:
        own = self._field.of(party.model)
        return (own, self._field.index.of_weapon(party.weapon)) if party.weapon else (own,)

    @property
    def rules(self) -> list[NamedRule]:
        """Those of the model and of the weapon in use, once for each copy."""
        return [rule for each in self.holdings for rule in each.rules]

    @property
    def opposite(self) -> "Bearing":
        assert self.other is not None
        return Bearing(self.named, self.where, self.other, self.party)

    def about(self, model: Model) -> "Bearing":
        """The rules on another model, which has this one as its other party."""
        return Bearing(self.named, self.where, Party(model), self.party)

    # What holds

    def has(self, switch: str) -> bool:
        return bool(self.sources("grant", switch))

    def cancels(self, modifier: str) -> bool:
        return bool(self.sources("cancel", modifier))

    def value(self, figure: str, base: float = 0) -> float:
        """The figure after every rule: `set` replaces the base, then `add`, `at_most` and `at_least` follow."""
        return base + sum(each.amount for each in self.changes(figure, base))

    def count(self, figure: str, base: int = 0) -> int:
        return int(self.value(figure, base))

    def stat(self, name: str) -> float | None:
        """The model's stat as it stands now. None if neither its profile nor a rule gives one."""
        base = stat_of(self.scene, self.model, name)
        return None if base is None and not self.sources("set", name) else max(self.value(name, base or 0), 0)

    @property
    def weapon(self) -> Weapon:
        """The weapon in use, with its range and its blast as the rules change them."""
        weapon = self.party.weapon
        assert weapon is not None
        listed, changed = weapon.figures, dict[str, float | None]()
        if listed.get("range") or not is_melee(weapon):
            reach = self.value("range", listed.get("range", _ANY_RANGE))
            changed["range"] = None if self.has("unlimited-range") or reach > _ANY_RANGE / 2 else reach
        if self.sources("set", "blast"):
            changed["blast"] = self.value("blast")
        figures = {key: each for key, each in {**listed, **changed}.items() if each is not None}
        return weapon if figures == listed else replace(weapon, figures=figures)

    @property
    def attacks(self) -> tuple[Weapon, ...]:
        """The attacks that the model's rules give it."""
        return tuple({rule.name: rule.attack for rule in self.holdings[0].rules if rule.attack}.values())

    def changes(self, figure: str, base: float = 0) -> list[Source]:
        """What each rule adds to that base, in turn. Of several that set it, the highest counts."""
        if figure not in self._words:
            return []
        settings = sorted(self.sources("set", figure), key=lambda each: each.amount)[-1:]
        changes = [each._replace(amount=each.amount - base) for each in settings] + self.sources("add", figure)
        for verb, bound in (("at_most", min), ("at_least", max)):
            for limit in self.sources(verb, figure):
                so_far = base + sum(each.amount for each in changes)
                changes.append(limit._replace(amount=bound(so_far, limit.amount) - so_far))
        return changes

    def sources(self, verb: str, word: str) -> list[Source]:
        """Each effect that holds for that word. One that does not stack counts once, at its highest."""
        found: dict[object, Source] = {}
        for number, held in enumerate(self._holding(f"{verb} {word}") if word in self._words else ()):
            key = number if held.effect.stacks else held.effect
            if key not in found or abs(held.amount) > abs(found[key].amount):
                found[key] = Source(held.rule, held.rule.label_of(held.effect), held.amount)
        return list(found.values())

    def _holding(self, key: str) -> list[Held]:
        found = [held for each in self.holdings for held in each.own.get(key, ()) if self.meets(held)]
        for each in self._others:
            found += (held for held in each.on_other.get(key, ()) if self.opposite.meets(held) and self.suits(held))
        for bearer, held in self._field.auras.get(key, ()):
            source = Bearing(self.named, self.where, Party(bearer))
            if self._is_in(held.effect) and source.meets(held, is_aura=True) and source.touches(held, self):
                found.append(held)
        return found

    def keywords_granting(self, switch: str) -> tuple[str, ...]:
        """The keywords of the game's rules that grant the switch, for telling a player what a model lacks."""
        rules = (rule for rule in self._field.index.rules if any(switch in each.grant for each in rule.effects))
        return tuple(rule.keywords[0] for rule in rules if rule.keywords and rule.kind not in BY_NAME)

    # Conditions

    def is_so(self, fact: str) -> bool:
        """Whether that circumstance, status, keyword, name, phase or fact holds. "a-or-b" asks for either."""
        model, (name, number) = self.model, parted(fact)
        if "-or-" in fact:
            return any(map(self.is_so, fact.split("-or-")))
        if name in self.named.facts or fact in self.named.schema.rule_words.switches:
            return self._worked_out(fact, name, number)
        if fact in self.party.when or fact in model.status or model.counters.get(fact.replace("-", " ")):
            return True
        holders = (model, self.party.weapon) if self.party.weapon else (model,)
        if keywords_of(*holders).reaching(fact) or any(fact in rule.keywords for rule in self.rules):
            return True
        phase = plain(self.scene.game.phase) if self.scene.game else ""
        return fact in (phase, *(parted(each.name)[0] for each in holders))

    def _worked_out(self, fact: str, name: str, number: int) -> bool:
        """The fact or switch. One that a player's rules make depend on itself does not hold."""
        asked, question = vars(_under_way).setdefault("facts", set()), (self.model.id, fact)
        if question in asked:
            return False
        asked.add(question)
        try:
            return self.named.facts[name](self, number) if name in self.named.facts else self.has(fact)
        finally:
            asked.remove(question)

    def meets(self, held: Held, is_aura: bool = False) -> bool:
        """Whether the effect's conditions on its bearer, who is this model, are met."""
        effect = held.effect
        if held.is_mark:
            other = self.other
            return not held.against or bool(
                other and held.against in (other.model.team, other.weapon and other.weapon.name)
            )
        if self.named.is_able and not self.named.is_able(self.model, held.rule):
            return False
        if not is_aura and not self._is_in(effect):
            return False
        return all(map(self.is_so, effect.only_if)) and not any(map(self.is_so, effect.unless))

    def _is_in(self, effect: Effect) -> bool:
        if effect.when and not any(each in self.party.when for each in effect.when):
            return False
        return not effect.versus or (self.other is not None and all(map(self.opposite.is_so, effect.versus)))

    def suits(self, held: Held) -> bool:
        """Whether this model is one that the effect can touch, wherever it stands."""
        return all(map(self.is_so, held.effect.having)) and not any(map(self.is_so, held.effect.lacking))

    def touches(self, held: Held, them: "Bearing") -> bool:
        """Whether an effect of this model's reaches that one."""
        return self.is_meant_for(held, them) and not self.why_beyond(held, them.model)

    def is_meant_for(self, held: Held, them: "Bearing") -> bool:
        on, is_enemy = held.effect.on, self.scene.are_enemies(self.model, them.model)
        is_wrong_side = is_enemy if on.startswith("friend") else on.startswith("enem") and not is_enemy
        return not is_wrong_side and not (held.effect.not_self and them.model.id == self.model.id) and them.suits(held)

    def why_beyond(self, held: Held, model: Model) -> str:
        """Why the model is out of the range or sight that the effect needs, or "" if it is not."""
        if model.id == self.model.id:
            return ""
        reach = self.reach_of(held)
        if reach is not None and not self.named.is_within(self.where, self.model, model, reach):
            return f"{model.id} is beyond the range of {held.rule.name}, which is {reach:g}."
        is_unseen = held.effect.in_sight and not self.where.layout.once(_sees, self.model.id, model.id)
        return f"{self.model.id} does not see {model.id}." * is_unseen

    def reach_of(self, held: Held) -> float | None:
        """The effect's range. A figure such as "skill-radius" lengthens that of every rule of its kind."""
        within, longer = held.effect.within, self.holdings[0].own.get(f"add {held.rule.kind}-radius", ())
        return within if within is None else within + max((each.amount for each in longer), default=0)

    # What waits for a moment

    def waiting(self, moment: str) -> list[list[Held]]:
        """For each rule that has a use left, its effects that happen at that moment and whose conditions are met."""
        by_rule: dict[int, dict[Effect, Held]] = {}
        for each in self.holdings:
            for held in each.waiting.get(moment, ()):
                if self.meets(held):
                    by_rule.setdefault(id(held.rule), {})[held.effect] = held
        groups = ([*effects.values()] for effects in by_rule.values())
        # An action that cannot be paid for is still offered, with the reason.
        return [it for it in groups if self.uses_left(it[0]) != 0 and (moment == ACTION or self.can_pay(it[0]))]

    def can_pay(self, held: Held) -> bool:
        effect, game = held.effect, self.scene.game
        purse = game.team_counters.get(self.model.team, {}) if game and effect.shared else self.model.counters
        return not effect.pay or purse.get(effect.pay, 0) >= effect.price

    def uses_left(self, held: Held) -> int | None:
        """None if there is no limit. Each copy that a model has brings its own uses."""
        effect, counter, game = held.effect, uses_of(held.rule), self.scene.game
        if effect.uses is None:
            return None
        if effect.shared:
            return max(effect.uses - (game.team_counters.get(self.model.team, {}).get(counter, 0) if game else 0), 0)
        copies = max(sum(rule is held.rule for rule in self.rules), 1)
        return max(effect.uses * copies - self.model.counters.get(counter, 0), 0)

    # What an answer leaves out

    def unknown(self) -> Iterator[str]:
        """The keywords and traits that the program leaves to the players, each with whose it is."""
        names = self.model.id, self.party.weapon.name if self.party.weapon else ""
        for name, each in zip(names, self.holdings, strict=False):
            yield from (f"{word} ({name})" for word in each.unknown)
        if self.scene.game is None:
            yield from (f"{name} ({self.model.id}, in play)" for name in self.holdings[0].timed)

    def still_to_come(self, moments: Iterable[str]) -> Iterator[str]:
        """The rules that play would bring in at those moments, which no answer given beforehand can count."""
        names = dict.fromkeys(group[0].rule.name for moment in moments for group in self.waiting(moment))
        return (f"{name} ({self.model.id}, in play)" for name in names)

    def able_to_change(self, figure: str) -> Iterator[str]:
        """The unused choices by which the model could change that figure of its own."""
        waiting = (held for each in self.holdings for effects in each.waiting.values() for held in effects)
        able = (held for held in waiting if figure in held.effect.add and held.effect.choice)
        names = dict.fromkeys(held.rule.name for held in able if self.uses_left(held) != 0)
        return (f"{name} ({self.model.id}, in play)" for name in names)


def _sees(layout: Layout, viewer: str, target: str) -> bool:
    on_table = layout.scene.model_index
    ends = ([layout.scene.model(id)] for id in (viewer, target))
    return viewer in on_table and target in on_table and bool(layout.sees(*ends)[0])
