"""Sight between 2" volumes, and all that a ruling says in each edition."""

from collections.abc import Sequence
from functools import partial
from typing import final

import numpy as np

from ...geometry import Flags
from ...geometry.bases import volume_gap
from ...geometry.volume import Volume, between_heights
from ...rules.base_contact import are_in_contact
from ...rules.places import Place
from ...rules.sight import AnySighting, Blocking, Findings, Layout, ModelBatch, PlaceSighting, Reason, Ruling, Sighting
from ...rules.sight.sight_rules import SightRules
from ...rules.survey import Survey
from ...rules.wording import verdict_sentence
from ...scene import Model, Piece, Scene, Setting, Terrain
from . import constants, survey, targeting, templates
from .blocking import hiding_areas, in_the_way, opaque_from, towering
from .cover import cover_of, judge_cover
from .flanking import judge_flanking, possible_flankers
from .high_ground import judge_high_ground
from .weapons import WEAPONS


class _XenotacticsSight(SightRules):
    sight_section = constants.SIGHT
    cover = staticmethod(cover_of)
    weapons = WEAPONS

    def models_block(self, scene: Scene) -> bool:
        return True

    def as_target(self, model: Model) -> Volume:
        return between_heights(model.volume, model.at[2], model.at[2] + constants.VOLUME_HEIGHT)

    def model_obstacle(self, model: Model) -> Volume:
        return self.as_target(model)

    def screens(self, terrain: Terrain) -> Sequence[Piece]:
        return terrain.where(towering(terrain))

    def gap(self, one: Volume, other: Volume) -> float:
        return volume_gap(one, other)

    def blocking(self, layout: Layout, viewers: ModelBatch, targets: ModelBatch) -> Blocking:
        return Blocking(self._counted(layout, viewers, targets, layout.scene.setting(constants.HIDING_NEEDS)))

    def blocking_towards(self, layout: Layout, viewer: ModelBatch, place: Place) -> Blocking:
        return Blocking(self._counted(layout, viewer, place, layout.scene.setting(constants.HIDING_NEEDS)))

    def _counted(self, layout: Layout, viewers: ModelBatch, targets: ModelBatch | Place, needs: Setting) -> Flags:
        opaque, models = layout.about(viewers, opaque_from, needs), self.models_block(layout.scene)
        if isinstance(targets, Place):
            return in_the_way(layout, opaque & opaque_from(layout, np.array([targets.speck]), needs), models, viewers)
        return in_the_way(layout, opaque & layout.about(targets, opaque_from, needs), models, viewers, targets)

    def judge_place(self, sighting: PlaceSighting) -> Findings:
        return self._verdict(sighting, sighting.target)

    def judge(self, sighting: Sighting) -> Findings:
        findings = self._verdict(sighting, sighting.ends[1])
        if sighting.line:
            findings.view = sighting.best_view(sighting.counted, of=sighting.looks_at)
            judge_cover(sighting.layout, sighting.looks_from, sighting.target, findings)
            judge_high_ground(sighting, findings)
            if are_in_contact(sighting.viewer, sighting.target):
                sentence = f"The bases of {sighting.viewer.id} and {sighting.target.id} touch."
                findings.add_effect("base-contact", Reason(sentence, constants.BASE_CONTACT))
            targeting.judge_invisibility(sighting, findings)
        return findings

    def _verdict(self, sighting: AnySighting, target: ModelBatch | Place) -> Findings:
        layout, scene, rule = sighting.layout, sighting.scene, constants.HIDING_NEEDS
        findings = Findings([Reason(verdict_sentence(sighting), constants.SIGHT)])
        for id in sighting.blocked_by:
            if why := layout.once(_why_hiding).get(id):
                findings.add_reason(why, constants.HIDING)
        counted_if = partial(self._counted, layout, sighting.ends[0], target)
        if layout.once(_has_woods) and sighting.turns_on(rule, counted_if):
            findings.decided_by(rule, scene, constants.HIDING)
        return findings


def _has_woods(layout: Layout) -> bool:
    return bool(hiding_areas(layout).any())


def _why_hiding(layout: Layout) -> dict[str, str]:
    terrain = layout.scene.terrain
    kinds = (
        (hiding_areas(layout), "can be seen into, but not through"),
        (towering(terrain), "hides at any height, unless one of the two is on it"),
    )
    return {piece.id: f"{piece.id} {why}." for pieces, why in kinds for piece in terrain.where(pieces)}


@final
class FirstEditionSight(_XenotacticsSight):
    schema = constants.FIRST
    templates = templates.FIRST_TEMPLATES
    statuses = "pinned", "active"

    def models_block(self, scene: Scene) -> bool:
        return bool(scene.setting(constants.MODELS_BLOCK))

    def _verdict(self, sighting: AnySighting, target: ModelBatch | Place) -> Findings:
        findings, layout = super()._verdict(sighting, target), sighting.layout
        targeting.measure_clear_line(sighting, findings)
        terrain, screens = sighting.counted[: layout.first_model], sighting.counted[layout.first_screen :]
        otherwise = layout.counting(terrain, not self.models_block(layout.scene), *sighting.ends, screens=screens)
        if sighting.would_flip(otherwise[0]):
            findings.decided_by(constants.MODELS_BLOCK, layout.scene, constants.SIGHT)
        return findings

    def range_text(self, ruling: Ruling) -> str:
        return f'{ruling.clear_distance or ruling.distance:.1f}"'

    def survey(self, layout: Layout, model: Model) -> Survey:
        could_react = survey.reaction_poll(layout, model, "Could react (three at most)", has_arcs=False)
        helpers = survey.helper_poll(layout, model, "standing up", constants.STAND_UP)
        return Survey(polls=(could_react, helpers, *survey.entry_polls(layout, model)))


@final
class SecondEditionSight(_XenotacticsSight):
    schema = constants.SECOND
    templates = templates.SECOND_TEMPLATES
    statuses = "stunned", "reacted", "active"
    bystanders = staticmethod(possible_flankers)

    def judge(self, sighting: Sighting) -> Findings:
        findings = super().judge(sighting)
        if sighting.line:
            judge_flanking(sighting.layout, sighting.target, findings)
            targeting.judge_bodyguards(sighting, findings)
        return findings

    def survey(self, layout: Layout, model: Model) -> Survey:
        could_react = survey.reaction_poll(layout, model, "Could react", has_arcs=True)
        helpers = survey.helper_poll(layout, model, "a quality roll", constants.QUALITY)
        return Survey(polls=(could_react, helpers, *survey.entry_polls(layout, model)))
