"""Who knows which psychic powers. A power is a named rule whose second keyword is its school."""

from collections.abc import Collection

from ...rules.named import OnTable
from ...rules.named.holdings import Held
from ...rules.turns import Choice, Table
from ...rules.turns.triggers import Use
from ...scene import Model, Weapon
from ...scene.keywords import keywords_of
from ...scene.named_rule import NamedRule
from .named_rules import NAMED, POWER

_TRAITS = ("psychic",)


def all_powers(where: OnTable) -> list[NamedRule]:
    return NAMED.index_for(where.scene).by_kind.get(POWER, [])


def school_of(power: NamedRule) -> str:
    return power.keywords[-1]


def is_psychic(where: OnTable, model: Model) -> bool:
    return "psychic" in keywords_of(model) or bool(powers_of(where, model))


def powers_of(where: OnTable, model: Model) -> tuple[Weapon, ...]:
    """Its powers, as things to attack with. A psychic of no warband, for which none is named, may try any."""
    on = NAMED.on(where, model)
    known = {rule.name for rule in on.rules if rule.kind == POWER}
    if on.has("borrows-schools"):
        enemies = (each for each in where.scene.everyone if where.scene.are_enemies(model, each))
        schools = {school_of(rule) for each in enemies for rule in on.about(each).rules if rule.kind == POWER}
        known |= {rule.name for rule in all_powers(where) if school_of(rule) in schools}
    is_unspecified = not known and "psychic" in keywords_of(model) and all(rule.kind != "warband" for rule in on.rules)
    return (
        tuple(_as_weapon(rule) for rule in all_powers(where) if is_unspecified or rule.name in known)
        if known or is_unspecified
        else ()
    )


def _as_weapon(power: NamedRule) -> Weapon:
    reach = power.effects[0].within if power.effects else None
    return Weapon(power.name, {"range": reach} if reach else {}, traits=_TRAITS)


def power_named(where: OnTable, weapon: Weapon) -> list[Held]:
    """The effects of the power that this stands for. None at all if it is a weapon."""
    powers = all_powers(where) if "psychic" in weapon.traits else ()
    return [
        Held(rule, effect)
        for rule in powers
        if rule.name == weapon.name
        for effect in rule.effects
        if effect.at == "cast"
    ]


def _learn(table: Table, id: str, count: int, schools: Collection[str] = ()) -> None:
    for _ in range(count):
        known = {each.name for each in powers_of(table.referee, table[id])} if not schools else keywords_of(table[id])
        able = (rule for rule in all_powers(table.referee) if not schools or school_of(rule) in schools)
        new = [rule for rule in able if rule.name not in known and rule.keywords[0] not in known]
        if new:
            choices = [Choice(rule.keywords[0], rule.name, note=rule.text) for rule in new]
            _teach(table, id, table.pick(table[id].team, f"Which power does {id} know?", choices))


def _teach(table: Table, id: str, keyword: str) -> None:
    table.change(id, keywords=(*table[id].keywords, keyword))
    table.say(f"{id} knows {keyword.replace('-', ' ')}.")


def pick_a_school(table: Table, use: Use) -> None:
    schools = [Choice(school_of(rule), rule.section) for rule in all_powers(table.referee)]
    _teach(table, use.id, table.pick(table[use.id].team, f"Which school does {use.id} know?", schools))


def pick_three(table: Table, use: Use) -> None:
    _learn(table, use.id, 3, ("school-of-order", "plasmids"))


def pick_two_plasmids(table: Table, use: Use) -> None:
    _learn(table, use.id, 2, ("plasmids",))


def pick_any_one(table: Table, use: Use) -> None:
    _learn(table, use.id, 1)
