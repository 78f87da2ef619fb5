"""Checks a table as a starting position, and finds where the next piece of terrain may go."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely

from ...geometry import TOUCHING
from ...geometry.footprint import flat_gap
from ...geometry.growing import swept
from ...scene import Piece, Scene, Terrain
from ..base_contact import bodies_under
from ..referee import Referee
from ..sight import Layout
from ..spots import are_on_board, pieces_in_the_way, size_of, would_overlap
from ..wording import listed
from .report import SetupIssue, SetupReport
from .zones import area_covered_by, zones_of


def check(referee: Referee) -> SetupReport:
    """The faults of the table as a starting position, and the book's advice on it."""
    return referee.once(_check)


def _check(referee: Referee) -> SetupReport:
    layout, setup = referee.layout, referee.ruleset.setup
    if layout.scene.is_in_mid_game:
        return SetupReport((*_misplaced(layout), *_overlapping_bases(layout)), ())
    usual = *_misplaced(layout), *_overlapping_bases(layout), *_outside_zones(referee), *_off_board(layout.scene)
    return SetupReport((*usual, *setup.faults(layout)), tuple(setup.advice(layout)))


def room_for_piece(referee: Referee, piece: Piece | None = None) -> shapely.Geometry | None:
    """Where the next piece may lie; given that piece, where its `at` may be. None if the game sets no limits."""
    scene = referee.scene
    if piece is None:
        return referee.ruleset.setup.terrain_room(scene)
    if piece in scene.terrain.pieces:
        scene = replace(scene, terrain=Terrain(tuple(each for each in scene.terrain if each.id != piece.id)))
    room = referee.ruleset.setup.terrain_room(scene)
    if room is None or room.is_empty:
        return room
    corners = piece.at[:2] - shapely.get_coordinates(piece.footprint.convex_hull)
    inside = shapely.transform(room, lambda points: points + corners[0])
    return inside.difference(swept(room.boundary, corners))


def _misplaced(layout: Layout) -> Iterator[SetupIssue]:
    for row, model in enumerate(layout.scene.models):
        size, spot = size_of(model), np.array([model.at])
        if pieces := layout.named(pieces_in_the_way(layout, size, spot)[0].nonzero()[0]):
            yield SetupIssue("overlap", (model.id, *pieces), f"{model.id} overlaps {listed(pieces)}.")
        if not are_on_board(layout.scene.board, size, spot)[0]:
            yield SetupIssue("off-board", (model.id,), f"{model.id} is not wholly on the board.")
        is_aloft = abs(model.at[2]) > TOUCHING and not layout.is_flat
        if is_aloft and not layout.about_all(bodies_under)[row].any():
            message = f'{model.id} is at z = {model.at[2]:g}", with nothing under its base.'
            yield SetupIssue("no-floor", (model.id,), message)


def _overlapping_bases(layout: Layout) -> Iterator[SetupIssue]:
    models = layout.scene.models
    surrounds = shapely.STRtree([shapely.Point(each.at[:2]).buffer(max(each.base), quad_segs=1) for each in models])
    near = sorted(surrounds.query(surrounds.geometries).T.tolist()) if models else []
    for one, other in ((models[first], models[second]) for first, second in near if first < second):
        if not flat_gap(one.volume, other.volume) and would_overlap(layout, other, size_of(one), np.array([one.at]))[0]:
            yield SetupIssue("overlap", (one.id, other.id), f"The bases of {one.id} and {other.id} overlap.")


def _outside_zones(referee: Referee) -> Iterator[SetupIssue]:
    scene, setup = referee.scene, referee.ruleset.setup
    for team in scene.teams:
        zones = [zone for zone in zones_of(referee, team) if setup.has_usual_zones or zone in scene.zones]
        models = [
            model for model in scene.models if model.team == team and setup.must_deploy_in_zone(referee.layout, model)
        ]
        if not zones or not models:
            continue
        drawn = tuple(zone.id for zone in zones if zone in scene.zones)
        inside = setup.are_in_zone(area_covered_by(zones), np.array([model.volume for model in models]))
        for model in (model for model, is_inside in zip(models, inside, strict=True) if not is_inside):
            message = f"{model.id} is not completely within {listed(drawn) or f'the usual deployment zone of {team}'}."
            yield SetupIssue("outside-zone", (model.id, *drawn), message)


def _off_board(scene: Scene) -> Iterator[SetupIssue]:
    shapes = {piece.id: piece.footprint for piece in scene.terrain}
    shapes |= {each.id: shapely.Point(scene.place_of(each)[:2]) for each in scene.markers if not each.carried_by}
    for id, shape in shapes.items():
        if not scene.board.outline.intersects(shape):
            yield SetupIssue("off-board", (id,), f"{id} is off the board.")
