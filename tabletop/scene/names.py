"""Matches names from fixed lists as people type them."""

import difflib
import itertools
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ..errors import SceneError

_SPELLINGS = {"armour": "armor", "defense": "defence", "color": "colour", "gray": "grey", "center": "centre"}
_MOST_LISTED = 30


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """The name in lower case, with one hyphen between words."""
    return "-".join(re.findall(r"[^\s_\-\u2010-\u2015]+", unicodedata.normalize("NFKC", name).casefold()))


@lru_cache(maxsize=4096)
def comparable(name: str) -> str:
    """A key that is equal for any two ways of typing or spelling one name."""
    return "-".join(_SPELLINGS.get(word, word) for word in plain(name).split("-"))


def pick(typed: str, choices: Iterable[str], what: str) -> str:
    """The choice that was meant, or an error with the likely one and the valid ones."""
    known = {comparable(choice): choice for choice in choices}
    if comparable(typed) in known:
        return known[comparable(typed)]
    raise SceneError(f"unknown {what} {typed!r}. {advice(typed, known.values())}")


def likely(typed: str, choices: Iterable[str]) -> str | None:
    """The choice that a mistyped name is most like. None if it is like none."""
    known = {comparable(choice): choice for choice in choices}
    return next((known[key] for key in difflib.get_close_matches(comparable(typed), known, n=1, cutoff=0.7)), None)


def advice(typed: str, choices: Iterable[str]) -> str:
    known = list({comparable(choice): choice for choice in choices}.values())
    if not known:
        return "There are none."
    listed = ", ".join(known[:_MOST_LISTED]) + (", ..." if len(known) > _MOST_LISTED else "")
    return f"Did you mean {meant!r}?" if (meant := likely(typed, known)) else f"Choose from: {listed}."


def unused(like: str, taken: Iterable[str], joiner: str) -> str:
    """`like` if no taken name is typed alike, else its stem with the first free number after `joiner`."""
    known, stem = set(map(comparable, taken)), re.sub(rf"{joiner}\d+$", "", like)[:100]
    names = itertools.chain([like], (f"{stem}{joiner}{number}" for number in itertools.count(2)))
    return next(name for name in names if comparable(name) not in known)
