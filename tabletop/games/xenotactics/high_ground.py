"""High ground: from terrain that the players have marked as such, or from plain height."""

from ...geometry import AT_LIMIT, TOUCHING, Flags, Floats
from ...rules.base_contact import OVERLAPS, bases_in
from ...rules.sight import Findings, Layout, Reason, Sighting
from ...rules.wording import listed
from . import constants


def _marked_under(layout: Layout, volumes: Floats) -> Flags:
    return bases_in(layout, layout.having("high-ground", "hill"), volumes, OVERLAPS)


def judge_high_ground(sighting: Sighting, findings: Findings) -> None:
    viewer, target, setting = sighting.viewer, sighting.target, sighting.scene.setting(constants.HIGH_GROUND_FROM)
    above = viewer.at[2] - target.at[2]
    is_high_enough, marked = above >= constants.HIGH_GROUND_INCHES - AT_LIMIT, _higher_pieces(sighting, above)
    if marked and setting != "height":
        _give(f"{viewer.id} stands on {listed(marked)}, a level above {target.id}", findings)
    elif is_high_enough and setting != "terrain":
        _give(f'{viewer.id} stands {above:.2f}" above {target.id}', findings)
    if bool(marked) != is_high_enough:
        findings.decided_by(constants.HIGH_GROUND_FROM, sighting.scene, constants.HIGH_GROUND)


def _give(how: str, findings: Findings) -> None:
    findings.add_effect("high-ground", Reason(f"{how}: high ground, to re-roll an attack die.", constants.HIGH_GROUND))


def _higher_pieces(sighting: Sighting, above: float) -> tuple[str, ...]:
    """The pieces that put the viewer a level up. One is one level, however it slopes; flat areas are counted."""
    layout = sighting.layout
    under = layout.about_all(_marked_under)
    own, theirs = under[layout.row(sighting.viewer)], under[layout.row(sighting.target)]
    if above < -TOUCHING or not own.any():
        return ()
    areas, wholes = ~layout.scene.terrain.bodies, layout.scene.terrain.wholes
    if above > TOUCHING:
        return layout.named((own & ~theirs).nonzero()[0])
    is_higher = len(set(wholes[own & areas])) > len(set(wholes[theirs]))
    return layout.named((own & areas & ~theirs).nonzero()[0]) if is_higher else ()
