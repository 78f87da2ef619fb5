"""Puts names in place of ids, in what players read of a game."""

import re
from collections.abc import Callable

from ..scene import Scene
from ..scene.scene import once_per_scene

# An id may be an ordinary word too. After one of these it is meant as the word, as in "an alpha".
_ARTICLES = "a", "an", "the", "each", "its", "your", "A", "An", "The"
# As ids these cannot be told from the words, and nor can a single letter.
_SMALL_WORDS = re.compile(r".|a[mnst]|b[ey]|[dgnst]o|[hmw]e|i[fnst]|my|o[fnr]|u[ps]|\d+", re.IGNORECASE)


@once_per_scene
def namer_for(scene: Scene) -> Callable[[str], str]:
    """A function that gives any text back with the table's models and markers called by their names."""
    names = {it.id: it.id.replace("-", " ") for it in (*scene.terrain, *scene.zones, *scene.markers) if "-" in it.id}
    names |= {each.id: each.name for each in scene.markers if each.name and not each.face_down and "-" in each.id}
    names |= {each.id: each.name for each in scene.everyone if each.name and not _SMALL_WORDS.fullmatch(each.id)}
    names = {id: name for id, name in names.items() if id not in scene.teams}
    if not names:
        return str
    # A name is matched too, so that one with an id inside it is left whole.
    known = "|".join(map(re.escape, sorted({*names, *names.values()}, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w-])((?:{'|'.join(_ARTICLES)}) )?({known})(?![\w-])")

    def named(found: re.Match[str]) -> str:
        article, word = found[1] or "", found[2]
        return article + (word if article and word.isalpha() else names.get(word, word))

    return lambda text: pattern.sub(named, text)
