"""Named rules that are actions of their own: what is on offer, and using one."""

from collections.abc import Iterator

from ...scene.named_rule import ACTION, AREA, PICKED
from ..named.holdings import Held
from .offers import Offer
from .questions import Kind
from .table import Table
from .triggers import Use, aim, count_use, is_of_use, rules_on

USE_RULE = "use-rule"


def abilities_of(table: Table, id: str) -> dict[str, list[Held]]:
    """The effects of each action that the model's rules give it and that would do something, by its title."""
    on, found = rules_on(table, id), dict[str, list[Held]]()
    for group in on.waiting(ACTION):
        for held in group:
            found.setdefault(held.effect.label.capitalize() or held.rule.name, []).append(held)
    return {title: group for title, group in found.items() if is_of_use(table, on, group, id)}


def ability_offers(table: Table, id: str, shows_cost: bool = True) -> Iterator[Offer]:
    for title, (held, *_) in abilities_of(table, id).items():
        effect = held.effect
        needs: Kind | None = "choice" if effect.on in PICKED else "place" if effect.on == AREA else None
        cost = f" ({effect.price}{f' {effect.pay}' * bool(effect.pay)})" * (shows_cost or bool(effect.pay))
        why_not = f"There are too few {effect.pay}." * (not rules_on(table, id).can_pay(held))
        left = rules_on(table, id).uses_left(held)
        about = (
            f"{held.rule.text} Spends {effect.price} {effect.pay or 'of its actions'}."
            + f" Uses left: {left}." * bool(left)
        )
        is_scarce = bool(effect.pay) or (left is not None and effect.per == "game")
        yield Offer(USE_RULE, f"{title}{cost}", id, needs, why_not, {"rule": title}, about=about, is_scarce=is_scarce)


def declare(table: Table, id: str, title: str) -> tuple[list[Use], int]:
    """Aims the action of that title, and counts its use. Returns what to carry out, and what the game must charge."""
    group = abilities_of(table, id)[title]
    uses, first = [aim(table, rules_on(table, id), held) for held in group], group[0]
    count_use(table, id, first)
    return uses, 0 if first.effect.pay else first.effect.price
