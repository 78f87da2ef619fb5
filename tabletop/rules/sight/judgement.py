"""Makes rulings and surveys: geometry gives the facts, and the referee's `SightRules` interpret them."""

from collections.abc import Mapping
from dataclasses import replace

from ...geometry.sight.exposure import View
from ...geometry.tolerances import LEAST_EXPOSURE
from ...scene import Model, Scene, Weapon
from ..named import Bearing, Party
from ..places import Place
from ..referee import Referee
from ..survey import Survey
from .close_call import with_close_calls
from .findings import Findings
from .ruling import HiddenShare, Measurement, Reason, Ruling
from .ruling_warnings import warnings_about
from .sighting import AnySighting, sighting_of
from .weapon_rules import WeaponRules, is_within


def rule_on(
    referee: Referee,
    viewer: Model,
    target: Model | Place,
    accuracy: float | None = None,
    weapon: Weapon | None = None,
    known_better: Mapping[Measurement, float] | None = None,
) -> Ruling:
    """The ruling on the viewer's sight of the target. Given `accuracy` in inches, it also looks for close calls.

    Range is judged for `weapon`, or else the viewer's first gun. Only a weapon that is given changes the effects.
    """
    sight = referee.ruleset.sight

    def rule_again(scene: Scene) -> Ruling:
        there = scene.model(target.id) if isinstance(target, Model) else target
        slipped, findings = _judged(referee.on(scene), scene.model(viewer.id), there)
        return _ruling(referee.on(scene), slipped, findings, weapon)

    sighting, findings = _judged(referee, viewer, target)
    findings.warnings[:0] = warnings_about(sighting, sight.statuses)
    ruling = _ruling(referee, sighting, findings, weapon)
    return (
        ruling
        if accuracy is None
        else with_close_calls(ruling, sight, sighting, accuracy, rule_again, known_better or {})
    )


def _judged(referee: Referee, viewer: Model, target: Model | Place) -> tuple[AnySighting, Findings]:
    layout, sight = referee.layout, referee.ruleset.sight
    if isinstance(target, Model):
        sighting = sighting_of(layout, viewer, target)
        return sighting, sight.judge(sighting)
    of_place = sighting_of(layout, viewer, target)
    findings = sight.judge_place(of_place)
    if of_place.line and target.cube is not None:
        findings.view = of_place.best_view(of_place.counted, of=target.volume)
    return of_place, findings


def _ruling(referee: Referee, sighting: AnySighting, findings: Findings, named: Weapon | None) -> Ruling:
    sight, viewer, target, visible = referee.ruleset.sight, sighting.viewer, sighting.target, sighting.line is not None
    weapon, distance = named or sight.weapons.first_gun(sighting.scene, viewer), sight.distance(viewer, target)
    other = Party(target, sight.weapons.circumstances[1]) if isinstance(target, Model) else None
    on = Bearing(referee.ruleset.named, referee, Party(viewer, sight.weapons.circumstances[0], weapon), other)
    if named:
        _drop_ignored_effects(sight.weapons, on, findings)
    weapon = weapon and on.weapon
    apart = findings.extras.get("cubes", findings.extras.get("clear_distance") or distance)
    bands = sight.weapons.bands(on) if weapon else {}
    return Ruling(
        viewer=viewer.id,
        target=target.id if isinstance(target, Model) else target.asked,
        rules=sighting.scene.rules,
        visible=visible,
        proved=sighting.proved,
        targetable=visible if findings.targetable is None else findings.targetable,
        line=sighting.line,
        blocked_by=sighting.blocked_by,
        distance=distance,
        exposure=max(findings.view.seen, LEAST_EXPOSURE) if findings.view else float(visible),
        effects=tuple(findings.effects),
        warnings=(*findings.warnings, *_doubts_about(findings.view)),
        house_rules=tuple(findings.house_rules),
        eye=sighting.line and (findings.view.eye if findings.view else sighting.line[0]),
        in_range=sight.weapons.reaches(weapon, sighting, apart) if weapon else None,
        not_applied=(*on.unknown(), *(_left_out_of(on.opposite) if other else ())),
        cited=tuple(findings.reasons),
        in_cover=findings.in_cover,
        covered_by=findings.covered_by,
        hidden=findings.hidden or (findings.view and HiddenShare(findings.view, sighting.looks_at)),
        weapon=weapon,
        range_bands={name: is_within(apart, limit) for name, limit in bands.items()},
        extras=findings.extras,
    )


def _left_out_of(target: Bearing) -> tuple[str, ...]:
    """The target's rules that the program does not know, and any by which it could slip away when it is picked."""
    return *target.unknown(), *target.still_to_come(["targeted"])


def _drop_ignored_effects(rules: WeaponRules, on: Bearing, findings: Findings) -> None:
    for effect in rules.ignored_by(on):
        if effect in findings.effects:
            sentence = f"With the {on.weapon.name}, {effect.replace('-', ' ')} does not count."
            findings.drop_effect(effect, Reason(sentence, rules.section))


def survey_of(referee: Referee, model: Model) -> Survey:
    """What the game has to say about the model's position."""
    found = referee.ruleset.sight.survey(referee.layout, referee.scene.model(model.id))
    return replace(found, model=model.id, rules=referee.scene.rules)


def _doubts_about(view: View | None) -> tuple[str, ...]:
    if view is None or view.is_proved:
        return ()
    return (
        "Exposure is not proved: the search ran out of budget, so the viewer may have a better point to look from.",
    )
