"""Two models and one weapon, under each book."""

from tabletop.games import referee_of, ruleset_of
from tabletop.play.game import Game
from tabletop.rules.attacks.attack_rules import attack_on

from ..tables import model, table

STATS = {
    "star-breach": {"move": 5, "initiative": 3, "health": 8, "armor": 2},
    "xenotactics-0.9": {"move": 5, "attack": 6, "defence": 3, "quality": 6, "health": 1},
    "xenotactics-2": {"move": 5, "attack": 6, "defence": 3, "quality": 6, "health": 1},
    "breachstorm": {"move": 4, "evade": 6, "health": 14},
    "halo-flashpoint": {"speed": [1, 2], "ranged": 4, "fight": 5, "survive": 5, "armour": 2, "health": 4, "shields": 2},
}
GUNS = {
    "star-breach": {"range": 24, "attacks": 1, "damage": 3},
    "xenotactics-0.9": {"firepower": 2, "damage": 1},
    "xenotactics-2": {"firepower": 2, "damage": 1},
    "breachstorm": {"range": 10, "accuracy": 4, "hits": [[2, 6], [5, 10], [9, 14]]},
    "halo-flashpoint": {"range": 5, "ap": 1},
}


def soldier(rules, id, x, y, *z, stats=None, gun=None, **keys):
    weapons = [{"name": "Gun", **GUNS[rules], **(gun or {})}]
    stats = {name: value for name, value in (STATS[rules] | (stats or {})).items() if value is not None}
    return model(id, x, y, *z, **{"stats": stats, "weapons": weapons, "cost": 40} | keys)


def duel(rules, *others, a=None, b=None, gun=None, b_at=(13.5, 10.5), **keys):
    """ "a" and "b" stand 8" apart, base to base, or three cubes."""
    one, other = soldier(rules, "a", 4.5, 10.5, gun=gun, **(a or {})), soldier(rules, "b", *b_at, **(b or {}))
    return table(one, other, *others, rules=rules, **keys)


def attack_in(scene, mode=None, weapon=None):
    return attack_on(ruleset_of(scene).attacks, referee_of(scene), scene.model("a"), scene.model("b"), weapon, mode)


def by_default(game):
    while game.question:
        assert game.question.kind != "force", game.question.text
        game = game.answer()
    return game


def under_way(scene, turn="red", seed=1):
    """Just after deployment, at that team's turn. From here on the test types in the dice."""
    game = by_default(Game.start(scene, seed).choose("begin"))
    while game.prompt.phase in ("terrain", "deployment"):
        game = by_default(game.choose("discard" if game.prompt.phase == "terrain" else "finish-deploying"))
    for counter in game.counters:
        if counter.name.startswith("command") and counter.value:
            game = game.with_counter(counter, 0)
    return game.choose("give-the-turn", None, turn).choose("switch-dice")


def counter(game, owner, name):
    return next(each for each in game.counters if (each.owner, each.name) == (owner, name))


def anyone(game, id):
    return next(each for each in game.shown.everyone if each.id == id)
