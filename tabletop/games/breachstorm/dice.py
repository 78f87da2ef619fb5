"""The best three dice of a pool, read against a weapon's hit levels."""

from ...dice import Chance, Pool, certain, total
from ...rules.attacks.attack import Figures, Harm, Outcome, dice_in

LEVELS = ("glancing", "moderate", "critical")
TOKENS = ("concussion", "infest", "marker", "rend", "suppression")
MODIFIERS = (*TOKENS, "armor-piercing", "impact", "precise")
KEPT, MOST_ARMORS = 3, 3
# A re-roll is spent on the lowest die, and only if a fresh one is likely to beat it.
_POOR_DIE = 3

WORDING = {
    "hit levels": "",
    "best dice lost": "cover removes the best {amount} of the dice",
    "assassinate": "the margin adds to the damage",
    "dodge": "{target} may dodge",
    "resist": "{target} may resist",
    **{f"{name} from level": f"{name.replace('-', ' ')} from hit level {{amount}}" for name in MODIFIERS},
}


def level_name(level: int) -> str:
    return LEVELS[level - 1] if level <= len(LEVELS) else f"level {level}"


def attack(figures: Figures) -> Chance[Outcome]:
    return result(figures).map(lambda rolled: Outcome(harm(figures, rolled)))


def result(figures: Figures) -> Chance[int]:
    """The sum of the result pool."""
    count, removed = dice_in(figures, "accuracy", 16), max(figures["best dice lost"], 0)
    pool = Pool.of("attack", count, 6).rerolling(figures["re-rolls"], _POOR_DIE)
    kept = pool.map(lambda faces: sum(faces[: max(count - removed, 0)][-KEPT:]) + figures["result"])
    extra = dice_in(figures, "extra d3")
    return kept.beside(total("extra d3", extra, 3) if extra else certain(0), int.__add__)


def harm(figures: Figures, rolled: int) -> Harm:
    """The harm of that result, after the best defence. Its states are the attack's modifiers, and any "dodge"."""
    margin = rolled - figures["evade"]
    levels = range(1, figures["hit levels"] + 1)
    level = max((each for each in levels if margin >= figures[f"{level_name(each)} on"]), default=0)
    if not level:
        return Harm()
    effects = {name for name in MODIFIERS if 0 < figures[f"{name} from level"] <= level}
    damage = figures[f"{level_name(level)} damage"] + figures["damage"] + margin * (figures["assassinate"] > 0)
    defences = sorted(_defences(figures, damage, effects))[("precise" in effects) :]
    suffered, defence = defences[0] if defences else (damage, "")
    states = (effects - {"armor-piercing", "precise"}) | ({defence} & {"dodge"})
    return Harm(max(suffered, 0), True, frozenset(states))


def _defences(figures: Figures, damage: int, effects: set[str]) -> list[tuple[int, str]]:
    armors = [] if "armor-piercing" in effects else [figures[armor_figure(rank)] for rank in range(MOST_ARMORS)]
    found = [(max(damage - armor, min(damage, 1)), "armor") for armor in armors if armor > 0]
    if figures["dodge"] > 0 and "impact" not in effects:
        found.append((damage - 1, "dodge"))
    if figures["resist"] > 0:
        found.append(((damage + 1) // 2, "resist"))
    return found


def armor_figure(rank: int) -> str:
    return ("armor", "second armor", "third armor")[rank]
