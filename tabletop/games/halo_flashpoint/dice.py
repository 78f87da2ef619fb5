"""Opposed tests on exploding d8s, and what shields and armour make of the hits."""

import operator
from collections.abc import Callable, Sequence

from ...dice import Chance, Rolled, certain, exploding
from ...rules.attacks.attack import Figures, Harm, Outcome, dice_in
from ...rules.attacks.odds import SHIELDS_STRIPPED

SIDES = HEADSHOT = 8
TEST_DICE, STRENGTH_NEEDS = 3, 4
_WIDEST_HEADSHOT, _WEAPON_HOLDS = 5, 2

WORDING = {
    "wider headshots": "headshots come {amount} lower",
    "blazing away": "blazing away",
    "always pins": "it pins",
    "cannot be pinned": "{target} cannot be pinned",
    "knockback": "a hit knocks back",
    "sticky": "it may stick",
}


def successes(label: str, count: int, needs: int, headshot: int = HEADSHOT, rerolls: int = 0) -> Chance[int]:
    """The successes of a test. A stat of 0 stands for the book's dash, which rolls no dice."""
    headshot = min(max(headshot, _WIDEST_HEADSHOT), SIDES + 1)
    return exploding(label, count, SIDES, needs, headshot, rerolls) if needs > 0 else certain(0)


def attack_test(figures: Figures) -> Chance[int]:
    count = dice_in(figures, "dice")
    return successes("attack", count, figures["needs"], HEADSHOT - figures["wider headshots"], figures["re-rolls"])


def survive_test(figures: Figures) -> Chance[int]:
    return successes("survive", dice_in(figures, "survive dice"), figures["survive needs"])


def opposed(figures: Figures) -> Chance[Outcome]:
    margin = attack_test(figures).beside(survive_test(figures), operator.sub)
    return margin.map(lambda hits: Outcome(harm(figures, hits)))


def explosion(figures: Figures) -> Chance[Outcome]:
    """The outcome for a model in the cube aimed at. A throw that scatters is counted as a miss."""

    def landed(thrown: int) -> Chance[Outcome]:
        return opposed(stuck(figures) if thrown >= 2 else figures) if thrown else certain(Outcome())

    return successes("throw", TEST_DICE, figures["throw needs"]).map(lambda thrown: min(thrown, 2)).then(landed)


def own_wounds(survive_needs: int) -> Chance[int]:
    """The wounds that continuous fire does to the shooter, whatever its armour and shields."""
    return successes("survive", TEST_DICE, survive_needs).map(lambda passed: int(passed < _WEAPON_HOLDS))


def with_own_wounds(attack: Callable[[Figures], Chance[Outcome]], figures: Figures) -> Chance[Outcome]:
    own = own_wounds(figures["own survive needs"])
    return attack(figures).beside(own, lambda outcome, wounds: outcome._replace(attacker=Harm(wounds)))


def stuck(figures: Figures) -> Figures:
    """The figures after a good throw, by which a sticky grenade strips the model's own shields before it goes off."""
    changed = figures.copy()
    changed["shields lost first"] = figures["shields"] * (figures["sticky"] > 0)
    return changed


def harm(figures: Figures, hits: int) -> Harm:
    shields = max(figures["barrier"], 0) + max(figures["shields"], 0)
    if figures["blazing away"] > 0:
        return _with_states(figures, 0, hits > 0, min(shields, 1) * (hits > 0), pins=hits > 0)
    hits = max(hits, 0)
    stripped = min(shields, figures["shields lost first"] + max(figures["depleter"], 0) * (hits > 0))
    blocked = min(shields - stripped, hits)
    wounds = max(hits - blocked - max(figures["armour"] - figures["ap"], 0), 0)
    wounds += max(figures["lethal"], 0) * (wounds > 0)
    return _with_states(figures, wounds, hits > 0, stripped + blocked, pins=figures["always pins"] > 0)


def _with_states(figures: Figures, wounds: int, is_hit: bool, stripped: int, pins: bool) -> Harm:
    states = {
        "pinned": pins and figures["cannot be pinned"] <= 0,
        "knocked-back": is_hit and figures["knockback"] > 0,
        SHIELDS_STRIPPED: 0 < figures["shields"] <= stripped - max(figures["barrier"], 0),
    }
    return Harm(wounds, is_hit, frozenset(state for state, holds in states.items() if holds), stripped)


def needs_text(needs: int) -> str:
    return f"each needed {needs} or more"


def needed(figures: Figures, roll: Rolled, earlier: Sequence[Rolled]) -> str:
    name = {"attack": "needs", "survive": "survive needs"}.get(roll.label.partition(",")[0])
    return needs_text(figures[name]) if name and figures[name] else ""
