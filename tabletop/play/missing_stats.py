"""Finds the stats that a game would have to stop and ask for."""

from collections.abc import Iterator
from dataclasses import replace

from ..games import referee_of, ruleset_of
from ..rules.movement.routes import modes_of
from ..rules.wording import listed
from ..scene import Model, Scene


def missing_stats(scene: Scene) -> list[str]:
    """A sentence for each team with a model that lacks its move, or a figure of an attack by it or on it."""
    # Sight plays no part, so one table with everyone on it serves for all.
    scene = scene.with_everyone(replace(each, off_table=None) for each in scene.everyone)
    found = []
    for team in scene.teams:
        lacks = {each.label: [*dict.fromkeys(_lacked_by(scene, each))] for each in scene.models if each.team == team}
        if gaps := [f"{label} lacks {listed(stats)}" for label, stats in lacks.items() if stats]:
            found.append(f"In {team}'s force, {'; '.join(gaps)}.")
    return found


def _lacked_by(scene: Scene, model: Model) -> Iterator[str]:
    referee, ruleset = referee_of(scene), ruleset_of(scene)
    on = ruleset.named.on(referee, model)
    by_rules = {stat for rule in on.rules for effect in rule.effects for stat in effect.set}
    if modes_of(referee, model)[0].allowance is None and not by_rules & {"move", "advance"}:
        yield "its move"
    enemy, guns = next(iter(scene.enemies_of(model)), None), ruleset.attacks.guns(referee, model)
    pairs = [(model, enemy, gun) for gun in guns] if enemy else []
    pairs += [(each, model, gun) for each in scene.enemies_of(model) for gun in ruleset.attacks.guns(referee, each)][:1]
    for attacker, target, gun in pairs:
        for lack in ruleset.attacks.attack(referee, attacker, target, gun, ruleset.attacks.modes[0]).lacks:
            if lack.model == model.id and (lack.weapon or lack.stat not in by_rules):
                yield f"the {lack.weapon}'s {lack.stat}" if lack.weapon else lack.stat
