"""Rolling under a stat on d10s, opposed or not, and the defence rolls that follow."""

from collections.abc import Sequence
from typing import NamedTuple

from ...dice import Chance, Pool, Rolled, certain
from ...rules.attacks.attack import Figures, Harm, Outcome, dice_in
from .keywords import DISINTEGRATED

Rolls = tuple[int, ...]

# What a failed die is worth: one that is over the stat, one that is too low to count, and a 1 that is.
FAILED, _TOO_LOW, _LOW_ONE = 0, -1, -2
MOST_ATTACK_DICE, MOST_DAMAGE = 8, 8
# A defence die's worth, worst first.
_WOUND, _STUN, _SAVED = range(3)
SHIELD = "shield takes a wound"


class Side(NamedTuple):
    """The names of the figures with which one of the two strikes."""

    label: str
    dice: str
    stat: str
    least: str
    rerolls: str
    ones_again: str
    damage: str
    impact: str
    victim: str  # what the names of the other's defence figures start with


ATTACKER = Side(
    *("attack", "firepower", "attack", "attack fails below", "attack re-rolls", "re-rolls ones"),
    *("damage", "extra hits on evens", ""),
)
OPPONENT = Side(
    *("opposing roll", "opposing dice", "opposing stat", "opposing roll fails below", "opposing re-rolls"),
    *("opposing re-rolls ones", "damage back", "extra hits back on evens", "own "),
)

_OF_A_VICTIM = {
    "defence fails below": "{who}'s defence rolls under {amount} fail",
    "cannot kill": "{who} cannot be killed",
    "wounds stun": "a wound also stuns",
    "ignores stuns": "{who} cannot be pinned down",
    "stuns wound": "a stun wounds {who} instead",
    SHIELD: "{who}'s shield turns a wound into a stun",
    "disintegrates": "{who} is disintegrated by any failure",
    "always pinned": "any hit pins {who} down",
}
WORDING = {
    "attack fails below": "{attacker}'s rolls under {amount} fail",
    "extra hits on evens": "an even roll does {amount} more damage",
    "re-rolls ones": "a 1 that misses is re-rolled",
    "rolls ones": "every die counts as a 1",
    "lowest die only": "only the lowest die counts",
    "opposing dice": "{target} opposes with {amount}d10",
    "opposing stat": "{target} needs {amount} or less",
    "opposing roll fails below": "{target}'s opposing rolls under {amount} fail",
    "opposing re-rolls": "{target} re-rolls {amount} of those",
    "opposing re-rolls ones": "{target} re-rolls a 1 that misses",
    "damage back": "{target} strikes back for {amount}",
    "extra hits back on evens": "{target}'s even roll does {amount} more damage",
    "reflects": "{target} reflects what it cancels",
    "own defence": "{attacker} has defence {amount}",
    "own defence re-rolls": "{attacker} re-rolls {amount} defence die",
    "own health": "",
    "stuns pin": "",
    **{name: words.replace("{who}", "{target}") for name, words in _OF_A_VICTIM.items()},
    **{f"own {name}": words.replace("{who}", "{attacker}") for name, words in _OF_A_VICTIM.items()},
    "own wounds stun": "a wound also stuns {attacker}",
}


def under(label: str, count: int, stat: int, least: int = 1) -> Pool:
    """Dice to roll under a stat, but not below `least`. A success is worth its face, as higher ones cancel lower."""

    def worth(face: int) -> int:
        return FAILED if face > stat else face if face >= least else _LOW_ONE if face == 1 else _TOO_LOW

    return Pool.of(label, count, 10, worth)


def standing(rolls: Rolls, against: Rolls) -> list[int]:
    """The successes that no higher success of the enemy's cancels."""
    best = max(against, default=FAILED)
    return [roll for roll in rolls if roll > FAILED and roll >= best]


def exchange(figures: Figures) -> Chance[Outcome]:
    """An attack, with whatever the target opposes it with, and both sides' defence rolls."""

    def rolls(side: Side) -> Chance[Rolls]:
        first = first_throw(figures, side)
        has_rerolls = figures[side.rerolls] > 0 or figures[side.ones_again] > 0
        return first.then(lambda values: rerolled(figures, side, values)) if has_rerolls else first

    def harms(damage: tuple[int, int]) -> Chance[Outcome]:
        return defence(figures, damage[0]).beside(defence(figures, damage[1], OPPONENT.victim), Outcome)

    return rolls(ATTACKER).beside(rolls(OPPONENT), lambda ours, theirs: dealt(figures, ours, theirs)).then(harms)


def _pool(figures: Figures, side: Side, count: int, label: str = "") -> Pool:
    return under(side.label + label, count, figures[side.stat], figures[side.least])


def _is_automatic(figures: Figures, side: Side) -> bool:
    return side is ATTACKER and figures["rolls ones"] > 0


def first_throw(figures: Figures, side: Side) -> Chance[Rolls]:
    pool = _pool(figures, side, dice_in(figures, side.dice, MOST_ATTACK_DICE if side is ATTACKER else 3))
    return certain(pool.worth[:1] * pool.count) if _is_automatic(figures, side) else pool


def rerolled(figures: Figures, side: Side, values: Rolls, chosen: Rolls = ()) -> Chance[Rolls]:
    """The dice after every miss that may be re-rolled has been, and the `chosen` hits."""
    if _is_automatic(figures, side):
        return certain(values)
    ones = values.count(_LOW_ONE) * (figures[side.ones_again] > 0)
    misses = min(ones + max(figures[side.rerolls], 0), sum(value <= FAILED for value in values))
    kept = list(values[misses:])
    for value in chosen:
        kept.remove(value)
    return _pool(figures, side, misses + len(chosen), ", re-roll").map(lambda new: tuple(sorted((*kept, *new))))


def dealt(figures: Figures, ours: Rolls, theirs: Rolls) -> tuple[int, int]:
    """The damage to the target, and to the attacker."""

    def damage(side: Side, rolls: list[int]) -> int:
        each, impact = dice_in(figures, side.damage, MOST_DAMAGE), dice_in(figures, side.impact, 2)
        return sum(each + impact * (roll % 2 == 0) for roll in rolls)

    if figures["lowest die only"] > 0:
        # A die that is over the stat is higher than any other.
        ours = tuple(roll for roll in ours if roll != FAILED)[:1]
    struck = damage(ATTACKER, standing(ours, theirs))
    if figures["reflects"] > 0:
        return struck, damage(ATTACKER, standing(ours, ())) - struck
    return struck, damage(OPPONENT, standing(theirs, ours))


def defence(figures: Figures, damage: int, whose: str = "") -> Chance[Harm]:
    return defence_rolls(figures, damage, whose).map(lambda values: harm_from(figures, values, whose))


def defence_rolls(figures: Figures, damage: int, whose: str = "") -> Chance[Rolls]:
    """A die for each point of damage. Only a wound is re-rolled, since a stun might come up as one."""

    def worth(face: int) -> int:
        if figures[f"{whose}defence fails below"] <= face <= figures[f"{whose}defence"]:
            return _SAVED
        is_grave = figures[f"{whose}stuns wound"] > 0 or figures[f"{whose}disintegrates"] > 0
        return _WOUND if face % 2 == 0 or is_grave else _STUN

    return Pool.of(f"{whose}defence", damage, 10, worth).rerolling(figures[f"{whose}defence re-rolls"], _WOUND)


def harm_from(figures: Figures, values: Rolls, whose: str = "") -> Harm:
    def holds(name: str) -> bool:
        return figures[whose + name] > 0

    wounds, is_stunned, health = values.count(_WOUND), _STUN in values, figures[f"{whose}health"]
    if wounds and holds("disintegrates"):
        return Harm(0, True, frozenset([DISINTEGRATED]))
    if values and holds("always pinned"):
        wounds, is_stunned = 0, True
    if wounds and holds(SHIELD):
        wounds, is_stunned = wounds - 1, True
    if wounds and holds("wounds stun"):
        wounds, is_stunned = (wounds + 1, False) if holds("stuns wound") else (wounds, True)
    if wounds and holds("cannot kill") and wounds >= health:
        wounds, is_stunned = max(health - 1, 0), True
    state = "pinned" if figures["stuns pin"] > 0 else "stunned"
    return Harm(wounds, bool(values), frozenset([state] * (is_stunned and not holds("ignores stuns"))))


def needs_text(stat: int, least: int) -> str:
    return f"each needed {least} to {stat}" if least > 1 else f"each needed {stat} or less"


def needed(figures: Figures, roll: Rolled, earlier: Sequence[Rolled]) -> str:
    stats = {side.label: (side.stat, side.least) for side in (ATTACKER, OPPONENT)}
    stats |= {f"{whose}defence": (f"{whose}defence", f"{whose}defence fails below") for whose in ("", OPPONENT.victim)}
    names = stats.get(roll.label.partition(",")[0])
    return needs_text(*(figures[name] for name in names)) if names else ""
