"""The dice that a shot gains and loses from where the models stand, and what allows or forbids it."""

from ...rules.profiles import stat_of
from ...rules.sight import Findings, Layout, Reason, Sighting
from ...rules.wording import listed
from ...scene import Model, cube_name
from . import constants
from .cubes import cube_of, cubemates_of, enemies_in_cube
from .gear import full_shields, shields_left
from .named_rules import NAMED


def judge_bonuses(sighting: Sighting, findings: Findings) -> None:
    """Adds the effects that give either side dice, once cover has been judged."""
    viewer, target, bonuses = sighting.viewer, sighting.target, {}
    if sighting.line and not findings.in_cover:
        bonuses["clear-shot"] = f"Nothing hides any part of {target.id}: a clear shot, +2 dice."
    if cube_of(sighting.layout, viewer)[2] > cube_of(sighting.layout, target)[2]:
        bonuses["high-ground"] = f"{viewer.id} is on a higher level than {target.id}: high ground, +1 die."
    if constants.CROUCHED in viewer.status:
        bonuses["attacker-crouched"] = f"{viewer.id} is crouched: +1 die to shoot."
    if bonuses and _is_camouflaged(sighting.layout, target):
        sentence = f"{target.id} has active camouflage and full shields, which cancels {listed([*bonuses])}."
        findings.add_reason(sentence, constants.CAMOUFLAGE_ABILITY)
        bonuses.clear()
    if constants.CROUCHED in target.status:
        bonuses["target-crouched"] = f"{target.id} is crouched: +1 die to survive."
    for effect, sentence in bonuses.items():
        findings.add_effect(effect, Reason(sentence, constants.SHOOT))


def _is_camouflaged(layout: Layout, model: Model) -> bool:
    if not NAMED.has(layout, model, "blends-in"):
        return False
    has_lost_one = constants.DEPLETED in model.status or shields_left(layout, model) < full_shields(layout, model)
    return stat_of(layout.scene, model, "shields") != 0 and not has_lost_one


def judge_shared_cube(sighting: Sighting, findings: Findings) -> None:
    layout, viewer, target = sighting.layout, sighting.viewer, sighting.target
    cubemates, cube = cubemates_of(layout, target), cube_of(layout, target)
    others = [each for each in cubemates if each.id != viewer.id]
    if friends := [each.id for each in others if not layout.scene.are_enemies(viewer, each)]:
        sentence = f"{target.id} shares its cube with {listed(friends)}: friendly fire, -2 dice."
        findings.add_effect("friendly-fire", Reason(sentence, constants.SHOOT))
    if any(each.id == viewer.id for each in cubemates):
        sentence = f"{viewer.id} and {target.id} share {cube_name(cube)}."
        findings.add_effect("same-cube", Reason(sentence, constants.SHOOT))
    elif cube == cube_of(layout, viewer):
        findings.add_reason(f"A gapless wall parts the two in {cube_name(cube)}.", constants.PARTIAL_CUBES)


def why_cannot_shoot(layout: Layout, model: Model) -> Reason | None:
    """Why the model cannot shoot at all, if it cannot."""
    enemies = [each.id for each in enemies_in_cube(layout, model)]
    sentence = f"{model.id} cannot shoot, with {listed(enemies)} in its cube."
    return Reason(sentence, constants.ACTIONS) if enemies else None


def judge_threat_sensor(sighting: Sighting, findings: Findings) -> None:
    scene, viewer = sighting.scene, sighting.viewer
    sensing = (each for each in scene.models if constants.SENSING in each.status)
    holders = [each.id for each in sensing if not scene.are_enemies(viewer, each)]
    if holders and scene.are_enemies(viewer, sighting.target):
        sentence = f"The threat sensor of {holders[0]} lets {viewer.id} shoot {sighting.target.id} without sight."
        findings.add_reason(sentence, constants.THREAT_SENSOR)
        findings.targetable = True
        judge_bonuses(sighting, findings)
        judge_shared_cube(sighting, findings)
