"""Opposed 2d6."""

import operator

from ...dice import Chance, total
from ...rules.attacks.attack import Figures, Harm, Outcome, dice_in

WORDING = {
    "armor halves": "{target}'s shielding halves its wounds",
    "own armor halves": "{attacker}'s shielding halves its wounds",
}


def two_dice(label: str) -> Chance[int]:
    return total(label, 2, 6)


def shot(figures: Figures) -> Chance[Outcome]:
    """The outcome of a shot. Each attack roll meets its own dodge roll, and its own share of armour."""
    lead = figures["attack"] - figures["dodge"]
    margin = two_dice("attack").beside(two_dice("dodge"), operator.sub)
    one = margin.map(lambda rolled: _harm(figures, rolled + lead, figures["damage"]))

    def together(first: Harm, second: Harm) -> Harm:
        return Harm(min(first.wounds + second.wounds, max(figures["health"], 1)), first.is_hit or second.is_hit)

    return one.repeated(dice_in(figures, "attack rolls"), together, Harm()).map(Outcome)


def close_combat(figures: Figures) -> Chance[Outcome]:
    """The outcome of one round. The winner is the one that is not hit, and a tie hits neither."""

    def result(rolled: int) -> Outcome:
        margin = rolled + figures["attack"] - figures["defence"]
        back = _harm(figures, -margin, figures["damage back"], "own ")
        return Outcome(_harm(figures, margin, figures["damage"]), back)

    return two_dice("assaulter").beside(two_dice("defender"), operator.sub).map(result)


def _harm(figures: Figures, margin: int, damage: int, whose: str = "") -> Harm:
    wounds = max(margin + damage - figures[f"{whose}armor"], 0)
    if figures[f"{whose}armor halves"] > 0:
        wounds = (wounds + 1) // 2
    return Harm(max(figures["fixed wounds"], 0) or wounds, True) if margin > 0 else Harm()


def power_roll(figures: Figures) -> Chance[int]:
    return two_dice("psychic test").map(lambda rolled: rolled + figures["attack"])


def cast(figures: Figures) -> Chance[Outcome]:
    """The outcome of a psychic test: a hit if it is cast, and a wound for the psychic if it fails."""
    success, failure = Outcome(Harm(figures["fixed wounds"], True)), Outcome(attacker=Harm(1))
    return power_roll(figures).map(lambda rolled: success if rolled >= figures["power level"] else failure)
