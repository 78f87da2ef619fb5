"""Range, base contact, and the abilities that keep a model in plain sight from being a target."""

from collections.abc import Iterator
from itertools import compress

from ...geometry.bases import volume_gap
from ...geometry.sight.shortest_line import shortest_clear_length
from ...rules.base_contact import are_in_contact
from ...rules.profiles import is_melee
from ...rules.reliance import relies_on_clear_line
from ...rules.sight import AnySighting, Findings, Reason, Sighting
from ...rules.sight.weapon_rules import is_within
from ...rules.wording import listed
from ...scene import Model, Weapon
from . import constants
from .keywords import DISINTEGRATED, is_lying
from .named_rules import rules_on


def measure_clear_line(sighting: AnySighting, findings: Findings) -> None:
    """Adds the first edition's range, `clear_distance`: the inches along the shortest unobstructed line."""
    findings.extras["clear_distance"] = None
    if sighting.line:
        relies_on_clear_line()
        ends = sighting.looks_from, sighting.looks_at
        gap = sighting.layout.sight.distance(sighting.viewer, sighting.target)
        length = shortest_clear_length(sighting.layout.obstacles, sighting.counted, *ends, sighting.line, gap)
        findings.extras["clear_distance"] = round(length, 6)
        if length > gap:
            sentence = f'The range is {length:.2f}" along the shortest unobstructed line, not the direct {gap:.2f}".'
            findings.add_reason(sentence, constants.MEASURING)


def range_found(sighting: Sighting, findings: Findings) -> float:
    """The range in inches: along the clear line if that was measured, or else direct."""
    return findings.extras.get("clear_distance") or volume_gap(sighting.looks_from, sighting.looks_at)


def bars_to_attack(attacker: Model, target: Model, weapon: Weapon | None) -> Iterator[Reason]:
    """What forbids the attack, whatever the attacker can see."""
    if is_lying(attacker):
        yield Reason(f"{attacker.id} is lying down, and can only stand up.", constants.STAND_UP)
    if DISINTEGRATED in target.status:
        yield Reason(f"{target.id} is disintegrated, and cannot be attacked.", "Abilities: Energy being")
    if weapon and is_melee(weapon) and not are_in_contact(attacker, target):
        yield Reason(f"The {weapon.name} needs base contact with {target.id}.", constants.BASE_CONTACT)


def judge_invisibility(sighting: Sighting, findings: Findings) -> None:
    target, limit = sighting.target, rules_on(sighting.layout, sighting.target).value("targeted-within")
    if limit and not is_within(range_found(sighting, findings), limit):
        sentence = f'{target.id} is invisible: from over {limit:g}" it is a target only while it is active.'
        findings.forbid_attack(Reason(sentence, constants.INVISIBILITY))


def judge_bodyguards(sighting: Sighting, findings: Findings) -> None:
    """Forbids a shot at a model that a seen bodyguard touches. Guards shield no guard, or a pair would be safe."""
    scene, viewer, target = sighting.scene, sighting.viewer, sighting.target

    def is_guard(model: Model) -> bool:
        return rules_on(sighting.layout, model).has("shields-neighbours")

    beside = (each for each in scene.friends_of(target) if are_in_contact(each, target))
    guards = [each for each in beside if scene.are_enemies(viewer, each) and is_guard(each) and not is_guard(target)]
    if guards and (seen := [guard.id for guard in compress(guards, sighting.layout.sees([viewer], guards))]):
        sentence = f"{viewer.id} sees the bodyguard {listed(seen)}, who touches {target.id}: only melee can target it."
        findings.forbid_attack(Reason(sentence, constants.BODYGUARD))
