"""Odds as plain text."""

from ..games import RULESETS
from ..rules.attacks.attack import Modifier
from ..rules.attacks.odds import Odds
from ..rules.wording import not_applied_lines
from .text import table_text

_BAR = 30


def odds_text(odds: Odds) -> str:
    deed = f"uses {odds.weapon}" if odds.power else f"attacks {odds.target} with the {odds.weapon}"
    question = f"{odds.attacker} {deed} ({odds.mode})"
    if not odds.allowed:
        return "\n".join([f"{question}: not allowed.", *(f"  - {reason}" for reason in odds.reasons)])
    chances = " · ".join(f"{event.replace('-', ' ')} {percent(chance)}" for event, chance in odds.chances.items())
    lines = [
        f"{question}: {headline(odds, ', ')}.",
        f"{RULESETS[odds.rules].schema.title} · {odds.power or chances}",
        *([] if odds.power else _indented(table_text([("Wounds", "Chance", ""), *_chart(odds)]))),
        *_indented(table_text(figure_rows(odds.modifiers))),
    ]
    return "\n".join(lines + [f"  ! {each}" for each in not_applied_lines(odds.not_applied)])


def headline(odds: Odds, joiner: str) -> str:
    if odds.power:
        return f"{percent(odds.chances['hit'])} to succeed"
    return f"{percent(odds.kill)} to kill{joiner}{odds.expected:.2f} wounds on average"


def percent(chance: float) -> str:
    """A chance from 0 to 1 as a percentage to one place, never rounded to a certainty that it is not."""
    return "<0.1%" if 0 < chance < 0.001 else ">99.9%" if 0.999 < chance < 1 else f"{chance:.1%}"


def rough_percent(chance: float) -> str:
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def rough_wounds(wounds: float, sign: str = "") -> str:
    """To one decimal, or to two if that would show something as nothing."""
    return f"{wounds:{sign}.{2 if 0 < abs(wounds) < 0.095 else 1}f}"


def _chart(odds: Odds) -> list[tuple[str, str, str]]:
    last = len(odds.wounds) - 1
    return [
        (f"{count}{' (kill)' * (count == last)}", percent(chance).rjust(6), "#" * round(_BAR * chance))
        for count, chance in enumerate(odds.wounds)
        if chance
    ]


def figure_rows(modifiers: tuple[Modifier, ...]) -> list[tuple[str, str, str]]:
    """Each figure that is not zero, its total, and where its parts come from."""
    rows = []
    for figure in dict.fromkeys(each.figure for each in modifiers):
        if parts := [(each.amount, each.source) for each in modifiers if each.figure == figure and each.amount]:
            sources = ", ".join(f"{amount:+} {source}" for amount, source in parts) if len(parts) > 1 else parts[0][1]
            rows.append((figure, str(sum(amount for amount, _ in parts)), sources))
    return rows


def _indented(text: str) -> list[str]:
    return ["", *(f"  {line}" for line in text.splitlines())]
