"""Opposed 2d6."""

import operator
from collections.abc import Sequence

from ...dice import Chance, Rolled, certain, total
from ...rules.attacks.attack import Figures, Harm, Outcome, dice_in

WORDING = {
    "armor halves": "{target}'s shielding halves its wounds",
    "own armor halves": "{attacker}'s shielding halves its wounds",
    "margin ignored": "the margin counts as 1 against {target}",
    "own margin ignored": "the margin counts as 1 against {attacker}",
    "harmless": "it does no damage",
    "cannot be hit": "{target} cannot be hit",
    "sure wounds": "{target} loses {amount} health, hit or miss",
    "sure wounds back": "{attacker} loses {amount} health, hit or miss",
}


def two_dice(label: str) -> Chance[int]:
    return total(label, 2, 6)


def shot(figures: Figures) -> Chance[Outcome]:
    """The outcome of a shot. Each attack roll meets its own dodge roll, and its own share of armour."""
    lead = figures["attack"] - figures["dodge"]
    margin = two_dice("attack").beside(two_dice("dodge"), operator.sub)
    one, at_least = margin.map(lambda rolled: harm(figures, rolled + lead)), Harm(max(figures["sure wounds"], 0))

    def together(first: Harm, second: Harm) -> Harm:
        return Harm(min(first.wounds + second.wounds, max(figures["health"], 1)), first.is_hit or second.is_hit)

    return one.repeated(dice_in(figures, "attack rolls"), together, at_least).map(Outcome)


def close_combat(figures: Figures) -> Chance[Outcome]:
    """The outcome of one round. The winner is the one that is not hit, and a tie hits neither."""
    first = Outcome(Harm(max(figures["sure wounds"], 0)), Harm(max(figures["sure wounds back"], 0)))
    if 0 < figures["health"] <= first.target.wounds:
        return certain(first)

    def result(rolled: int) -> Outcome:
        margin = rolled + figures["attack"] - figures["defence"]
        harms = harm(figures, margin), harm(reversed_sides(figures), -margin)
        return Outcome(*(Harm(it.wounds + sure.wounds, it.is_hit) for it, sure in zip(harms, first, strict=True)))

    return two_dice("assaulter").beside(two_dice("defender"), operator.sub).map(result)


def reversed_sides(figures: Figures) -> Figures:
    """The figures of a close combat for a blow that the defender lands."""
    theirs = (each for each in figures.items() if each[0].startswith("own ") or each[0].endswith(" back"))
    return Figures({figure.removeprefix("own ").removesuffix(" back"): amount for figure, amount in theirs})


def total_damage(figures: Figures, margin: int) -> int:
    return (1 if figures["margin ignored"] > 0 else margin) + figures["damage"]


def harm(figures: Figures, margin: int) -> Harm:
    """What a roll that won by that margin does."""
    if margin <= 0 or figures["cannot be hit"] > 0:
        return Harm()
    wounds = max(total_damage(figures, margin) - figures["armor"], 0)
    if figures["armor halves"] > 0:
        wounds = (wounds + 1) // 2
    return Harm(0 if figures["harmless"] > 0 else max(figures["fixed wounds"], 0) or wounds, True)


def power_roll(figures: Figures) -> Chance[int]:
    return two_dice("psychic test").map(lambda rolled: rolled + figures["attack"])


def cast(figures: Figures) -> Chance[Outcome]:
    """The outcome of a psychic test: a hit if it is cast, and a wound for the psychic if it fails."""
    success, failure = Outcome(Harm(figures["fixed wounds"], True)), Outcome(attacker=Harm(1))
    return power_roll(figures).map(lambda rolled: success if rolled >= figures["power level"] else failure)


# For each roll: the figure that is added to it, and the roll that it answers.
_ADDED = {"attack": "attack", "dodge": "dodge", "assaulter": "attack", "defender": "defence", "psychic test": "attack"}
_ANSWERS = {"dodge": "attack", "defender": "assaulter"}


def needed(figures: Figures, roll: Rolled, earlier: Sequence[Rolled]) -> str:
    if (label := roll.label.partition(",")[0]) not in _ADDED:
        return ""
    bonus = figures[_ADDED[label]]
    result = f"{bonus:+} makes {sum(roll.faces) + bonus}"
    if first := next((it for it in reversed(earlier) if it.label.partition(",")[0] == _ANSWERS.get(label)), None):
        return f"{result}, and needed {sum(first.faces) + figures['attack'] + (label == 'defender')}"
    return f"{result}, and needed {figures['power level']}" if label == "psychic test" else f"{result}, to be matched"
