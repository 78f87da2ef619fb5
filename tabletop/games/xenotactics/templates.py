"""Blasts, spray and exploding terrain."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
import shapely

from ...geometry import AT_LIMIT, TOUCHING
from ...geometry.convex_hull import pieces_in_hull
from ...geometry.footprint import exact_base, rim, within_reach
from ...geometry.volume import Volume, between_heights, inset
from ...rules.sight import Findings, Layout, sighting_of
from ...rules.sight.columns import outline_of
from ...rules.survey import Region
from ...rules.templates.template import Placement, Shot, Template
from ...scene import Model, Piece
from . import constants
from .cover import judge_cover
from .named_rules import rules_on
from .targeting import bars_to_attack, range_found
from .weapons import WEAPONS

# A point this near an explosive piece, seen from above, aims at it. Of several, the nearest in 3D is meant.
_NEAR_ENOUGH = 0.25


def _blast(shot: Shot, placement: Placement, is_cover_from_centre: bool) -> None:
    layout, target = shot.layout, _attack(shot, placement, constants.BLAST)
    placement.outlines.append(Region("Blast", "danger", within_reach(target.volume, shot.size), target.at[2]))
    origin = layout.volume_of(target if is_cover_from_centre else shot.shooter)
    base = between_heights(target.volume, target.at[2], target.at[2])
    for model in shot.scene.models:
        if layout.sight.gap(base, layout.volume_of(model)) <= shot.size + AT_LIMIT:
            how = "is the target" if model.id == target.id else f'is within {shot.size:g}" of {target.id}'
            _catch(shot, placement, origin, model, how, constants.BLAST)


def _spray(shot: Shot, placement: Placement) -> None:
    """Catches the target, and each model that the shooter sees and that a line between the two passes through."""
    layout, target = shot.layout, _attack(shot, placement, constants.SPRAY)
    ends, low = [layout.volume_of(each) for each in (shot.shooter, target)], min(shot.shooter.at[2], target.at[2])
    hull = shapely.MultiPoint(np.vstack([*map(rim, ends)])).convex_hull
    placement.outlines.append(Region("Spray", "danger", hull, low))
    others = layout.counting(False, True, *sighting_of(layout, shot.shooter, target).ends)[0]
    between = layout.named(pieces_in_hull(layout.obstacles, others, *(inset(each, TOUCHING) for each in ends)))
    for model in map(shot.scene.model, between):
        if layout.sees([shot.shooter], [model])[0]:
            _catch(shot, placement, ends[0], model, f"is between {shot.shooter.id} and {target.id}", constants.SPRAY)
    _catch(shot, placement, ends[0], target, "is the target", constants.SPRAY)


def _attack(shot: Shot, placement: Placement, section: str) -> Model:
    """Requires all that an ordinary shot at the target needs, and returns the target."""
    assert shot.target is not None
    sighting = sighting_of(shot.layout, shot.shooter, shot.target)
    findings = shot.judge(sighting)
    placement.require_sight(sighting, constants.SIGHT)
    placement.require_range(range_found(sighting, findings), shot.range, section)
    for reason in bars_to_attack(shot.shooter, shot.target, shot.weapon):
        placement.refuse(reason)
    for reason in findings.reasons:
        if reason.section in (constants.INVISIBILITY, constants.BODYGUARD):
            placement.refuse(reason)
    return shot.target


def _catch(shot: Shot, placement: Placement, origin: Volume, model: Model, how: str, section: str) -> None:
    cover = Findings()
    if not (shot.weapon and WEAPONS.ignored_by(rules_on(shot.layout, shot.shooter, "shooting", weapon=shot.weapon))):
        judge_cover(shot.layout, origin, model, cover)
    placement.catch(model, f"{model.id} {how}.", section, cover)


def _explosion(shot: Shot, placement: Placement) -> None:
    """Shows what an explosive piece would do, however it is set off."""
    terrain, spot = shot.scene.terrain, shapely.Point(shot.place.at[:2])
    pieces, reach = terrain.where(terrain.having("explosive")), constants.EXPLOSION_INCHES
    pieces.sort(key=lambda piece: gap_to(piece, shot.place.extent))
    piece = next((piece for piece in pieces if outline_of(piece).dwithin(spot, _NEAR_ENOUGH)), None)
    if piece is None:
        nearest = f"The nearest is {pieces[0].id}." if pieces else "This table has none."
        placement.require(False, f"There is no explosive terrain at {shot.place.id}. {nearest}", constants.EXPLOSIVE)
        return
    placement.require(True, f"{piece.id} explodes if it takes any damage.", constants.EXPLOSIVE)
    placement.outlines.append(Region("Explosion", "danger", outline_of(piece).buffer(reach, 32), piece.at[2]))
    for model in models_near(shot.layout, piece, reach):
        sentence = f'{model.id} is within {reach:g}" of {piece.id}, and takes one damage.'
        placement.catch(model, sentence, constants.EXPLOSIVE)


def models_near(layout: Layout, piece: Piece, inches: float) -> list[Model]:
    return [each for each in layout.scene.models if gap_to(piece, layout.volume_of(each)) <= inches + AT_LIMIT]


def gap_to(piece: Piece, volume: Volume) -> float:
    base, radius = exact_base(volume)
    across = max(outline_of(piece).distance(base) - radius, 0.0)
    return math.hypot(across, max(volume.bottom - piece.top, piece.at[2] - volume.top, 0.0))


_EXPLOSION = Template("explosion", "Exploding terrain", "point", _explosion)
_BLAST = Template("blast", "Blast", "model", partial(_blast, is_cover_from_centre=False), size=constants.USUAL_BLAST)
FIRST_TEMPLATES = _BLAST, Template("spray", "Spray", "model", _spray), _EXPLOSION
SECOND_TEMPLATES = replace(_BLAST, resolve=partial(_blast, is_cover_from_centre=True)), _EXPLOSION
