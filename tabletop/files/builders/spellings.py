"""How builders write names, figures and keywords."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ...scene.names import comparable, plain
from .listing import Soldier

_FIGURE = re.compile(r"[R+]?\s*(\d{1,4}(?:\.\d{1,3})?)\s*(?:\+|\"|in)?\s*(\**)", re.IGNORECASE)
_PAIR = re.compile(r"(\d{1,4})\s*[-/\u2013]\s*(\d{1,4})")
_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_BLANKS = ("", "-", "\u2013", "\u2014", "na", "n/a", "none")
_SYNONYMS = {"two-use": "two-uses"}


def one_line(text: str | None) -> str:
    """The text with single spaces, and no control characters."""
    return " ".join(_UNWRITABLE.sub(" ", text or "").split())


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """A key that is equal for two names that differ only in case, punctuation, spacing or a leading "The"."""
    return re.sub(r"[\W_]", "", comparable(name).removeprefix("the-"))


def is_blank(text: str) -> bool:
    return text.lower() in _BLANKS


def figure_in(text: str) -> float | None:
    """The number in "4", "4+", "+4", "R4" or "4*". None for anything else."""
    return float(found[1]) if (found := _FIGURE.fullmatch(text)) else None


def phrases_in(text: str) -> list[str]:
    return [phrase for each in re.split(r"[,;]", text) if not is_blank(phrase := each.strip(" ."))]


def keyword_for(phrase: str) -> str:
    """Our spelling of a keyword: "Frag (3)" is "frag-3"."""
    word = plain(re.sub(r"[().]", " ", phrase))
    return _SYNONYMS.get(word, word)


def take_stats(soldier: Soldier, written: Mapping[str, str], dash: float | None = None) -> None:
    """Gives the soldier these stats, by our names for them. `dash` is what a blank stands for, if anything."""
    for stat, text in written.items():
        pair, value = _PAIR.fullmatch(text), figure_in(text)
        found: Any = [int(pair[1]), int(pair[2])] if pair else dash if text == "-" else value
        if found is None:
            soldier.doubts.append(f"its {stat} is given as {text[:20]!r}, which is no figure")
            continue
        soldier.stats[stat] = found
        if text.endswith("*"):
            soldier.doubts.append(f"its {stat} is {text}, and the rule behind the star is not read")
