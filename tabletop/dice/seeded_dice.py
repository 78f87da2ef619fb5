"""Sources of die faces."""

import hashlib
from dataclasses import dataclass
from typing import NamedTuple, Protocol


class Dice(Protocol):
    def throw(self, label: str, count: int, sides: int) -> tuple[int, ...]:
        """`count` faces from 1 to `sides`. The label says what the roll is for."""


class Rolled(NamedTuple):
    label: str
    faces: tuple[int, ...]
    sides: int
    needed: str = ""  # in a few words, for a roll that is no part of an attack


class Guesswork(NamedTuple):
    """Faces to imagine, in place of those that have not been thrown yet."""

    known: int  # how many have been
    seed: int


@dataclass
class SeededDice:
    """Dice whose nth face depends only on the seed and n, so going back to an earlier `thrown` repeats the faces."""

    seed: int
    thrown: int = 0
    guesswork: Guesswork | None = None

    def throw(self, label: str, count: int, sides: int) -> tuple[int, ...]:
        first, self.thrown = self.thrown, self.thrown + count
        return tuple(self._share(number) * sides // 2**64 + 1 for number in range(first, self.thrown))

    def _share(self, number: int) -> int:
        seed = f"guess {self.guesswork.seed}" if self.guesswork and number >= self.guesswork.known else self.seed
        # A hash, because `random` does not promise the same numbers in every version of Python.
        return int.from_bytes(hashlib.blake2b(f"{seed} {number}".encode(), digest_size=8).digest(), "big")
