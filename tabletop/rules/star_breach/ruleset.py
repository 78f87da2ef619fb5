"""What blocks sight, and what a shooter gains from where it stands."""

from typing import final

import numpy as np

from ...geometry.tolerances import AT_LIMIT
from ...scene.board import Board
from ...scene.model import Model
from ..places import Place
from ..ruleset import Ruleset
from ..showing.insights import Insights
from ..sight.findings import Findings
from ..sight.layout import Blocking, Layout, Lineup
from ..sight.ruling import Reason
from ..sight.sighting import Sighting
from ..wording import listed, verdict_sentence
from . import book
from .areas import TEMPLATES
from .cover import areas_around, judge_partial_cover
from .spotting import assault_poll, range_insights


@final
class StarBreach(Ruleset):
    schema = book.SCHEMA
    templates = TEMPLATES
    sight_section = book.SETTING_UP

    def blocking(self, layout: Layout, viewers: Lineup, targets: Lineup) -> Blocking:
        pieces = layout.scene.terrain.bodies
        if layout.once(_has_smoke):
            stood_in = layout.about(viewers, areas_around) | layout.about(targets, areas_around)
            pieces = pieces | (layout.areas_having(*book.SMOKY) & ~stood_in)
        return Blocking(layout.counting(pieces, bool(layout.scene.setting(book.MODELS_BLOCK)), viewers, targets))

    def blocking_towards(self, layout: Layout, viewer: Lineup, place: Place) -> Blocking:
        stood_in = layout.about(viewer, areas_around) | areas_around(layout, np.array([place.speck]))
        pieces = layout.scene.terrain.bodies | (layout.areas_having(*book.SMOKY) & ~stood_in)
        return Blocking(layout.counting(pieces, bool(layout.scene.setting(book.MODELS_BLOCK)), viewer))

    def insights(self, layout: Layout, model: Model) -> Insights:
        ranges = range_insights(layout, model)
        return Insights(ranges.regions, (assault_poll(layout, model), *ranges.polls))

    def deployment_depth(self, board: Board) -> float:
        return book.DEPLOYMENT_INCHES

    def judge(self, sighting: Sighting) -> Findings:
        findings = Findings()
        if sighting.line is None:
            _explain_full_cover(sighting, findings)
        else:
            findings.reasons.append(Reason(verdict_sentence(sighting), book.SETTING_UP))
            terrain_and_models = sighting.counting(sighting.counted[: sighting.layout.first_model], models=True)
            findings.view = sighting.best_view(terrain_and_models, of=sighting.looks_at)
            judge_partial_cover(sighting, terrain_and_models, findings)
            _judge_high_ground(sighting, findings)
            _note_smoke_around_viewer(sighting, findings)
        if _models_decide(sighting, findings):
            findings.decided_by(book.MODELS_BLOCK, sighting.scene, book.FULL_COVER)
        return findings


def _has_smoke(layout: Layout) -> bool:
    return bool(layout.areas_having(*book.SMOKY).any())


def _explain_full_cover(sighting: Sighting, findings: Findings) -> None:
    findings.reasons.append(Reason(f"{verdict_sentence(sighting)} That is full cover.", book.FULL_COVER))
    smoke = [piece.id for piece in sighting.scene.terrain if piece.id in sighting.blocked_by and not piece.is_body]
    if smoke:
        findings.reasons.append(
            Reason(f"Neither model stands in {listed(smoke)}, so it blocks like a wall.", book.SMOKE)
        )


def _note_smoke_around_viewer(sighting: Sighting, findings: Findings) -> None:
    terrain, layout = sighting.scene.terrain, sighting.layout
    if not layout.once(_has_smoke):
        return
    smoke = terrain.where(layout.about_all(areas_around)[layout.row(sighting.viewer)] & terrain.having(*book.SMOKY))
    if smoke:
        sentence = (
            f"{sighting.viewer.id} stands in {listed([piece.id for piece in smoke])}, and by our reading sees out."
        )
        findings.reasons.append(Reason(sentence, book.SMOKE))


def _models_decide(sighting: Sighting, findings: Findings) -> bool:
    """Whether the other setting of `MODELS_BLOCK` would flip the verdict."""
    scene, first_model = sighting.scene, len(sighting.scene.terrain)
    models_block = bool(scene.setting(book.MODELS_BLOCK))
    could_flip = not sighting.line if models_block else findings.view is not None and findings.view.seen < 1
    return could_flip and sighting.would_flip(sighting.counting(sighting.counted[:first_model], not models_block))


def _judge_high_ground(sighting: Sighting, findings: Findings) -> None:
    viewer, target, scene = sighting.viewer, sighting.target, sighting.scene
    above = viewer.at[2] - target.at[2]
    short_by = book.HIGH_GROUND_INCHES - above
    is_near_miss = AT_LIMIT < short_by < book.NEAR_MISS
    if book.is_high_ground(scene, above):
        sentence = f'{viewer.id} has the high ground, {above:.2f}" above {target.id}: +2 to the attack.'
        findings.add_effect("high-ground", Reason(sentence, book.HIGH_GROUND))
    elif is_near_miss:
        findings.warnings.append(
            f'{viewer.id} misses the high ground over {target.id} by only {short_by:.2g}". '
            f"The house rule {book.SHORT_STOREYS.name} would allow it."
        )
    if is_near_miss:
        findings.decided_by(book.SHORT_STOREYS, scene, book.HIGH_GROUND)
