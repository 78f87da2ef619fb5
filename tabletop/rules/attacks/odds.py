"""The exact odds of an attack."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import Any

from ...dice import Chance
from ...scene import SceneError
from .attack import HEALTH, Attack, Figures, Modifier, Outcome

_PLACES = 12
SHIELD_LOST, SHIELDS_STRIPPED = "shield-lost", "shields-stripped"  # the chances of losing one, and all


@dataclass(frozen=True)
class Odds:
    """What an attack may do. Each field of `to_dict()` is also an attribute."""

    attacker: str  # "from" in `to_dict()`
    target: str  # "to"
    rules: str
    weapon: str
    mode: str
    wounds: tuple[float, ...]  # the chance of exactly k, up to the target's remaining health
    reasons: tuple[str, ...]  # why the attack is not allowed
    modifiers: tuple[Modifier, ...]
    not_applied: tuple[str, ...]
    chances: Mapping[str, float] = field(hash=False)  # of a hit, and of each other thing that can follow
    power: str | None = None  # what it does, if it is a test that wounds nobody. A hit is then a success
    wounds_back: float = 0.0  # private: those to expect on the attacker

    @property
    def allowed(self) -> bool:
        return not self.reasons

    @property
    def kill(self) -> float:
        return self.wounds[-1]

    @property
    def expected(self) -> float:
        return sum(count * chance for count, chance in enumerate(self.wounds))

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return {
            "from": self.attacker,
            "to": self.target,
            "rules": self.rules,
            "weapon": self.weapon,
            "mode": self.mode,
            "allowed": self.allowed,
            "wounds": list(self.wounds),
            "kill": self.kill,
            "expected": round(self.expected, _PLACES),
            "chances": dict(self.chances),
            "power": self.power,
            "modifiers": [asdict(each) for each in self.modifiers],
            "not_applied": list(self.not_applied),
            "reasons": list(self.reasons),
        }


def odds_of(attack: Attack, rules: str, forced: bool = False) -> Odds:
    """The attack's exact odds. `forced` weighs one that the rules forbid as if they allowed it."""
    figures, reasons = attack.figures, () if forced else tuple(map(str, attack.forbidden))
    if reasons:
        wounds, chances, back = (1.0, *[0.0] * _health(figures)), {"hit": 0.0}, 0.0
    else:
        wounds, chances, back = _weighed(attack.dice, frozenset(figures.items()))
    names = attack.attacker, attack.target, rules, attack.weapon, attack.mode
    return Odds(
        *names,
        wounds,
        reasons,
        attack.modifiers,
        (*attack.not_applied, *attack.to_come),
        dict(chances),
        attack.power or None,
        back,
    )


def _health(figures: Figures) -> int:
    """The wounds that kill the target: at least 1, since a model that is on the table can be killed."""
    return max(figures[HEALTH], 1)


# During a drag the figures change only when the model crosses some line, so nearly every frame is answered from here.
@lru_cache(maxsize=1024)
def _weighed(
    dice: Callable[[Figures], Chance[Outcome]], items: frozenset[tuple[str, int]]
) -> tuple[tuple[float, ...], dict[str, float], float]:
    figures = Counter(dict(items))
    health = _health(figures)
    wounds, chances, back = [0.0] * (health + 1), defaultdict(float, hit=0.0), 0.0
    for outcome, chance in dice(figures).odds().items():
        wounds[min(outcome.target.wounds, health)] += chance
        back += chance * outcome.attacker.wounds
        for event in _events(outcome, survives=outcome.target.wounds < health):
            chances[event] += chance
    return (
        tuple(round(each, _PLACES) for each in wounds),
        {k: round(chances[k], _PLACES) for k in sorted(chances)},
        back,
    )


def _events(outcome: Outcome, survives: bool) -> list[str]:
    target, attacker = outcome
    flags = {"hit": target.is_hit, SHIELD_LOST: target.shields > 0, "attacker-wounded": attacker.wounds > 0}
    states = [*(target.states if survives else ()), *(f"attacker-{state}" for state in attacker.states)]
    return [event for event, happens in flags.items() if happens] + states


def odds_if_known(attack: Attack | None, rules: str) -> Odds | None:
    """The attack's odds, as if it were allowed. None if there is no attack, or a figure has still to be asked for."""
    try:
        return odds_of(attack, rules, forced=True) if attack else None
    except SceneError:
        return None
