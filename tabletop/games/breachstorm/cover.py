"""Cover and obscurement."""

import numpy as np
import shapely

from ...geometry import AT_LIMIT, TOUCHING, Flags, Floats
from ...geometry.bases import wholly_inside
from ...geometry.convex_hull import pieces_in_hull
from ...geometry.volume import Volume, inset
from ...rules.base_contact import OVERLAPS, TOUCHES, bases_in
from ...rules.sight import Findings, Layout, Reason, Sighting
from ...rules.sight.columns import outline_of
from ...rules.wording import listed
from ...scene import Model
from . import constants
from .blocking import obscuring


def templates_touched(layout: Layout, volumes: Floats) -> Flags:
    """For each base, the obstructing and low templates that it touches."""
    return bases_in(layout, layout.scene.terrain.bodies, volumes, TOUCHES)


def _woods_overlapped(layout: Layout, volumes: Floats) -> Flags:
    return bases_in(layout, obscuring(layout), volumes, OVERLAPS)


def judge_cover(sighting: Sighting, findings: Findings) -> None:
    """Adds the target's cover or obscurement against a ranged attack."""
    layout, target = sighting.layout, sighting.target
    touched = layout.about_all(templates_touched)
    leant_on = touched[layout.row(sighting.viewer)] & ~touched[layout.row(target)]
    judge_templates(layout, sighting.looks_from, target, layout.scene.terrain.bodies & ~leant_on, findings)
    if not findings.in_cover:
        _judge_woods(layout, target, findings)


def judge_templates(layout: Layout, origin: Volume, target: Model, counted: Flags, findings: Findings) -> None:
    """Adds the cover or obscurement that comes of the counted templates which a line from the origin crosses."""
    graze = TOUCHING + AT_LIMIT
    crossed = pieces_in_hull(layout.obstacles, counted, inset(origin, graze), inset(layout.volume_of(target), graze))
    if cover := layout.named(crossed[layout.about_all(templates_touched)[layout.row(target), crossed]]):
        sentence = f"{target.id} touches {listed(cover)}, which a line between the bases crosses: it is in cover."
        findings.add_cover("cover", cover, Reason(sentence, constants.COVER))
    elif between := layout.named(crossed):
        crosses = f"A line between the bases crosses {listed(between)}"
        sentence = f"{crosses}: {target.id} is obscured, so the attack loses a die."
        findings.add_cover("obscured", between, Reason(sentence, constants.COVER))


def _judge_woods(layout: Layout, target: Model, findings: Findings) -> None:
    """Obscures a target that is completely within obscuring terrain. Templates that adjoin count as one."""
    woods = layout.scene.terrain.where(layout.about_all(_woods_overlapped)[layout.row(target)])
    if not woods:
        return
    ids = tuple(wood.id for wood in woods)
    if wholly_inside(shapely.union_all([*map(outline_of, woods)]), np.array([target.volume]))[0]:
        sentence = f"{target.id} is completely within {listed(ids)}: obscured, so the attack loses a die."
        findings.add_cover("obscured", ids, Reason(sentence, constants.COVER))
    else:
        sentence = f"{target.id} is only partly in {listed(ids)}, which by our reading does not obscure it."
        findings.add_reason(sentence, constants.COVER)
