"""What befalls one model of a first-edition campaign: injuries, madness, going missing, and levels."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ...files.rosters.catalogue import faction_named
from ...rules.turns.dialogue import Dialogue
from ...rules.turns.questions import Choice
from ...scene import Member
from ...scene.keywords import keywords_of
from ...scene.roster import Career, Gear
from . import constants
from .named_rules import EDITIONS

GC_PER_LEVEL, LEVEL_COST = 30, 5
HIGHEST = {"move": 8, "attack": 9, "defence": 6, "quality": 9}
_RAISED_BY = {10: "move", 9: "quality", 8: "attack", 7: "defence"}
_INJURIES = {8: {"defence": -1, "move": -2}, 7: {"quality": -1, "attack": -1}}
_MADNESS = {7: "doomed", 5: "confused", 3: "unreliable"}
_LOST = {10: "is never found", 9: "is eaten by wandering monsters", 8: "is found dead"}
_A_RULE = "a special rule"


class Fate(NamedTuple):
    member: Member | None  # None if it has left the warband
    experience: int = 0  # that the warband gains
    spent: float = 0  # in gc


class Shop(NamedTuple):
    """Where a special rule is bought, and with how many gc."""

    faction: str | None
    credits: float


def abilities_of(member: Member) -> tuple[str, ...]:
    """Its keywords that can only be gained with a level."""
    named, words = EDITIONS[constants.FIRST.name], keywords_of(member.equipped)
    rules = (
        rule for rule in named.read(named.schema) if rule.kind in ("ability", "psionic") and rule.numbers_in(words)
    )
    return tuple(dict.fromkeys(rule.keywords[0] for rule in rules))


def enrolled(member: Member, cost: float) -> Member:
    """The model with a career, if it has none yet. Its level comes from its cost."""
    career = Career(int(cost // GC_PER_LEVEL), dict(member.figure.stats), abilities_of(member))
    return replace(member, career=member.career or career)


def career_of(member: Member) -> Career:
    assert member.career is not None
    return member.career


def _with_stat(talk: Dialogue, member: Member, stat: str, more: int) -> Member:
    value = max(member.figure.stats.get(stat, 0) + more, 1)
    talk.say(f"{member.name}'s {stat} is now {value:g}.")
    career = replace(career_of(member), stats={**career_of(member).stats, stat: value})
    return replace(member, figure=replace(member.figure, stats={**member.figure.stats, stat: value}), career=career)


def injury(talk: Dialogue, member: Member, shop: Shop) -> Fate:
    """Rolls on the injury table for a model that was taken out of action."""
    face = max(talk.throw(f"injury, {member.name}", 1 + _is_doomed(member), 10))
    if face == 10:
        return missing_in_action(talk, member, shop)
    if face == 9:
        return madness(talk, member)
    if face not in _INJURIES:
        talk.say(f"{member.name} recovers fully.")
        return Fate(member)
    choices = [Choice(stat, f"{stat} {more}") for stat, more in _INJURIES[face].items()]
    stat = talk.pick("", f"{member.name} is injured. What does it lose?", choices)
    return Fate(_with_stat(talk, member, stat, _INJURIES[face][stat]))


def _is_doomed(member: Member) -> bool:
    return "doomed" in keywords_of(member.figure)


def madness(talk: Dialogue, member: Member) -> Fate:
    face = talk.die(f"madness, {member.name}", 10)
    if face >= 9:
        talk.say(f"{member.name} goes wholly mad, and leaves the warband.")
        return Fate(None)
    if face <= 2:
        talk.say(f"{member.name} has an insight, worth 1 experience.")
        return Fate(member, experience=1)
    word = next(word for least, word in _MADNESS.items() if face >= least)
    talk.say(f"{member.name} is {word}.")
    return Fate(
        replace(member, figure=replace(member.figure, keywords=tuple(dict.fromkeys((*member.figure.keywords, word)))))
    )


def missing_in_action(talk: Dialogue, member: Member, shop: Shop) -> Fate:
    face = talk.die(f"missing in action, {member.name}", 10)
    if face in _LOST:
        talk.say(f"{member.name} {_LOST[face]}.")
        return Fate(None)
    if face == 1:
        talk.say(f"{member.name} survives, and finds its own way back.")
        return level_up(talk, member, shop)
    talk.say(f"{member.name} is the enemy's prisoner.")
    return Fate(replace(member, career=replace(career_of(member), is_prisoner=True)))


def cost_of_level(member: Member) -> int:
    return LEVEL_COST + career_of(member).level


def level_up(talk: Dialogue, member: Member, shop: Shop) -> Fate:
    """Rolls on the level up table. Where a stat is at its highest, the player picks another result."""
    face, discount = talk.die(f"level up, {member.name}", 10), cost_of_level(member)
    member = replace(member, career=replace(career_of(member), level=career_of(member).level + 1))
    talk.say(f"{member.name} reaches level {career_of(member).level}.")
    can_rise = [stat for stat, most in HIGHEST.items() if member.equipped.stats.get(stat, 0) < most]
    on_sale = _on_sale(member, shop, discount)
    any_result = [*can_rise, *[_A_RULE] * bool(on_sale)]
    rolled = [_RAISED_BY[face]] if face in _RAISED_BY else [*HIGHEST] if face >= 4 else [_A_RULE]
    if not (results := [each for each in rolled if each in any_result] or any_result):
        return Fate(member)
    if (result := talk.pick("", f"What does {member.name} gain?", results)) != _A_RULE:
        return Fate(_with_stat(talk, member, result, 1))
    choices = [Choice(name, f"{name}, {price:g} gc") for name, (_, price) in on_sale.items()]
    gear, price = on_sale[talk.pick("", f"Which special rule does {member.name} gain?", choices)]
    talk.say(f"{member.name} gains {gear.name}, for {price:g} gc.")
    member = replace(member, gear=(*member.gear, gear))
    return Fate(replace(member, career=replace(career_of(member), abilities=abilities_of(member))), spent=price)


def _on_sale(member: Member, shop: Shop, discount: int) -> Mapping[str, tuple[Gear, float]]:
    """The abilities that it lacks and that the warband can pay for, with their prices."""
    known, stats = set(abilities_of(member)), member.figure.stats
    gear = (each for each in faction_named(constants.FIRST, shop.faction).gear if not each.stats)
    new = (each for each in gear if set(abilities_of(replace(member, gear=(each,)))) - known)
    priced = {each.name: (each, max(each.price.for_stats(stats) - discount, 0)) for each in new}
    return {name: offer for name, offer in priced.items() if offer[1] <= max(shop.credits, 0)}
