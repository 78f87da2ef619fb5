"""Keywords and weapon traits, some of which carry a number: "Lethal (2)", "lethal 2" and "lethal-2" are one."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ..scene import Model, Weapon
from ..scene.names import comparable

_NUMBERED = re.compile(r"(.*?)-?\(?\+?(\d{1,4})\)?")


@lru_cache(maxsize=4096)
def _parted(word: str) -> tuple[str, int]:
    found = _NUMBERED.fullmatch(comparable(word))
    return (found[1], int(found[2])) if found else (comparable(word), 1)


class Keywords:
    """Keywords to look up by name: in lower case with hyphens, and with the spellings "armor" and "defence"."""

    def __init__(self, *lists: Iterable[str]) -> None:
        self._words = [word for words in lists for word in words]

    def __contains__(self, name: str) -> bool:
        return bool(self.numbers(name))

    def has_any(self, *names: str) -> bool:
        return any(name in self for name in names)

    def __getitem__(self, name: str) -> int:
        """The highest number that the keyword is given: 1 if it has none, 0 if it is absent."""
        return max(self.numbers(name), default=0)

    def numbers(self, name: str) -> list[int]:
        return [number for word, number in map(_parted, self._words) if word == name]

    def other_than(self, names: Iterable[str]) -> list[str]:
        known = set(names)
        return [word for word in self._words if _parted(word)[0] not in known]


def keywords_of(*holders: Model | Weapon) -> Keywords:
    return Keywords(*(each.traits if isinstance(each, Weapon) else each.keywords for each in holders))
