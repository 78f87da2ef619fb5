"""A [[rule]] table, to a `NamedRule`. It is written back as it was read."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from ...scene import SceneError, Schema, of_type, reading
from ...scene import parsers as read
from ...scene.keywords import keyword_for
from ...scene.named_rule import ACTION, AREA, DICE_CHANGES, PICKED, SPANS, TOUCHED, Effect, NamedRule
from ...scene.names import comparable, likely
from ...scene.parsers import Entry, Parser
from ...scene.vocabulary import AREA_TRAITS, OTHER_TRAITS
from .model import read_weapon

MOST_RULES, _MOST_WORDS, _LARGEST = 500, 50, 1000

_WORDS = read.list_of(lambda word: keyword_for(read.name(word)), _MOST_WORDS)
_RULE: Mapping[str, Parser[Any]] = {
    **{"kind": read.word, "section": read.name, "text": read.text, "keyword": _WORDS, "while_status": _WORDS},
    **{"everyone": read.flag, "while_carried": read.flag, "only_with": _WORDS, "not_with": _WORDS},
    **{"unique": read.flag, "requires": read.name, "only_for": _WORDS, "includes": _WORDS},
}
# What only a bundled rule may say. No file of a player's can name code to run.
_BUNDLED: Mapping[str, Parser[Any]] = {"scenarios": _WORDS, "left": read.text}
_FIELDS = {"keyword": "keywords", "if": "only_if"}
_HOLDING = ("add", "set", "at_most", "at_least", "grant", "cancel", "lend")
_HAPPENING = ("heal", "wound", "move", "push", "gain", "status", "dice", "lay")
_AT_ONCE = (*_HAPPENING, "heading", "lasts", "roll", "choice", "uses", "cost", "pay")


def read_named_rules(tables: object, schema: Schema, is_bundled: bool = False) -> tuple[NamedRule, ...]:
    """The rules in a list of [[rule]] tables. An error names the rule."""
    rules: dict[str, NamedRule] = {}
    for number, table in enumerate(read.list_of(read.anything, MOST_RULES)(tables), 1):
        typed = [value for key, value in table.items() if comparable(key) == "name"] if isinstance(table, dict) else []
        with reading(f"{typed[0]!r:.60}" if typed else f"number {number}"):
            rule = _read_rule(table, schema, is_bundled)
            key = f"{number}" if is_bundled else comparable(rule.name)
            if rules.setdefault(key, rule) is not rule:
                raise SceneError("there are two rules of that name")
    return tuple(rules.values())


def rule_tables(rules: Sequence[NamedRule]) -> list[dict[str, Any]]:
    return [dict(rule.written) | {"name": rule.name} for rule in rules]


def _read_rule(table: object, schema: Schema, is_bundled: bool) -> NamedRule:
    of_effect = _effect_parsers(schema, is_bundled)
    of_rule = {**_RULE, "profile": _amounts(tuple(schema.stats)), **(_BUNDLED if is_bundled else {})}
    entry = _entry(table, ("name", *of_rule, "attack", *of_effect, "also"))
    name, fields = entry.required("name", read.name), _renamed(entry.parsed(of_rule))
    fields |= entry.parsed({"attack": lambda keys: read_weapon({"name": name, **of_type(keys, dict, "it")}, schema)})
    first = entry.parsed(of_effect)
    also = read.list_of(lambda more: _entry(more, (*of_effect,)).parsed(of_effect), _MOST_WORDS)
    effects = tuple(_effect(each) for each in (first, *entry.optional("also", also, ())) if each)
    if not is_bundled and not effects and fields.keys().isdisjoint(("profile", "includes", "attack")):
        raise SceneError(f"it does nothing. Give it one of: {', '.join(_doing(of_effect))}")
    is_for_all = fields.get("everyone") or fields.get("while_status") or fields.get("scenarios")
    fields.setdefault("keywords", () if is_for_all or fields.get("kind") == "core" else (keyword_for(name),))
    return NamedRule(name, {key: entry[key] for key in entry}, effects=effects, **fields)


def _entry(table: object, keys: Sequence[str]) -> Entry:
    """The table. An unknown key is answered with every valid one, since there are too many to guess."""
    odd = [key for key in table if key not in keys] if isinstance(table, dict) else []
    for typed in (key for key in odd if comparable(key) not in map(comparable, keys)):
        guess = f" Did you mean {meant!r}?" if (meant := likely(typed, keys)) else ""
        raise SceneError(f"unknown key {typed!r:.60}.{guess} Choose from: {', '.join(keys)}.")
    return Entry(table, keys)


def _renamed(keys: Mapping[str, Any]) -> dict[str, Any]:
    return {_FIELDS.get(key, key): value for key, value in keys.items()}


def _doing(keys: Mapping[str, Any]) -> list[str]:
    """Those of the keys that say what an effect does."""
    return [key for key in (*_HOLDING, *_HAPPENING, "code") if key in keys]


def _effect(keys: dict[str, Any]) -> Effect:
    """The effect, unless its keys together could only be ignored."""
    at, on = keys.get("at"), keys.get("on")
    if not _doing(keys):
        raise SceneError(f"{', '.join(keys)} must go with something to do, such as add, grant or heal")
    if not at and "code" not in keys:
        if stray := [key for key in _AT_ONCE if key in keys] or [f'on = "{on}"'] * (on in (*PICKED, AREA)):
            raise SceneError(f'{stray[0]} needs a moment, such as at = "activates"')
    elif "code" not in keys and not keys.get("lasts") and any(Effect(**_renamed(keys)).amounts()):
        raise SceneError(f"at = {at!r} needs lasts, to say for how long. Choose from: {', '.join(SPANS)}")
    if "dice" in keys and not str(at).endswith("rolled"):
        raise SceneError('dice goes only with at = "rolled"')
    if "lay" in keys and not keys.get("radius"):
        raise SceneError("lay needs a radius")
    return Effect(**_renamed({"choice": at == ACTION} | keys))


def _amount(value: object) -> float:
    if abs(read.number(value)) > _LARGEST:
        raise SceneError(f"{value!r} is not from -{_LARGEST} to {_LARGEST}")
    return read.number(value)


def _whole(value: object) -> int:
    return read.whole(_amount(value))


def _count(value: object) -> int:
    return read.count(_amount(value))


def _amounts(figures: Sequence[str]) -> Parser[dict[str, int]]:
    def parse(table: object) -> dict[str, int]:
        entry = Entry(table, figures)
        return {figure: entry.required(figure, _whole) for figure in entry}

    return parse


def _faces(sides: int) -> Parser[tuple[int, ...]]:
    def parse(value: object) -> tuple[int, ...]:
        lowest, highest = read.exactly(read.count, "lowest", "highest")(value)
        if not 1 <= lowest <= highest <= sides:
            raise SceneError(f"expected two faces from 1 to {sides}, the lower first, not {value!r:.60}")
        return lowest, highest

    return parse


@cache
@cache
def _effect_parsers(schema: Schema, is_bundled: bool) -> dict[str, Parser[Any]]:
    words = schema.rule_words

    def some_of(choices: Sequence[str], what: str) -> Parser[tuple[str, ...]]:
        return read.list_of(read.one_of(choices, what), _MOST_WORDS)

    span, flags = read.one_of(SPANS, "span"), ("marked", "choice", "shared", "in_sight", "not_self")
    return {
        **{"at": read.one_of(words.all_moments, "moment"), "when": some_of(words.circumstances, "circumstance")},
        **dict.fromkeys(("if", "unless", "versus", "having", "lacking", "status"), _WORDS),
        **dict.fromkeys((*flags, "numbered", "stacks", "for_own_team"), read.flag),
        **dict.fromkeys(("add", "set", "at_most", "at_least"), _amounts(words.figures)),
        **dict.fromkeys(("within", "radius", "move"), lambda value: _amount(read.not_negative(value))),
        **dict.fromkeys(("uses", "cost", "heal", "wound"), _count),
        **{"grant": some_of(words.switches, "switch"), "cancel": some_of(words.modifiers, "modifier")},
        **{"on": read.one_of(TOUCHED, "choice"), "per": span, "lasts": span, "roll": _faces(words.die)},
        **{"dice": read.one_of(DICE_CHANGES, "change"), "label": read.name, "lend": read.word, "pay": read.name},
        **{"heading": read.one_of(("towards", "away"), "heading"), "push": _amount, "gain": read.table_of(_whole)},
        "lay": some_of((*AREA_TRAITS, *OTHER_TRAITS), "trait"),
        **({"code": read.text} if is_bundled else {}),
    }
