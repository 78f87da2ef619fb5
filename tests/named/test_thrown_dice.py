"""Play throws an attack's dice step by step, with questions between. What comes of that agrees with the stated odds."""

import math
from collections import Counter
from dataclasses import replace

import pytest

from tabletop.play.game import Game

from .trials import Book, odds, play

THROWS = 300
BLADE = {"name": "Blade", "range": 1, "accuracy": 3, "hits": [[1, 3], [4, 5], [8, 8]]}
# The duel, the action, the mode of the odds, and the answers that lead to that mode.
ATTACKS = {
    "star-breach": (("deadeye 1", "tough skin"), {}, "fire", None, {}),
    "xenotactics-0.9": (
        ("laser sight", {"keywords": "energy shield", "stats": {"health": 4}}),
        {"traits": "double-impact"},
        *("attack", "opposed", {"react": "attack"}),
    ),
    "xenotactics-2": (
        ("", {"keywords": "reflect, energy shield", "stats": {"health": 3}}),
        {"traits": "stun"},
        *("attack", "reflected", {"react": "reflect", "shield": True}),
    ),
    "breachstorm": (
        ({"weapons": [BLADE]}, {"keywords": "riposte, armor 1", "weapons": [BLADE]}),
        {"b_at": (6, 10.5)},
        *("attack", None, {}),
    ),
    "halo-flashpoint": (
        ("", "energy shield barrier 1"),
        {"traits": "optics, weight of fire 1, lethal 1"},
        "shoot",
        None,
        {},
    ),
}


@pytest.mark.parametrize("rules", ATTACKS)
def test_the_wounds_of_many_seeded_attacks(rules):
    models, keys, action, mode, answers = ATTACKS[rules]
    game = play(Book(rules).duel(*models, **keys))
    scene = (game if rules == "star-breach" else game.do("activate")).shown
    stated, seen = odds(scene, mode).wounds, Counter()
    for seed in range(THROWS):
        seeded = Game(replace(scene, game=replace(scene.game, seed=seed, real_dice=False)))
        target = type(game)(seeded).do(action, **answers)["b"]
        seen[len(stated) - 1 if target.off_table else target.wounds] += 1
    for wounds, share in enumerate(stated):
        assert abs(seen[wounds] - THROWS * share) <= 3.5 * math.sqrt(THROWS * share * (1 - share)) + (share > 0)
