"""Partial cover: from the areas that a model stands in, and from what hides its body."""

from ...geometry import Flags, Floats, Volume
from ...geometry.contact import overlaps
from ...rules.sight import Findings, Layout, Reason, Sighting
from ...rules.wording import listed
from ...scene import Model
from . import constants


def areas_around(layout: Layout, volumes: Floats) -> Flags:
    """For each volume, the areas that it stands in, of those that give cover. Touching one is not standing in it."""
    return overlaps(layout.obstacles, layout.areas_having("hiding", "cover", *constants.SMOKY), volumes)


def judge_partial_cover(sighting: Sighting, solid: Flags, findings: Findings) -> None:
    """Adds the target's partial cover. `solid` flags the terrain and bodies that can hide part of it."""
    scene, layout, target = sighting.scene, sighting.layout, sighting.target
    around = layout.named(layout.about_all(areas_around)[layout.row(target)].nonzero()[0])
    if around:
        give_cover(target, around, f"stands in {listed(around)}", findings)
        return
    with_woods = solid.copy()
    with_woods[: layout.first_model] |= layout.having("hiding")
    view = sighting.best_view(with_woods, of=_body_above_feet(target))
    hidden = {"best-point": 1 - view.seen, "head": 1 - view.seen_from_first}
    share = hidden[str(scene.setting(constants.COVER_FROM))]
    if share > constants.COVER_SHARE:
        hiders = sighting.layout.named(view.hiders if share == hidden["best-point"] else view.hiders_from_first)
        give_cover(target, hiders, f"has {share:.0%} of its body hidden by {listed(hiders)}", findings)
    if hidden["best-point"] <= constants.COVER_SHARE < hidden["head"] and "mech" not in target.keywords:
        findings.decided_by(constants.COVER_FROM, scene, constants.PARTIAL_COVER)


def _body_above_feet(model: Model) -> Volume:
    return model.body_volume._replace(bottom=model.at[2] + constants.FEET * model.height)


def give_cover(target: Model, sources: tuple[str, ...], how: str, findings: Findings) -> None:
    if "mech" in target.keywords:
        findings.add_reason(f"{target.id} {how}, but a mech never gets partial cover.", constants.MECHS)
    else:
        reason = Reason(f"{target.id} {how}: partial cover, +1 to dodge.", constants.PARTIAL_COVER)
        findings.add_cover("partial-cover", sources, reason)
