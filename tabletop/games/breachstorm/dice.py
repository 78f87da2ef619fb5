"""The best three dice of a pool, read against a weapon's hit levels."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...dice import Chance, Pool, Rolled, certain, total
from ...rules.attacks.attack import Figures, Harm, Outcome, dice_in
from .constants import MODIFIERS

LEVELS = ("glancing", "moderate", "critical")
KEPT, MOST_ARMORS = 3, 3
# A re-roll is spent on the lowest die, and only if a fresh one is likely to beat it.
_POOR_DIE = 3
DODGE, RIPOSTE = "dodge", "riposte"
# The figures of a riposte's own attack roll are those of any other, after this.
OF_RIPOSTE = f"{RIPOSTE} "

WORDING = {
    "hit levels": "",
    "best dice lost": "cover removes the best {amount} of the dice",
    "assassinate": "the margin adds to the damage",
    "dodge": "{target} may dodge",
    "resist": "{target} may resist",
    RIPOSTE: "{target} may riposte",
    **{f"{name} from level": f"{name.replace('-', ' ')} from hit level {{amount}}" for name in MODIFIERS},
}


def level_name(level: int) -> str:
    return LEVELS[level - 1] if level <= len(LEVELS) else f"level {level}"


class Hit(NamedTuple):
    level: int
    damage: int
    modifiers: frozenset[str]


def attack(figures: Figures) -> Chance[Outcome]:
    """The attack, if Impact always pushes, Precise cancels the best defence, and the target uses the best one left."""

    def defended(rolled: int) -> Chance[Outcome]:
        if (hit := hit_from(figures, rolled)) is None:
            return certain(Outcome())
        defence = next(iter(defences(figures, hit, "impact" in hit.modifiers)[("precise" in hit.modifiers) :]), "")
        if defence != RIPOSTE:
            return certain(Outcome(harm(figures, hit, defence)))
        return riposte(figures).map(lambda back: Outcome(harm(figures, hit, defence, back), Harm(back, back > 0)))

    return result(figures).then(defended)


def result(figures: Figures) -> Chance[int]:
    """The sum of the result pool."""
    pool = Pool.of("attack", dice_in(figures, "accuracy", 16), 6).rerolling(figures["re-rolls"], _POOR_DIE)
    kept = pool.map(lambda faces: _kept(figures, faces))
    extra = dice_in(figures, "extra d3")
    return kept.beside(total("extra d3", extra, 3) if extra else certain(0), int.__add__)


def _kept(figures: Figures, faces: tuple[int, ...]) -> int:
    """What these faces, lowest first, come to."""
    return sum(faces[: max(len(faces) - max(figures["best dice lost"], 0), 0)][-KEPT:]) + figures["result"]


def hit_from(figures: Figures, rolled: int) -> Hit | None:
    """What that result does before any defence. None is a miss."""
    margin = rolled - figures["evade"]
    levels = range(1, figures["hit levels"] + 1)
    if not (level := max((each for each in levels if margin >= figures[f"{level_name(each)} on"]), default=0)):
        return None
    damage = figures[f"{level_name(level)} damage"] + figures["damage"] + margin * (figures["assassinate"] > 0)
    return Hit(level, damage, frozenset(name for name in MODIFIERS if 0 < figures[f"{name} from level"] <= level))


def riposte(figures: Figures) -> Chance[int]:
    """The hit level of the target's riposte, or 0 for a miss."""
    own = Counter({key.removeprefix(OF_RIPOSTE): value for key, value in figures.items() if key.startswith(OF_RIPOSTE)})
    return result(own).map(lambda rolled: min(hit.level, len(LEVELS)) if (hit := hit_from(own, rolled)) else 0)


@lru_cache(maxsize=64)
def _riposte_odds(figures: frozenset[tuple[str, int]]) -> dict[int, float]:
    return dict(riposte(Counter(dict(figures))).odds())


def defences(figures: Figures, hit: Hit, is_pushed: bool) -> list[str]:
    """The defences that the target can use, the one that leaves the least damage first."""

    def expected(defence: str) -> float:
        levels = _riposte_odds(frozenset(figures.items())) if defence == RIPOSTE else {0: 1.0}
        return sum(chance * harm(figures, hit, defence, level).wounds for level, chance in levels.items())

    armors = () if "armor-piercing" in hit.modifiers else map(armor_figure, range(MOST_ARMORS))
    names = (*armors, "resist", *(DODGE, RIPOSTE) * (not is_pushed))
    return sorted((name for name in names if figures[name] > 0), key=expected)


def harm(figures: Figures, hit: Hit, defence: str, riposted: int = 0) -> Harm:
    """The harm after that defence. Its states are the modifiers that outlast the attack, and any "dodge"."""
    left = {"": hit.damage, DODGE: hit.damage - 1, "resist": (hit.damage + 1) // 2, RIPOSTE: hit.damage - riposted}
    suffered = left.get(defence, max(hit.damage - figures[defence], min(hit.damage, 1)))
    return Harm(max(suffered, 0), True, (hit.modifiers - {"armor-piercing", "precise"}) | ({defence} & {DODGE}))


def armor_figure(rank: int) -> str:
    return ("armor", "second armor", "third armor")[rank]


def needed(figures: Figures, roll: Rolled, earlier: Sequence[Rolled]) -> str:
    if roll.label != "attack" or any(each.label == roll.label for each in earlier):
        return ""
    least = figures["evade"] + figures[f"{LEVELS[0]} on"]
    return f"the kept dice make {_kept(figures, tuple(sorted(roll.faces)))}, and needed {least} to hit"
