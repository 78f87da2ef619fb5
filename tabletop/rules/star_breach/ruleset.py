"""What blocks sight, and what a shooter gains from where it stands."""

from ...geometry.arrays import Flags
from ...geometry.footprint import base_to_base
from ...geometry.obstacles import Placed
from ...geometry.tolerances import AT_LIMIT
from ...geometry.volume import Volume
from ...scene.model import Model
from ...scene.terrain import Piece
from ..footing import pieces_around, standing_in
from ..layout import Figures, Layout
from ..ruleset import Findings, Sighting
from ..ruling import Reason
from ..wording import listed, verdict_sentence
from . import book
from .cover import judge_partial_cover


class StarBreach:
    schema = book.SCHEMA

    def looks_from(self, model: Model) -> Volume:
        return model.volume

    def as_target(self, model: Model) -> Volume:
        return model.volume

    def model_obstacle(self, model: Model) -> Volume:
        return model.body_volume

    def piece_obstacle(self, piece: Piece) -> Placed:
        return piece.placed

    def distance(self, viewer: Model, target: Model) -> float:
        return base_to_base(viewer.volume, target.volume)

    def blocking(self, layout: Layout, viewers: Figures, targets: Figures) -> Flags:
        terrain = layout.scene.terrain
        pieces, smoke = terrain.bodies, terrain.areas_having("smoke", "shroud")
        if smoke.any():
            around_viewer = standing_in(terrain, smoke, viewers.select(layout.true_volumes))
            around_target = standing_in(terrain, smoke, targets.select(layout.true_volumes))
            pieces = pieces | (smoke & ~around_viewer & ~around_target)
        return layout.counting(pieces, bool(layout.scene.setting(book.MODELS_BLOCK)), viewers, targets)

    def judge(self, sighting: Sighting) -> Findings:
        findings = Findings()
        if sighting.line is None:
            _explain_full_cover(sighting, findings)
        else:
            findings.reasons.append(Reason(verdict_sentence(sighting), book.SETTING_UP))
            terrain_and_models = sighting.counted | sighting.counting(sighting.scene.terrain.bodies, models=True)
            findings.view = sighting.best_view(terrain_and_models, of=sighting.looks_at)
            judge_partial_cover(sighting, terrain_and_models, findings)
            _judge_high_ground(sighting, findings)
            _note_smoke_around_viewer(sighting, findings)
        if _models_decide(sighting, findings):
            findings.decided_by(book.MODELS_BLOCK, sighting.scene, book.FULL_COVER)
        return findings


def _explain_full_cover(sighting: Sighting, findings: Findings) -> None:
    findings.reasons.append(Reason(f"{verdict_sentence(sighting)} That is full cover.", book.FULL_COVER))
    smoke = [piece.id for piece in sighting.scene.terrain if piece.id in sighting.blocked_by and not piece.is_body]
    if smoke:
        findings.reasons.append(
            Reason(f"Neither model stands in {listed(smoke)}, so it blocks like a wall.", book.SMOKE)
        )


def _note_smoke_around_viewer(sighting: Sighting, findings: Findings) -> None:
    terrain = sighting.scene.terrain
    smoke = terrain.where(pieces_around(terrain, terrain.areas_having("smoke", "shroud"), sighting.viewer))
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
    otherwise = sighting.counting(sighting.counted[:first_model], models=not models_block)
    return could_flip and sighting.is_visible_past(otherwise) == models_block


def _judge_high_ground(sighting: Sighting, findings: Findings) -> None:
    viewer, target, scene = sighting.viewer, sighting.target, sighting.scene
    above = viewer.at[2] - target.at[2]
    short_by = book.HIGH_GROUND_INCHES - above
    is_near_miss = AT_LIMIT < short_by < book.NEAR_MISS
    if short_by <= AT_LIMIT or (is_near_miss and scene.setting(book.SHORT_STOREYS)):
        sentence = f'{viewer.id} has the high ground, {above:.2f}" above {target.id}: +2 to the attack.'
        findings.add_effect("high-ground", Reason(sentence, book.HIGH_GROUND))
    elif is_near_miss:
        findings.warnings.append(
            f'{viewer.id} misses the high ground over {target.id} by only {short_by:.2g}". '
            f"The house rule {book.SHORT_STOREYS.name} would allow it."
        )
    if is_near_miss:
        findings.decided_by(book.SHORT_STOREYS, scene, book.HIGH_GROUND)
