"""What the tests of both editions of Xenotactics share. A model has move 5, attack 6, defence 3 and quality 6."""

import pytest

from ..tables import box
from .switching_off import SHOWN, shows
from .trials import Book, play

FIRST, SECOND = "xenotactics-0.9", "xenotactics-2"
# Stands between "a" and "b".
WALL = box("wall", (0.5, 8, 4), (9, 10.5))
TOUCHING = (5.5, 10.5)
BLADE = {"name": "Blade", "firepower": 2, "traits": ["melee"]}


def in_both(*names):
    """Marks a test of both editions, whose first argument is a `Book`. "One|Other" is a rule that they name apart."""
    each = {game: [name.split("|")[-(game == SECOND)] for name in names] for game in (FIRST, SECOND)}
    SHOWN.update((game, name) for game in each for name in each[game])

    def mark(test):
        @pytest.mark.parametrize("game", each)
        def run(game):
            shows(game, *each[game])(lambda: test(Book(game)))()

        return run

    return mark


def reserves(book):
    """One more model a side, out of everyone's sight, so that no warband is beaten."""
    screens = box("long-screen", (48, 0.2, 4), (24, 32)), box("short-screen", (0.2, 4, 4), (24, 34))
    return *screens, book.friend("", (2, 34), "y"), book.foe("", (46, 34), "z")


def active(scene, id="a", **state):
    return play(scene, **state).do("activate", id)


def points(game, id="a"):
    return game[id].counters.get("action points")


def lying(game, id):
    return bool({"stunned", "pinned", "disintegrated"} & {*game[id].status})
