"""Rolling under a stat on d10s, opposed or not, and the defence rolls that follow."""

from ...dice import Chance, Pool
from ...rules.attacks.attack import Figures, Harm, Outcome, dice_in

FAILED = 0
MOST_ATTACK_DICE, MOST_DAMAGE = 8, 8
# A defence die's worth, worst first.
_WOUND, _STUN, _SAVED = range(3)

WORDING = {
    "attack fails below": "{attacker}'s rolls under {amount} fail",
    "extra hits on evens": "an even roll does {amount} more damage",
    "opposing dice": "{target} opposes with {amount}d10",
    "opposing stat": "{target} needs {amount} or less",
    "opposing roll fails below": "{target}'s opposing rolls under {amount} fail",
    "opposing re-rolls": "{target} re-rolls {amount} of those",
    "damage back": "{target} strikes back for {amount}",
    "defence fails below": "{target}'s defence rolls under {amount} fail",
    "own defence": "{attacker} has defence {amount}",
    "own defence re-rolls": "{attacker} re-rolls {amount} defence die",
    "own defence fails below": "{attacker}'s defence rolls under {amount} fail",
    "cannot kill": "it cannot kill",
    "wounds stun": "a wound also stuns",
    "stuns pin": "",
    "ignores stuns": "{target} cannot be pinned down",
    "own ignores stuns": "{attacker} cannot be pinned down",
    "stuns wound": "a stun wounds {target} instead",
    "own stuns wound": "a stun wounds {attacker} instead",
    "shield takes a wound": "{target}'s shield turns a wound into a stun",
    "own shield takes a wound": "{attacker}'s shield turns a wound into a stun",
}


def under(label: str, count: int, stat: int, least: int = 1) -> Pool:
    """Dice to roll under a stat, but not below `least`. A success is worth its face, as higher ones cancel lower."""
    return Pool.of(label, count, 10, lambda face: face if least <= face <= stat else FAILED)


def standing(rolls: tuple[int, ...], against: tuple[int, ...]) -> list[int]:
    """The successes that no higher success of the enemy's cancels."""
    best = max(against, default=FAILED)
    return [roll for roll in rolls if roll != FAILED and roll >= best]


def exchange(figures: Figures) -> Chance[Outcome]:
    """An attack, with whatever the target opposes it with, and both sides' defence rolls."""
    return hits(figures).then(lambda harm: defence(figures, harm[0]).beside(defence(figures, harm[1], "own "), Outcome))


def hits(figures: Figures) -> Chance[tuple[int, int]]:
    """The damage to the target, and to the attacker."""
    count, damage = dice_in(figures, "firepower", MOST_ATTACK_DICE), dice_in(figures, "damage", MOST_DAMAGE)
    impact, back = dice_in(figures, "extra hits on evens", 2), dice_in(figures, "damage back", MOST_DAMAGE)
    attack = under("attack", count, figures["attack"], figures["attack fails below"])
    opposing = dice_in(figures, "opposing dice", 3), figures["opposing stat"], figures["opposing roll fails below"]
    answer = under("opposing roll", *opposing).rerolling(figures["opposing re-rolls"], FAILED)

    def dealt(ours: tuple[int, ...], theirs: tuple[int, ...]) -> tuple[int, int]:
        struck = sum(damage + impact * (roll % 2 == 0) for roll in standing(ours, theirs))
        return struck, back * len(standing(theirs, ours))

    return attack.rerolling(figures["attack re-rolls"], FAILED).beside(answer, dealt)


def defence(figures: Figures, damage: int, whose: str = "") -> Chance[Harm]:
    """The harm left by the defence rolls. Only a wound is re-rolled, since a stun might come up as one."""

    def worth(face: int) -> int:
        if figures[f"{whose}defence fails below"] <= face <= figures[f"{whose}defence"]:
            return _SAVED
        return _WOUND if face % 2 == 0 or figures[f"{whose}stuns wound"] > 0 else _STUN

    pool = Pool.of(f"{whose}defence", damage, 10, worth).rerolling(figures[f"{whose}defence re-rolls"], _WOUND)
    return pool.map(lambda values: _harm(figures, values, whose))


def _harm(figures: Figures, values: tuple[int, ...], whose: str) -> Harm:
    wounds, is_stunned = values.count(_WOUND), _STUN in values
    if not whose:
        is_stunned |= wounds > 0 and figures["wounds stun"] > 0
        if figures["cannot kill"] > 0 and wounds >= figures["health"]:
            wounds, is_stunned = max(figures["health"] - 1, 0), True
    if wounds and figures[f"{whose}shield takes a wound"] > 0:
        wounds, is_stunned = wounds - 1, True
    state = "pinned" if figures["stuns pin"] > 0 else "stunned"
    is_laid_down = is_stunned and figures[f"{whose}ignores stuns"] <= 0
    return Harm(wounds, bool(values), frozenset([state] * is_laid_down))
