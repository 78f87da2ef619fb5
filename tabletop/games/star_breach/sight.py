"""What blocks sight, and all that a ruling says."""

from typing import final

import numpy as np

from ...rules.places import Place
from ...rules.sight import Blocking, Findings, Layout, ModelBatch, Reason, Sighting
from ...rules.sight.sight_rules import SightRules
from ...rules.wording import listed, verdict_sentence
from . import constants
from .cover import areas_around, cover_of, judge_partial_cover
from .high_ground import judge_high_ground
from .named_rules import NAMED
from .survey import survey_of
from .templates import TEMPLATES
from .weapons import WEAPONS


@final
class StarBreachSight(SightRules):
    schema = constants.SCHEMA
    templates = TEMPLATES
    weapons = WEAPONS
    cover = staticmethod(cover_of)
    survey = staticmethod(survey_of)
    sight_section = constants.SETTING_UP

    def blocking(self, layout: Layout, viewers: ModelBatch, targets: ModelBatch) -> Blocking:
        pieces = layout.scene.terrain.bodies
        if layout.once(_has_smoke):
            stood_in = layout.about(viewers, areas_around) | layout.about(targets, areas_around)
            pieces = pieces | (layout.areas_having(*constants.SMOKY) & ~stood_in)
        return Blocking(layout.counting(pieces, bool(layout.scene.setting(constants.MODELS_BLOCK)), viewers, targets))

    def blocking_towards(self, layout: Layout, viewer: ModelBatch, place: Place) -> Blocking:
        stood_in = layout.about(viewer, areas_around) | areas_around(layout, np.array([place.speck]))
        pieces = layout.scene.terrain.bodies | (layout.areas_having(*constants.SMOKY) & ~stood_in)
        return Blocking(layout.counting(pieces, bool(layout.scene.setting(constants.MODELS_BLOCK)), viewer))

    def judge(self, sighting: Sighting) -> Findings:
        findings = Findings()
        if sighting.line is None:
            _explain_full_cover(sighting, findings)
        else:
            findings.add_reason(verdict_sentence(sighting), constants.SETTING_UP)
            terrain_and_models = sighting.counting(sighting.counted[: sighting.layout.first_model], models=True)
            findings.view = sighting.best_view(terrain_and_models, of=sighting.looks_at)
            judge_partial_cover(sighting, terrain_and_models, findings)
            judge_high_ground(sighting, findings)
            _note_smoke_around_viewer(sighting, findings)
            _judge_hiding(sighting, findings)
        if _models_decide(sighting, findings):
            findings.decided_by(constants.MODELS_BLOCK, sighting.scene, constants.FULL_COVER)
        return findings


def _has_smoke(layout: Layout) -> bool:
    return bool(layout.areas_having(*constants.SMOKY).any())


def _explain_full_cover(sighting: Sighting, findings: Findings) -> None:
    findings.add_reason(f"{verdict_sentence(sighting)} That is full cover.", constants.FULL_COVER)
    smoke = [piece.id for piece in sighting.scene.terrain if piece.id in sighting.blocked_by and not piece.is_body]
    if smoke:
        findings.add_reason(f"Neither model stands in {listed(smoke)}, so it blocks like a wall.", constants.SMOKE)


def _judge_hiding(sighting: Sighting, findings: Findings) -> None:
    on = NAMED.on(sighting.layout, sighting.target)
    for rule, *_ in (*on.sources("grant", "hidden"), *on.sources("grant", "never-targeted"))[:1]:
        sentence = f"{sighting.target.id} is seen, but cannot be picked as a target: {rule.name}."
        findings.forbid_attack(Reason(sentence, rule.section))


def _note_smoke_around_viewer(sighting: Sighting, findings: Findings) -> None:
    terrain, layout = sighting.scene.terrain, sighting.layout
    if not layout.once(_has_smoke):
        return
    around = layout.about_all(areas_around)[layout.row(sighting.viewer)] & terrain.having(*constants.SMOKY)
    if smoke := [piece.id for piece in terrain.where(around)]:
        sentence = f"{sighting.viewer.id} stands in {listed(smoke)}, and by our reading sees out."
        findings.add_reason(sentence, constants.SMOKE)


def _models_decide(sighting: Sighting, findings: Findings) -> bool:
    """Whether the other setting of `MODELS_BLOCK` would flip the verdict."""
    scene, first_model = sighting.scene, len(sighting.scene.terrain)
    models_block = bool(scene.setting(constants.MODELS_BLOCK))
    could_flip = not sighting.line if models_block else findings.view is not None and findings.view.seen < 1
    return could_flip and sighting.would_flip(sighting.counting(sighting.counted[:first_model], not models_block))
