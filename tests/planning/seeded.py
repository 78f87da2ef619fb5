"""Cluttered tables, the same for each seed."""

import random

from tabletop.games import RULESETS, layout_of
from tabletop.rules.spots import are_vacant, resting_spots, size_of
from tests.tables import model, table

GAMES = tuple(RULESETS)
PIECES = ("ruin-two-storey", "container", "barricade", "wood", "wall-doorway", "platform", "smoke", "rocks", "crate")


def cluttered(seed, rules, pieces=PIECES):
    dice = random.Random(seed)
    sites = dice.sample([(x, y) for x in (5, 12, 19) for y in (5, 12, 19)], len(pieces))
    terrain = [
        {"id": name, "piece": name, "at": list(site), "turn": dice.randrange(360)}
        for name, site in zip(pieces, sites, strict=True)
    ]
    teams = {"a": "red", "friend": "red", "b": "blue", "c": "blue", "d": "blue"}
    models = [
        model(id, 40 + 2 * n, 40, team=team, base=dice.choice((1, 1.25))) for n, (id, team) in enumerate(teams.items())
    ]
    scene = table(*terrain, *models, rules=rules, board={"size": [24, 24]})
    for each in scene.models:
        spots = resting_spots(layout_of(scene), size_of(each), 0.7)
        scene = scene.moved(each.id, dice.choice(spots[are_vacant(layout_of(scene), each, spots)].tolist()))
    return scene
