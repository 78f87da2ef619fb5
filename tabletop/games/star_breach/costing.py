"""What a warband costs, and what it may hold."""

from collections import Counter
from collections.abc import Iterator
from typing import final

from ...files.rosters.catalogue import faction_named
from ...rules import slots
from ...rules.costing import Costing, having, model_count
from ...rules.slots import Item
from ...scene import Faction, Member, Roster
from ...scene.keywords import Keywords, keyword_for, keywords_of, parted
from ...scene.named_rule import NamedRule
from ...scene.roster import Arm, Slot
from .keywords import is_alpha, is_grenade, is_mech
from .named_rules import NAMED, POWER

SPECIALIST_SHARE, SEASONED = 0.4, 4
_GLOVE_SLOTS = Slot(("relic",), count=2), Slot(("plasmids",), count=2, free=True)


@final
class StarBreachCosting(Costing):
    unit = "UC"
    usual_limit = 120

    def cost_of(self, member: Member) -> float:
        return super().cost_of(member) - slots.free_picks(member, _sorts_of)

    def objections(self, roster: Roster) -> Iterator[str]:
        alphas = having(roster, "alpha")
        # A warband whose alphas are paid for, as the Hunters' are, may have several.
        if not alphas or model_count(alpha for alpha in alphas if not alpha.figure.cost) > 1:
            yield f"A warband has one alpha, and this has {model_count(alphas)}."
        spent, most = self.total_of(having(roster, "specialist")), SPECIALIST_SHARE * (roster.limit or 0)
        if roster.limit and spent > most:
            yield f"Specialists cost {spent:g} UC, over their {SPECIALIST_SHARE:.0%} share of {most:g}."
        for check in (_doubled_relics, _black_market, _rebel_weapons, _peace_and_war):
            yield from check(roster)
        faction = faction_named(roster.schema, roster.faction)
        for member in roster.members:
            yield from _beyond_its_slots(member, faction)
            yield from _kept_for_others(member, faction)
            for of_member in (_unarmed, _missing_skills, _bad_splicing, _powerless):
                yield from of_member(member)


def _rule_of(item: Item) -> NamedRule | None:
    name = parted(item.name)[0].removesuffix("-m") if isinstance(item, Arm) else keyword_for(item.name)
    kinds = ("weapon",) if isinstance(item, Arm) else ("relic", "skill", POWER)
    return next((each for each in NAMED.read(NAMED.schema) if each.kind in kinds and name in each.keywords), None)


def _sorts_of(item: Item) -> tuple[str, ...]:
    if isinstance(item, Arm):
        return ("grenade",) if is_grenade(item.weapon) else ("weapon",)
    rule = _rule_of(item)
    if rule is None:
        return ("relic",) if not Keywords(item.keywords).has_any("peacetime", "wartime") else ()
    return (rule.kind,) if rule.kind != POWER else (rule.keywords[-1],) if rule.name == item.name else ("school",)


def _is_one_of(member: Member, words: tuple[str, ...]) -> bool:
    return Keywords(member.figure.keywords, [member.profile or member.name, "soldier"]).has_any(*words)


def _has_glove(member: Member) -> bool:
    rules = filter(None, map(_rule_of, member.arms))
    return any("takes-relics" in effect.grant for rule in rules for effect in rule.effects)


def _unarmed(member: Member) -> Iterator[str]:
    if not member.arms and not _is_one_of(member, ("little-sister",)):
        yield f"{member.name} has no weapon."


def _beyond_its_slots(member: Member, faction: Faction) -> Iterator[str]:
    either = [name for name, kept_for in faction.kept.items() if "mech" in kept_for]
    is_machine, has_glove = is_mech(member.figure), _has_glove(member)
    has_limits = bool(member.allowance and member.allowance.slots)
    for item, slot in slots.fitted(member, _sorts_of, _GLOVE_SLOTS * has_glove):
        sorts, is_listed = _sorts_of(item), slot is not None and item.name in slot.of
        is_for_soldiers = isinstance(item, Arm) and not item.name.endswith("(m)") and item.name not in either
        if item.name.endswith("(m)") and not is_machine:
            yield f"{member.name} is no mech, so it cannot take the {item.name}."
        elif is_machine and ((is_for_soldiers and not is_listed) or (slot is None and "relic" in sorts)):
            yield f"{member.name} is a mech, so it cannot take the {item.name}."
        elif slot is None and has_limits:
            yield f"{member.name} has no room for {item.name}."


def _kept_for_others(member: Member, faction: Faction) -> Iterator[str]:
    for item in _carried(member):
        kept_for = faction.kept.get(item.name) or ((rule := _rule_of(item)) and rule.only_for)
        if kept_for and not _is_one_of(member, kept_for):
            yield f"{item.name} is only for: {', '.join(each.replace('-', ' ') for each in kept_for)}."


def _carried(member: Member) -> list[Item]:
    return [*member.arms, *member.gear]


def _missing_skills(member: Member) -> Iterator[str]:
    known = set(map(keyword_for, member.equipped.keywords))
    for rule in filter(None, map(_rule_of, member.gear)):
        if rule.requires and keyword_for(rule.requires) not in known:
            yield f"{member.name} needs {rule.requires} for {rule.name}."


def _doubled_relics(roster: Roster) -> Iterator[str]:
    carried = (gear for member in roster.members for gear in member.gear * member.count)
    for name, count in Counter(each.name for each in carried if (rule := _rule_of(each)) and rule.unique).items():
        if count > 1:
            yield f"A warband has one {name} at most, and this has {count}."


def _borrowed(roster: Roster, keyword: str) -> list[tuple[Member, Item]]:
    """What the models with that warband rule carry from other lists, beyond what comes with their profiles."""
    names = faction_named(roster.schema, roster.faction).borrowed if roster.faction else frozenset()
    return [(it, item) for it in having(roster, keyword) for item in _carried(it) if item.name in names - set(it.free)]


def _is_seasoned(member: Member) -> bool:
    return member.figure.stats.get("initiative", 0) >= SEASONED


def _black_market(roster: Roster) -> Iterator[str]:
    borrowed = _borrowed(roster, "black-market-goods")
    for member, item in borrowed:
        if isinstance(item, Arm) and (is_grenade(item.weapon) or not _is_seasoned(member)):
            yield f"{member.name} cannot get the {item.name} on the black market."
    for name, count in Counter(item.name for member, item in borrowed for _ in range(member.count)).items():
        if count > 1:
            yield f"The black market has one {name}, and this warband has {count}."


def _rebel_weapons(roster: Roster) -> Iterator[str]:
    for member, item in _borrowed(roster, "weapons-of-rebellion"):
        if not _is_seasoned(member):
            yield f"{member.name} needs initiative {SEASONED} to take the {item.name}."


def _peace_and_war(roster: Roster) -> Iterator[str]:
    peace, war = having(roster, "peacetime"), having(roster, "wartime")
    if peace and war:
        yield f"A warband is for peace or for war, and this has {peace[0].name} and {war[0].name}."
    elif not peace and not war and any(is_alpha(each.figure) for each in having(roster, "light-of-the-path")):
        yield "A warband is for peace or for war. Give its alpha Peacetime or Wartime."


def _bad_splicing(member: Member) -> Iterator[str]:
    if not member.allowance or "gene-splicing" not in keywords_of(member.figure):
        return
    printed, most, stats = member.allowance.stats, member.allowance.most, member.figure.stats
    for stat in ("move", "initiative"):
        if stats[stat] > most.get(stat, printed[stat]):
            yield f"{member.name}'s {stat} is {most.get(stat, printed[stat]):g} at most."
    gained = sum(max(stats[stat] - printed[stat], 0) for stat in ("move", "initiative"))
    if gained > printed["health"] - stats["health"]:
        yield f"{member.name} must give up {gained:g} health for its move and initiative."


def _powerless(member: Member) -> Iterator[str]:
    buys_powers = _is_one_of(member, ("clairvoyant",))
    if buys_powers and not any((rule := _rule_of(each)) and rule.kind == POWER for each in member.gear):
        yield f"{member.name} has bought no power."
