"""Handfuls of dice."""

import itertools
import math
import operator
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from .chance import Chance, certain
from .seeded_dice import Dice

Values = tuple[int, ...]

# A die can explode for ever. Its odds follow the chain until all that is left is less likely than this.
NEGLIGIBLE = 1e-15


@dataclass(frozen=True)
class Pool(Chance[Values]):
    """Dice thrown together. The outcome is what each face is worth, lowest first."""

    label: str
    count: int  # fewer than none is none
    worth: Values  # of each face, from 1 up

    @classmethod
    def of(cls, label: str, count: int, sides: int, worth: Callable[[int], int] = int) -> "Pool":
        return cls(label, count, tuple(worth(face) for face in range(1, sides + 1)))

    def roll(self, dice: Dice) -> Values:
        faces = dice.throw(self.label, self.count, len(self.worth)) if self.count > 0 else ()
        return tuple(sorted(self.worth[face - 1] for face in faces))

    def odds(self) -> Mapping[Values, float]:
        return _handfuls(max(self.count, 0), self.worth)

    def rerolling(self, most: int, up_to: int) -> Chance[Values]:
        """Throws again, once, the `most` lowest dice that are worth no more than `up_to`."""

        def again(values: Values) -> Chance[Values]:
            count = min(most, sum(value <= up_to for value in values))
            fresh = replace(self, label=f"{self.label}, re-roll", count=count)
            return fresh.map(lambda new: tuple(sorted(values[count:] + new)))

        return self.then(again) if most > 0 else self


@lru_cache(maxsize=512)
def _handfuls(count: int, worth: Values) -> Mapping[Values, float]:
    faces = Counter(worth)

    def ways(values: Values) -> int:
        repeats = Counter(values)
        orders = math.factorial(count) // math.prod(map(math.factorial, repeats.values()))
        return orders * math.prod(faces[value] ** times for value, times in repeats.items())

    handfuls = itertools.combinations_with_replacement(sorted(faces), count)
    return {values: ways(values) / len(worth) ** count for values in handfuls}


def total(label: str, count: int, sides: int) -> Chance[int]:
    return Pool.of(label, count, sides).map(sum)


_MISS, _SUCCESS, _EXPLOSION = range(3)


def exploding(label: str, count: int, sides: int, needs: int, explodes_on: int, rerolls: int = 0) -> Chance[int]:
    """Counts faces of `needs` or more. A face of `explodes_on` or more counts too, and adds a die.

    `rerolls` misses among the first dice are thrown again.
    """
    if not 1 < explodes_on <= sides + 1:
        raise ValueError(f"a d{sides} cannot explode on {explodes_on}")

    def worth(face: int) -> int:
        return _EXPLOSION if face >= explodes_on else _SUCCESS if face >= needs else _MISS

    pool = Pool.of(label, count, sides, worth)

    def with_bonus(counts: tuple[int, int]) -> Chance[int]:
        bonus = _Chains(replace(pool, label=f"{label}, bonus", count=counts[1]))
        return certain(counts[0]).beside(bonus, operator.add)

    return pool.rerolling(rerolls, _MISS).map(_counted).then(with_bonus)


def _counted(values: Values) -> tuple[int, int]:
    return len(values) - values.count(_MISS), values.count(_EXPLOSION)


@dataclass(frozen=True)
class _Chains(Chance[int]):
    pool: Pool

    def roll(self, dice: Dice) -> int:
        successes, pool = 0, self.pool
        while pool.count:
            found, explosions = _counted(pool.roll(dice))
            successes, pool = successes + found, replace(pool, count=explosions)
        return successes

    def odds(self) -> Mapping[int, float]:
        return _chain_odds(self.pool.count, self.pool.worth)


@lru_cache(maxsize=512)
def _chain_odds(count: int, worth: Values) -> Mapping[int, float]:
    """The odds of the successes from exploding dice: a negative binomial of explosions, then the dice that end them."""
    if not count:
        return {0: 1.0}
    explodes = worth.count(_EXPLOSION) / len(worth)
    endings = Pool("", count, tuple(value for value in worth if value != _EXPLOSION)).map(sum).odds()
    odds: dict[int, float] = {}
    for explosions in itertools.count():
        share = math.comb(explosions + count - 1, explosions) * explodes**explosions * (1 - explodes) ** count
        if share < NEGLIGIBLE and explosions > count * explodes / (1 - explodes):
            break
        for successes, chance in endings.items():
            odds[explosions + successes] = odds.get(explosions + successes, 0.0) + share * chance
    return odds
