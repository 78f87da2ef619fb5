"""Seeded random tables, and the rulings on their mirror images and after each slip of the tape."""

import random

import tabletop
from tests.tables import box, model, table

SLIP, WIDTH = 0.125, 24


def cluttered(dice):
    """Posts, low walls and barrels between a and b, either of whom may be on a plinth, or on a long base."""
    far, things = dice.uniform(4, 16), []
    for id, at in (("a", (6, 13)), ("b", (6 + far, 13 + dice.uniform(-1, 1)))):
        width, plinth = dice.uniform(1, 1.5), dice.choice((0, 0, 1, 3))
        long = {"base": [width, 0.8], "base_shape": dice.choice(("oval", "rectangle")), "turn": dice.uniform(0, 180)}
        things += [model(id, *at, height=dice.uniform(1, 2), **(long if dice.random() < 0.2 else {"base": width}))]
        things += [box(f"under-{id}", (2, 2, plinth), at)] if plinth else []
    for number in range(dice.randint(2, 5)):
        at, height = (dice.uniform(7.6, 4.4 + far), 13 + dice.uniform(-1.2, 1.2)), dice.uniform(0.4, 4)
        size, turn = (dice.uniform(0.05, 0.4), dice.uniform(0.1, 1.4), height), dice.uniform(0, 180)
        barrel = {"id": f"piece-{number}", "cylinder": [size[1] / 2, height], "at": list(at)}
        things.append(barrel if dice.random() < 0.25 else box(f"piece-{number}", size, at, turn=turn))
    return things


def crowded(dice, rules):
    """Two models near the limit of a weapon's range, on or among low pieces, with others close by."""

    def near(x, y, spread):
        # Unrounded, since a model exactly between two cubes is in the further one, and so is its mirror image.
        return [x + dice.uniform(-spread, spread), y + dice.uniform(-spread, spread)]

    here, there = near(6, 12, 0.3), near(15, 12, 0.3)
    gun = {"name": "Gun", "range": 3 if rules == "halo-flashpoint" else 8}
    others = [model("c", *near(17, 13, 1), team="red"), model("d", *near(5, 14, 0.6))]
    roof = box("roof", (1.2, 1.2, dice.choice((2, 2.75, 3)) + dice.uniform(-0.2, 0.2)), here)
    kerb = box("kerb", (0.4, 2, dice.uniform(0.1, 0.7)), near(there[0] - 0.8, there[1] + 0.8, 0.3), "low")
    post = box("post", (0.5, 0.5, dice.uniform(1, 3)), near(12, 13, 0.8), turn=dice.uniform(0, 90))
    wood = box("wood", (2, 2, 4), near(there[0], there[1] - 1.5, 0.3), dice.choice(("hiding", "smoke")), "cover")
    pieces = [piece for piece in (roof, kerb, post, wood) if dice.random() < 0.6]
    return [model("a", *here, weapons=[gun]), model("b", *there), *others, *pieces]


def _either_kind(seed, rules):
    return cluttered(random.Random(seed)) if seed % 3 == 0 else crowded(random.Random(seed), rules)


def _ruling(things, rules, accuracy=None):
    return tabletop.line_of_sight(table(*things, rules=rules, board={"size": [WIDTH, WIDTH]}), "a", "b", accuracy)


def mirrored_rulings(seed, rules):
    """The rulings on one random table and on its mirror image."""
    things = _either_kind(seed, rules)
    image = [each | {"at": [each["at"][0], WIDTH - each["at"][1]], "turn": -each.get("turn", 0)} for each in things]
    return _ruling(things, rules), _ruling(image, rules)


def _remeasured(thing):
    """The thing as it would be written down after each slip of the tape."""
    x, y = thing["at"]
    for error in (SLIP, -SLIP):
        yield thing | {"at": [x + error, y]}
        yield thing | {"at": [x, y + error]}
        shape = "box" if "box" in thing else "cylinder"
        if "team" in thing:
            yield thing | {"height": thing["height"] + error}
        elif thing[shape][-1] + error > 0.05:
            yield thing | {shape: [*thing[shape][:-1], thing[shape][-1] + error]}


def _said_of(things, rules):
    ruling = _ruling(things, rules)
    return {*ruling.effects, *["visible"] * ruling.visible, *["range"] * bool(ruling.in_range)}


def unannounced_flips(seed, rules):
    """What slips change on one random table, and the part of that which its ruling does not call uncertain."""
    things = _either_kind(seed, rules)
    before, flips = _said_of(things, rules), set()
    for thing in things:
        for slipped in _remeasured(thing):
            flips |= before ^ _said_of([slipped if each is thing else each for each in things], rules)
    return flips, flips - set(_ruling(things, rules, SLIP).uncertain)
