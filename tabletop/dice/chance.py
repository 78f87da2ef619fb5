"""A random outcome, built from steps, so that the odds shown and the dice rolled cannot disagree."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Generic, TypeVar

from .seeded_dice import Dice

Outcome = TypeVar("Outcome")
Other = TypeVar("Other")
Next = TypeVar("Next")


class Chance(ABC, Generic[Outcome]):
    """A roll that can be thrown or weighed. Outcomes must be hashable: equal ones are merged, to keep odds quick."""

    @abstractmethod
    def roll(self, dice: Dice) -> Outcome: ...

    @abstractmethod
    def odds(self) -> Mapping[Outcome, float]: ...

    def then(self, follow: Callable[[Outcome], "Chance[Next]"]) -> "Chance[Next]":
        """This roll, followed by one that depends on its outcome."""
        return _Then(self, follow)

    def map(self, read: Callable[[Outcome], Next]) -> "Chance[Next]":
        return self.beside(certain(None), lambda outcome, _: read(outcome))

    def beside(self, other: "Chance[Other]", combine: Callable[[Outcome, Other], Next]) -> "Chance[Next]":
        """This roll and an independent one, with their outcomes combined."""
        return _Beside(self, other, combine)

    def repeated(self, times: int, add: Callable[[Outcome, Outcome], Outcome], nothing: Outcome) -> "Chance[Outcome]":
        """This roll made `times` over, with the outcomes added up from `nothing`."""
        return reduce(lambda so_far, _: so_far.beside(self, add), range(times), certain(nothing))


def certain(outcome: Outcome) -> Chance[Outcome]:
    return _Certain(outcome)


@dataclass(frozen=True)
class _Certain(Chance[Outcome]):
    outcome: Outcome

    def roll(self, dice: Dice) -> Outcome:
        return self.outcome

    def odds(self) -> Mapping[Outcome, float]:
        return {self.outcome: 1.0}


@dataclass(frozen=True)
class _Then(Chance[Next], Generic[Outcome, Next]):
    first: Chance[Outcome]
    follow: Callable[[Outcome], Chance[Next]]

    def roll(self, dice: Dice) -> Next:
        return self.follow(self.first.roll(dice)).roll(dice)

    def odds(self) -> Mapping[Next, float]:
        merged: dict[Next, float] = defaultdict(float)
        for outcome, share in self.first.odds().items():
            for result, chance in self.follow(outcome).odds().items():
                merged[result] += share * chance
        return dict(merged)


@dataclass(frozen=True)
class _Beside(Chance[Next], Generic[Outcome, Other, Next]):
    first: Chance[Outcome]
    second: Chance[Other]
    combine: Callable[[Outcome, Other], Next]

    def roll(self, dice: Dice) -> Next:
        return self.combine(self.first.roll(dice), self.second.roll(dice))

    def odds(self) -> Mapping[Next, float]:
        merged: dict[Next, float] = defaultdict(float)
        seconds = self.second.odds().items()
        for outcome, share in self.first.odds().items():
            for other, chance in seconds:
                merged[self.combine(outcome, other)] += share * chance
        return dict(merged)
