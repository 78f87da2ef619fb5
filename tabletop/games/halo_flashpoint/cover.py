"""Cover, which in this game is whatever denies a clear shot."""

from ...geometry import AT_LIMIT, TOUCHING
from ...geometry.convex_hull import pieces_in_hull
from ...geometry.volume import inset
from ...rules.sight import AnySighting, Findings, Sighting
from ...rules.wording import listed
from . import constants


def hiders_of(sighting: AnySighting) -> tuple[str, ...]:
    """The ids of all that hides any part of the target. What only touches it, such as its floor, hides nothing."""
    counted = sighting.counted.copy()
    counted[: sighting.layout.first_model] |= sighting.layout.having("hiding")
    target = inset(sighting.looks_at, TOUCHING + AT_LIMIT)
    return sighting.layout.named(pieces_in_hull(sighting.layout.obstacles, counted, sighting.looks_from, target))


def judge_cover(sighting: Sighting, findings: Findings) -> None:
    if hiders := hiders_of(sighting):
        sentence = f"Part of {sighting.target.id} is hidden by {listed(hiders)}: no clear shot."
        findings.add_reason(sentence, constants.SHOOT)
        findings.in_cover, findings.covered_by = True, hiders
