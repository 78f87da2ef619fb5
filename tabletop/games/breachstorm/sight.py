"""Sight between bases, and what a ranged attack suffers."""

from functools import partial
from typing import final

import numpy as np

from ...geometry import Ints
from ...geometry.footprint import flat_gap
from ...geometry.obstacles import Placed
from ...geometry.sight.exposure import View
from ...geometry.tolerances import SHELL
from ...geometry.volume import Volume, between_heights, centre_of, inset
from ...rules.base_contact import TOUCHES, bases_in
from ...rules.places import Place
from ...rules.sight import AnySighting, Blocking, Findings, Layout, ModelBatch, PlaceSighting, Reason, Ruling, Sighting
from ...rules.sight.columns import at_any_height, column_of
from ...rules.sight.sight_rules import UNIQUE, SightRules
from ...rules.wording import listed, verdict_sentence
from ...scene import Board, Model, Piece
from . import constants
from .blocking import between_units, flat, obscuring, towards_marker
from .cover import cover_of, have_full_cover, judge_cover
from .engagement import judge_engagement, may_be_engaged, possible_engagers, why_cannot_shoot
from .survey import survey_of
from .templates import TEMPLATES
from .weapons import WEAPONS


@final
class BreachstormSight(SightRules):
    schema = constants.SCHEMA
    templates = TEMPLATES
    weapons = WEAPONS
    bystanders = staticmethod(possible_engagers)
    cover = staticmethod(cover_of)
    survey = staticmethod(survey_of)
    statuses = ()
    sight_section = constants.SIGHT

    def as_target(self, model: Model) -> Volume:
        return flat(model.volume)

    def model_obstacle(self, model: Model) -> Volume:
        return at_any_height(model.volume)

    def piece_obstacle(self, piece: Piece, board: Board) -> Placed:
        return column_of(piece)

    def gap(self, one: Volume, other: Volume) -> float:
        return flat_gap(one, other)

    def blocking(self, layout: Layout, viewers: ModelBatch, targets: ModelBatch) -> Blocking:
        return Blocking(between_units(layout, viewers, targets, layout.scene.setting(constants.OBSCURING_NEEDS)))

    def blocking_towards(self, layout: Layout, viewer: ModelBatch, place: Place) -> Blocking:
        marker = place.volume if place.name else place.speck
        return Blocking(towards_marker(layout, viewer, marker, layout.scene.setting(constants.OBSCURING_NEEDS)))

    def judge(self, sighting: Sighting) -> Findings:
        findings, layout = _verdict(sighting, "An enemy blocks sight of units no bigger than itself"), sighting.layout
        if sighting.line:
            findings.view = _flat_view(sighting)
            judge_cover(sighting, findings)
            judge_engagement(sighting, findings)
        is_by_woods = layout.once(_touching_woods).intersection((sighting.viewer.id, sighting.target.id))
        counted_if = partial(between_units, layout, sighting.ends[0], sighting.ends[1])
        if is_by_woods and sighting.turns_on(constants.OBSCURING_NEEDS, counted_if):
            findings.decided_by(constants.OBSCURING_NEEDS, layout.scene, constants.SIGHT)
        return findings

    def circumstances(self, layout: Layout, viewers: ModelBatch, targets: ModelBatch) -> Ints:
        is_close = may_be_engaged(layout, viewers) | may_be_engaged(layout, targets)
        return np.where(is_close, UNIQUE, have_full_cover(layout, viewers, targets))

    def judge_place(self, sighting: PlaceSighting) -> Findings:
        findings, layout = _verdict(sighting, "Every enemy blocks sight of a point"), sighting.layout
        counted_if = partial(towards_marker, layout, sighting.ends[0], sighting.target.speck)
        if sighting.turns_on(constants.OBSCURING_NEEDS, counted_if):
            findings.decided_by(constants.OBSCURING_NEEDS, layout.scene, constants.SIGHT)
        if sighting.line and (why_not := why_cannot_shoot(layout, sighting.viewer)):
            findings.forbid_attack(why_not)
        return findings

    def cover_text(self, ruling: Ruling) -> str:
        return "In cover" if "cover" in ruling.effects else "Obscured"


def _verdict(sighting: AnySighting, why_units_block: str) -> Findings:
    findings = Findings([Reason(verdict_sentence(sighting), constants.SIGHT)])
    if units := [id for id in sighting.blocked_by if id in sighting.scene.model_index]:
        findings.add_reason(f"{why_units_block}: here {listed(units)}.", constants.SIGHT)
    return findings


def _flat_view(sighting: Sighting) -> View:
    """The best view of the target from its own level, so that heights change nothing."""
    level = centre_of(sighting.looks_at)[2]
    view = sighting.best_view(sighting.counted, sighting.looks_at, between_heights(sighting.looks_from, level, level))
    return view._replace(eye=(*view.eye[:2], inset(sighting.viewer.volume, SHELL).top))


def _touching_woods(layout: Layout) -> set[str]:
    """The ids of the units that touch obscuring terrain, for whom alone its house rule can matter."""
    touching = bases_in(layout, obscuring(layout), layout.true_volumes, TOUCHES)
    return {layout.scene.models[row].id for row in touching.nonzero()[0]}
