"""The figures of one firing position, from `find_route` and `attack_odds` alone."""

import tabletop
from tabletop.games import referee_of, ruleset_of


def best_shot(scene, shooter, target, modes):
    guns = ruleset_of(scene).attacks.guns(referee_of(scene), shooter)
    odds = [tabletop.attack_odds(scene, shooter.id, target.id, gun.name, mode=mode) for gun in guns for mode in modes]
    return round(max((each.expected for each in odds), default=0), 9)


def asked_alone(scene, id, at, move):
    """The cost, and the wounds of the best shot at each enemy and from each."""
    cost, attacks = tabletop.find_route(scene, id, at, move).cost, ruleset_of(scene).attacks
    there = scene.moved(id, at)
    model, modes = there.model(id), attacks.standing_shots if at == scene.model(id).at else attacks.moving_shots
    dealt = {each.id: best_shot(there, model, each, modes) for each in there.enemies_of(model)}
    taken = {each.id: best_shot(there, each, model, attacks.standing_shots) for each in there.enemies_of(model)}
    return cost, *({id: wounds for id, wounds in shots.items() if wounds} for shots in (dealt, taken))
