"""A game's named rules as a list to read or search."""

from collections import Counter
from collections.abc import Sequence

from ..scene.named_rule import NamedRule
from ..scene.names import comparable

MEANINGS = {"applied": "applied", "offered": "offered as a choice", "left": "left to the players"}


def rule_fields(rule: NamedRule) -> dict[str, object]:
    """Plain values, ready for JSON."""
    heading = {"name": rule.name, "kind": rule.kind, "section": rule.section, "status": rule.status}
    return heading | {"text": description_of(rule), "keywords": list(rule.keywords)}


def description_of(rule: NamedRule) -> str:
    return f"{rule.text} {rule.left}".strip()


def kind_of(rule: NamedRule) -> str:
    return rule.kind.replace("-", " ")


def matching(rules: Sequence[NamedRule], words: str) -> list[NamedRule]:
    """The rules that mention every one of the words, those with them in their names first."""

    def has_all(text: str) -> bool:
        return all(comparable(word) in comparable(text) for word in words.split())

    texts = (" ".join((it.name, it.kind, it.section, it.status, description_of(it), *it.keywords)) for it in rules)
    found = [rule for rule, text in zip(rules, texts, strict=True) if has_all(text)]
    return sorted(found, key=lambda rule: not has_all(rule.name))


def tally_text(rules: Sequence[NamedRule]) -> str:
    counts = Counter(rule.status for rule in rules)
    return ", ".join(f"{counts[status]} {meaning}" for status, meaning in MEANINGS.items())


def rules_text(rules: Sequence[NamedRule]) -> str:
    def entry(rule: NamedRule) -> str:
        facts = " · ".join(filter(None, (rule.status, kind_of(rule), rule.section)))
        return f"{rule.name} ({facts})" + f"\n    {description_of(rule)}" * bool(description_of(rule))

    return "\n".join([*map(entry, rules), f"{tally_text(rules)}."])
