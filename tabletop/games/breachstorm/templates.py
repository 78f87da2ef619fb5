"""Area attacks, which are judged from their marker."""

import numpy as np
import shapely

from ...geometry import AT_LIMIT, Volume
from ...geometry.bases import furthest_gap
from ...geometry.flat_regions import sealed, shape_of
from ...geometry.flat_sight import region_seen
from ...geometry.footprint import flat_gap
from ...geometry.sight.proof import prove
from ...geometry.sight.search import VISIBLE
from ...rules.places import Place
from ...rules.sight import Findings, ModelBatch, sighting_of
from ...rules.survey import Region
from ...rules.templates.template import Placement, Shot, Template
from ...scene import Model
from . import constants
from .blocking import big_enough, flat, obstructing
from .cover import judge_templates
from .engagement import why_cannot_shoot
from .seen_regions import base_of, obstacles_flagged, points_within


def _direct(shot: Shot, placement: Placement) -> None:
    marker = Place(shot.place.at, _marker(shot), name="the marker")
    placement.require_sight(sighting_of(shot.layout, shot.shooter, marker), constants.ATTACKS)
    _explode(shot, placement)


def _indirect(shot: Shot, placement: Placement) -> None:
    placement.require(True, "An indirect weapon needs no sight of its marker.", constants.INDIRECT)
    _explode(shot, placement)


def _marker(shot: Shot) -> Volume:
    x, y, z = shot.place.at
    return flat(Volume(x, y, z, z, constants.MARKER_RADIUS, constants.MARKER_RADIUS))


def _explode(shot: Shot, placement: Placement) -> None:
    marker, board = _marker(shot), shot.scene.board
    # The marker must be completely within range, so the range is to its far edge.
    placement.require_range(furthest_gap(shot.shooter.volume, marker), shot.range, constants.ATTACKS)
    if min(marker.x, marker.y, board.width - marker.x, board.depth - marker.y) < constants.MARKER_RADIUS - AT_LIMIT:
        placement.require(False, "The marker is not completely on the board.", constants.BOARD)
    if why_not := why_cannot_shoot(shot.layout, shot.shooter):
        placement.refuse(why_not)
    disc, walls = base_of(marker), obstacles_flagged(shot.layout, obstructing(shot.scene.terrain))
    placement.outlines += [
        Region("Blast", "danger", shape_of(sealed(region_seen(disc, walls)) ^ points_within(marker, shot.size))),
        Region("Marker", "support", shapely.Polygon(disc), marker.bottom),
    ]
    for model in shot.scene.models:
        if flat_gap(marker, model.volume) <= shot.size + AT_LIMIT and _marker_sees(shot, marker, model):
            _catch(shot, placement, marker, model)


def _marker_sees(shot: Shot, marker: Volume, model: Model) -> bool:
    """Whether the marker sees the model, as a unit of the attacker's would, but through obscuring terrain."""
    layout = shot.layout
    units = layout.enemies[layout.row(shot.shooter)] & layout.once(big_enough)[layout.row(model)]
    counted = layout.counting(obstructing(layout.scene.terrain), units, ModelBatch.of(shot.scene, [model]))
    proofs = prove(layout.obstacles, np.array([marker]), np.array([layout.volume_of(model)]), counted)
    return bool(proofs.verdicts[0] == VISIBLE)


def _catch(shot: Shot, placement: Placement, marker: Volume, model: Model) -> None:
    findings, sentence = Findings(), f'{model.id} is within {shot.size:g}" of the marker, which sees it.'
    if shot.scene.are_enemies(shot.shooter, model):
        judge_templates(shot.layout, marker, model, shot.scene.terrain.bodies, findings)
    else:
        sentence += " A friend takes a glancing hit, unrolled."
    placement.catch(model, sentence, constants.ATTACKS, findings)


TEMPLATES = (
    Template("area-attack", "Area attack", "point", _direct, size=constants.USUAL_BLAST),
    Template("indirect-area-attack", "Indirect area attack", "point", _indirect, size=constants.USUAL_BLAST),
)
