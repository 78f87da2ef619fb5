"""High ground, and the storeys that just miss it."""

from ...geometry import AT_LIMIT
from ...rules.sight import Findings, Reason, Sighting
from ...scene import Scene
from . import constants


def is_high_ground(scene: Scene, above: float) -> bool:
    """Whether standing that many inches above another model gives the high ground."""
    short_by = constants.HIGH_GROUND_INCHES - above
    return short_by <= AT_LIMIT or (short_by < constants.NEAR_MISS and bool(scene.setting(constants.SHORT_STOREYS)))


def judge_high_ground(sighting: Sighting, findings: Findings) -> None:
    viewer, target, scene = sighting.viewer, sighting.target, sighting.scene
    above = viewer.at[2] - target.at[2]
    short_by = constants.HIGH_GROUND_INCHES - above
    is_near_miss = AT_LIMIT < short_by < constants.NEAR_MISS
    if is_high_ground(scene, above):
        sentence = f'{viewer.id} has the high ground, {above:.2f}" above {target.id}: +2 to the attack.'
        findings.add_effect("high-ground", Reason(sentence, constants.HIGH_GROUND))
    elif is_near_miss:
        miss = f'{viewer.id} misses the high ground over {target.id} by only {short_by:.2g}".'
        findings.warnings.append(f"{miss} The house rule {constants.SHORT_STOREYS.name} would allow it.")
    if is_near_miss:
        findings.decided_by(constants.SHORT_STOREYS, scene, constants.HIGH_GROUND)
