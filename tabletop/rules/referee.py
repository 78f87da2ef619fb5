"""Rules on one pair: geometry gives the facts, and the scene's game interprets them."""

from ..geometry.sight.centring import centred_line
from ..geometry.sight.proof import blockers
from ..geometry.sight.search import HIDDEN, UNPROVED, VISIBLE
from ..scene.model import Model
from ..scene.scene import Scene
from .close_call import decisive_measurements
from .doubts import doubts_about
from .games import ruleset_of
from .layout import Figures
from .ruleset import Sighting
from .ruling import Ruling
from .verdicts import layout_of, prove_sight

# A proved line can pass through a gap that every sampled ray misses.
_LEAST_EXPOSURE = 0.001


def rule_on(scene: Scene, viewer: Model, target: Model, accuracy: float | None = None) -> Ruling:
    ruleset, sighting = ruleset_of(scene), sighting_of(scene, viewer, target)
    findings, visible = ruleset.judge(sighting), sighting.line is not None
    remeasure = () if accuracy is None else decisive_measurements(sighting, accuracy)
    return Ruling(
        viewer=viewer.id,
        target=target.id,
        rules=scene.rules,
        visible=visible,
        proved=sighting.proved,
        line=sighting.line,
        blocked_by=sighting.blocked_by,
        distance=ruleset.distance(viewer, target),
        exposure=max(findings.view.seen, _LEAST_EXPOSURE) if findings.view else 0.0,
        effects=tuple(findings.effects),
        warnings=(*doubts_about(sighting), *findings.warnings),
        close_call=None if accuracy is None else bool(remeasure),
        remeasure=remeasure,
        house_rules=tuple(findings.house_rules),
        cited=tuple(findings.reasons),
        in_cover=findings.in_cover,
        covered_by=findings.covered_by,
        eye=findings.view.eye if findings.view else sighting.eyes[0],
        extras=findings.extras,
    )


def sighting_of(scene: Scene, viewer: Model, target: Model) -> Sighting:
    ruleset, layout = ruleset_of(scene), layout_of(scene)
    proofs, counted = prove_sight(scene, Figures.of(scene, [viewer]), Figures.of(scene, [target]))
    verdict, ends = proofs.verdicts[0], (ruleset.looks_from(viewer), ruleset.as_target(target))
    line, blocked_by = None, tuple[str, ...]()
    if verdict == VISIBLE:
        start, end = centred_line(layout.obstacles, counted[0], *ends, proofs.lines[0]).tolist()
        line = tuple(start), tuple(end)
    elif verdict == HIDDEN:
        blocked_by = layout.named(blockers(layout.obstacles, counted[0], *ends, proofs.blamed[0]))
    return Sighting(layout, viewer, target, *ends, counted[0], line, bool(verdict != UNPROVED), blocked_by)
