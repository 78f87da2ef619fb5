"""Makes rulings and surveys: geometry gives the facts, and the referee's `SightRules` interpret them."""

from dataclasses import replace

from ...geometry.tolerances import LEAST_EXPOSURE
from ...scene import Model
from ..places import Place
from ..referee import Referee
from ..survey import Survey
from .close_call import decisive_measurements
from .findings import Findings
from .ruling import Ruling
from .ruling_warnings import warnings_about
from .sight_rules import SightRules
from .sighting import AnySighting, sighting_of


def rule_on(referee: Referee, viewer: Model, target: Model | Place, accuracy: float | None = None) -> Ruling:
    """The ruling on the viewer's sight of the target. Given `accuracy` in inches, it also looks for a close call."""
    layout, sight = referee.layout, referee.ruleset.sight
    if isinstance(target, Model):
        sighting = sighting_of(layout, viewer, target)
        return _ruling(sight, sighting, sight.judge(sighting), accuracy)
    of_place = sighting_of(layout, viewer, target)
    findings = sight.judge_place(of_place)
    if of_place.line and target.cube is not None:
        findings.view = of_place.best_view(of_place.counted, of=target.volume)
    return _ruling(sight, of_place, findings, accuracy)


def _ruling(sight: SightRules, sighting: AnySighting, findings: Findings, accuracy: float | None) -> Ruling:
    viewer, target, visible = sighting.viewer, sighting.target, sighting.line is not None
    remeasure = () if accuracy is None else decisive_measurements(sighting, accuracy)
    return Ruling(
        viewer=viewer.id,
        target=target.id if isinstance(target, Model) else target.asked,
        rules=sighting.scene.rules,
        visible=visible,
        proved=sighting.proved,
        targetable=visible if findings.targetable is None else findings.targetable,
        line=sighting.line,
        blocked_by=sighting.blocked_by,
        distance=sight.distance(viewer, target),
        exposure=max(findings.view.seen, LEAST_EXPOSURE) if findings.view else float(visible),
        effects=tuple(findings.effects),
        warnings=(*warnings_about(sighting, sight.statuses), *findings.warnings),
        close_call=None if accuracy is None else bool(remeasure),
        remeasure=remeasure,
        house_rules=tuple(findings.house_rules),
        cited=tuple(findings.reasons),
        in_cover=findings.in_cover,
        covered_by=findings.covered_by,
        eye=findings.view.eye if findings.view else sighting.line[0] if sighting.line else sighting.first_eye,
        extras=findings.extras,
    )


def survey_of(referee: Referee, model: Model) -> Survey:
    """What the game has to say about the model's position."""
    found = referee.ruleset.sight.survey(referee.layout, referee.scene.model(model.id))
    return replace(found, model=model.id, rules=referee.scene.rules)
