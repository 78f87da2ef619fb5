"""The figures of one firing position, from `find_route` and `attack_odds` alone."""

from contextlib import suppress
from itertools import product

import tabletop
from tabletop.games import RULESETS, referee_of, ruleset_of
from tabletop.rules.muster import mustered
from tabletop.rules.turns.moves import at_spot, why_no_room
from tests.play.warbands import random_roster
from tests.tables import box, table


def crowd(rules, faction, dice):
    """Two random forces of that faction, mixed up among some terrain."""
    terrain = (
        box("wall", (4, 0.5, 3), (7, 9)),
        box("low", (3, 0.5, 0.8), (11, 6), "low"),
        box("step", (3, 3, 1), (12, 13)),
    )
    scene = table(*terrain, rules=rules, board={"size": [18, 18]})
    for team in ("red", "blue"):
        scene = mustered(scene, random_roster(rules, faction, dice), team, RULESETS[rules], in_reserve=True)
    for model in scene.tray:
        spots = ((dice.uniform(2, 16), dice.uniform(2, 16), 0.0) for _ in range(99))
        scene = at_spot(scene, model, next(at for at in spots if not why_no_room(referee_of(scene).layout, model, at)))
    return scene


def best_shot(scene, shooter, target, modes):
    guns = ruleset_of(scene).attacks.guns(referee_of(scene), shooter)
    wounds = [0]
    for gun, mode in product(guns, modes):
        with suppress(tabletop.SceneError):  # a stat is missing, which the map says in its notes
            wounds.append(tabletop.attack_odds(scene, shooter.id, target.id, gun.name, mode=mode).expected)
    return round(max(wounds), 9)


def asked_alone(scene, id, at, move):
    """The cost, and the wounds of the best shot at each enemy and from each."""
    cost, attacks = tabletop.find_route(scene, id, at, move).cost, ruleset_of(scene).attacks
    there = scene.moved(id, at)
    model, modes = there.model(id), attacks.standing_shots if at == scene.model(id).at else attacks.moving_shots
    dealt = {each.id: best_shot(there, model, each, modes) for each in there.enemies_of(model)}
    taken = {each.id: best_shot(there, each, model, attacks.standing_shots) for each in there.enemies_of(model)}
    return cost, *({id: wounds for id, wounds in shots.items() if wounds} for shots in (dealt, taken))
