"""How much each model counts for in a fight: the harm that it does, for as long as it lasts."""

from collections.abc import Mapping
from functools import lru_cache
from statistics import fmean

import numpy as np

from ..games import ruleset_of
from ..rules.attacks.odds import Odds
from ..scene import Model, Scene
from .profiles import bare_table, fresh_profile, range_cards

_FIGHTING_RANGE = 16  # inches within which most shots are taken
_IN_CONTACT = 0.4  # the share of its turns in which a model that wants to gets to strike a blow
_LEAST = 0.01  # of a model's health that one attack is taken to cost, so that none is worthless or immortal
_SPREAD = 0.4, 2.5  # times the average


def might_of_all(scene: Scene) -> dict[str, float]:
    """For each model's id, how many average models it is worth when it is fresh."""
    profiles = {each.id: fresh_profile(each) for each in scene.everyone}
    rivalries = frozenset(
        (profiles[one.id], profiles[other.id])
        for one in scene.everyone
        for other in scene.everyone
        if scene.are_enemies(one, other)
    )
    mights = _mights(bare_table(scene), rivalries)
    usual = fmean(mights.get(each, 1.0) for each in profiles.values())
    return {id: float(np.clip(mights.get(each, 1.0) / usual, *_SPREAD)) for id, each in profiles.items()}


@lru_cache(maxsize=16)
def _mights(bare: Scene, rivalries: frozenset[tuple[Model, Model]]) -> Mapping[Model, float]:
    """By Lanchester's square law: the root of what a model deals, over what it is dealt."""
    shares = {pair: max(_share_of_health(bare, *pair), _LEAST) for pair in rivalries}

    def usual_share(profile: Model, side: int) -> float:
        return fmean(share for pair, share in shares.items() if pair[side] == profile)

    return {each: (usual_share(each, 0) / usual_share(each, 1)) ** 0.5 for each, _ in rivalries}


def _share_of_health(bare: Scene, attacker: Model, target: Model) -> float:
    """How much of the target one usual attack takes."""
    cards, setbacks = range_cards(bare, target), ruleset_of(bare).turns.tactics.setbacks

    def share(odds: Odds | None) -> float:
        if odds is None:
            return 0.0
        set_back = sum(worth * odds.chances.get(status, 0.0) for status, worth in setbacks.items())
        return (odds.expected + set_back) / max(target.stats.get("health", 1), 1)

    shots = cards.card(attacker, has_moved=False, is_covered=False)[: _FIGHTING_RANGE + 1]
    return max(fmean(map(share, shots)), _IN_CONTACT * max(map(share, cards.blows(attacker)), default=0.0))
