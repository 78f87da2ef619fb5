"""What there is to know of one model as it now stands."""

from typing import NamedTuple

from ..games import referee_of, ruleset_of
from ..rules.attacks.attack import HEALTH
from ..rules.named import Bearing
from ..rules.profiles import weapons_of
from ..rules.turns.combat import described
from ..scene import Model, Scene
from .play_marks import health_text
from .rule_list import description_of


class UnitCard(NamedTuple):
    stats: list[str]  # such as "move 6 (was 5)"
    weapons: list[tuple[str, str]]  # each with its figures
    statuses: list[str]  # and counters
    rules: list[tuple[str, str]]  # each with its uses left, and what it does
    not_applied: tuple[str, ...]


def card_of(scene: Scene, model: Model) -> UnitCard:
    named, referee = ruleset_of(scene).named, referee_of(scene)
    on, *armed = holders = [named.on(referee, model, weapon=each) for each in (None, *weapons_of(scene, model))]
    stats = [_stat(on, name) for name in model.stats if name != HEALTH] if scene.rules == scene.own_rules else []
    rules = {rule.name: rule for each in holders for rule in each.rules if not rule.everyone}
    uses = {name: left for each in holders for name, left in _uses_left(each).items()}
    return UnitCard(
        [f"health {health}" for health in [health_text(scene, model)] if health] + stats,
        [(each.weapon.name, described(each.weapon)) for each in armed],
        [
            *(each.replace("-", " ") for each in model.status),
            *(f"{name} {count}" for name, count in model.counters.items()),
        ],
        [
            (name + (f", {uses[name]} left" if name in uses else ""), description_of(rule))
            for name, rule in rules.items()
        ],
        tuple(dict.fromkeys(word for each in holders for word in each.unknown())),
    )


def _stat(on: Bearing, name: str) -> str:
    printed, title = on.model.stats[name], name.replace("_", " ")
    if not isinstance(printed, int | float):
        return f"{title} {'/'.join(map(str, printed)) if isinstance(printed, tuple) else printed}"
    return f"{title} {on.stat(name):g}" + f" (was {printed:g})" * (on.stat(name) != printed)


def _uses_left(on: Bearing) -> dict[str, int]:
    waiting = (held for each in on.holdings for effects in each.waiting.values() for held in effects)
    return {held.rule.name: left for held in waiting if (left := on.uses_left(held)) is not None}
