"""Keywords and weapon traits, some of which carry a number: "Lethal (2)", "lethal 2" and "lethal-2" are one."""

import re
from collections.abc import Iterable
from functools import lru_cache

from .model import Model, Weapon
from .names import comparable

_NUMBERED = re.compile(r"(.*?)-?\(?\+?(\d{1,4})\)?")


@lru_cache(maxsize=8192)
def parted(word: str) -> tuple[str, int]:
    """The keyword's name, in lower case with hyphens and no other punctuation, and its number or else 1."""
    found = _NUMBERED.fullmatch(comparable(word))
    name, number = (found[1], int(found[2])) if found else (comparable(word), 1)
    return re.sub(r"\W+", "-", name).strip("-"), number


def keyword_for(name: str) -> str:
    """The keyword that stands for a rule of that name."""
    return re.sub(r"\W+", "-", comparable(name)).strip("-") or name


class Keywords:
    """Keywords to look up by name: in lower case with hyphens, and with the spellings "armor" and "defence"."""

    def __init__(self, *lists: Iterable[str]) -> None:
        self._parts = [parted(word) for words in lists for word in words]

    def __contains__(self, name: str) -> bool:
        return any(word == name for word, _ in self._parts)

    def has_any(self, *names: str) -> bool:
        return any(word in names for word, _ in self._parts)

    def __getitem__(self, name: str) -> int:
        """The highest number that the keyword is given: 1 if it has none, 0 if it is absent."""
        return max(self.numbers(name), default=0)

    def numbers(self, name: str) -> list[int]:
        return [number for word, number in self._parts if word == name]

    def reaching(self, keyword: str) -> list[int]:
        """The numbers given to that keyword. If it has a number of its own, only those that are as high."""
        name, least = parted(keyword)
        return [number for number in self.numbers(name) if number >= least or name == keyword]


def keywords_of(*holders: Model | Weapon) -> Keywords:
    return Keywords(*(each.traits if isinstance(each, Weapon) else each.keywords for each in holders))
