"""Partial cover."""

from ...geometry.arrays import Flags
from ...geometry.volume import Volume
from ...scene.model import Model
from ..footing import pieces_around
from ..ruleset import Findings, Sighting
from ..ruling import Reason
from ..wording import listed
from . import book


def judge_partial_cover(sighting: Sighting, solid: Flags, findings: Findings) -> None:
    """`solid` flags the terrain and bodies that can hide part of the target."""
    scene, target = sighting.scene, sighting.target
    areas = scene.terrain.areas_having("hiding", "smoke", "shroud", "cover")
    around = tuple(piece.id for piece in scene.terrain.where(pieces_around(scene.terrain, areas, target)))
    if around:
        _give_cover(target, around, f"stands in {listed(around)}", findings)
        return
    woods = sighting.counting(scene.terrain.areas_having("hiding"), models=False)
    view = sighting.best_view(solid | woods, of=_body_above_feet(target))
    hidden = {"best-point": 1 - view.seen, "head": 1 - view.seen_from_first}
    share = hidden[str(scene.setting(book.COVER_FROM))]
    if share > book.COVER_SHARE:
        hiders = sighting.layout.named(view.hiders if share == hidden["best-point"] else view.hiders_from_first)
        _give_cover(target, hiders, f"has {share:.0%} of its body hidden by {listed(hiders)}", findings)
    if hidden["best-point"] <= book.COVER_SHARE < hidden["head"] and "mech" not in target.keywords:
        findings.decided_by(book.COVER_FROM, scene, book.PARTIAL_COVER)


def _body_above_feet(model: Model) -> Volume:
    return model.body_volume._replace(bottom=model.at[2] + book.FEET * model.height)


def _give_cover(target: Model, sources: tuple[str, ...], how: str, findings: Findings) -> None:
    if "mech" in target.keywords:
        findings.reasons.append(Reason(f"{target.id} {how}, but a mech never gets partial cover.", book.MECHS))
    else:
        findings.add_effect(
            "partial-cover", Reason(f"{target.id} {how}: partial cover, +1 to dodge.", book.PARTIAL_COVER)
        )
        findings.in_cover, findings.covered_by = True, sources
