"""Sight from the eye, and what denies it outright."""

from dataclasses import replace
from typing import final

import numpy as np

from ...geometry import Flags, Ints
from ...geometry.obstacles import Placed
from ...geometry.volume import Volume, point_volume
from ...rules.places import Place, cube_at, cube_holding, cubes_at
from ...rules.sight import Blocking, Findings, Layout, ModelBatch, Reason, Ruling, Sighting
from ...rules.sight.sight_rules import UNIQUE, SightRules
from ...rules.sight.sighting import AnySighting, PlaceSighting, sighting_of
from ...rules.wording import counted, verdict_sentence
from ...scene import Board, Model, Piece, Scene
from . import constants
from .bystanders import near_the_cubes
from .cover import cover_of, hiders_of, judge_cover
from .cubes import cube_of, cubes_apart, may_be_parted
from .keywords import is_pinned
from .own_readings import readings_behind
from .shot_bonuses import judge_bonuses, judge_shared_cube, judge_threat_sensor, why_cannot_shoot
from .shrouds import is_shroud, shroud_obstacle, shrouds_around, shrouds_over
from .survey import survey_of
from .templates import TEMPLATES
from .weapons import WEAPONS


@final
class HaloSight(SightRules):
    schema = constants.SCHEMA
    templates = TEMPLATES
    weapons = WEAPONS
    bystanders = staticmethod(near_the_cubes)
    cover = staticmethod(cover_of)
    survey = staticmethod(survey_of)
    statuses = constants.CROUCHED, constants.PINNED, constants.CAMOUFLAGED, constants.DEPLETED, constants.SENSING
    sight_section = constants.SHOOT

    def posed(self, scene: Scene, model: Model) -> Model:
        if not (is_pinned(model) and scene.setting(constants.PINNED_LIE_FLAT)):
            return model
        share = constants.LYING_HEIGHT
        return replace(model, height=model.height * share, eye=model.eye and model.eye * share)

    def looks_from(self, model: Model) -> Volume:
        x, y, z = model.at
        return point_volume((x, y, z + (model.eye or constants.EYE_HEIGHT * model.height)))

    def piece_obstacle(self, piece: Piece, board: Board) -> Placed:
        return shroud_obstacle(piece, board) if is_shroud(piece) else piece.placed

    def blocking(self, layout: Layout, viewers: ModelBatch, targets: ModelBatch) -> Blocking:
        flags = layout.counting(layout.once(_opaque), True, viewers, targets)
        if not layout.once(_denies_any_sight):
            return Blocking(flags)
        shrouds = layout.about(viewers, shrouds_around) | layout.about(targets, shrouds_around)
        forbidding = layout.counting(shrouds, False, viewers)
        is_cloaked = layout.once(_cloaked)[targets.models] & layout.enemies[viewers.models, targets.models]
        forbidding[np.arange(len(flags)), layout.first_model + targets.models] = is_cloaked
        return Blocking(flags, forbidding)

    def blocking_towards(self, layout: Layout, viewer: ModelBatch, place: Place) -> Blocking:
        there = shrouds_over(layout, [cube_holding(layout.scene.board, place)])
        # A shrouded cube may be a target, though nothing in it may.
        ignored = there & (place.cube is not None)
        is_own = place.cube == cube_of(layout, layout.scene.models[viewer.models[0]])
        shrouds = (layout.about(viewer, shrouds_around) & (not is_own)) | (there & ~ignored)
        flags = layout.counting(_opaque(layout) & ~ignored, True, viewer)
        return Blocking(flags, layout.counting(shrouds, False, viewer))

    def judge(self, sighting: Sighting) -> Findings:
        findings = _verdict(sighting)
        if sighting.line:
            findings.view = sighting.best_view(sighting.counted, of=sighting.looks_at)
            judge_cover(sighting, findings)
            judge_bonuses(sighting, findings)
            judge_shared_cube(sighting, findings)
        else:
            judge_threat_sensor(sighting, findings)
        return self._concluded(sighting, findings)

    def circumstances(self, layout: Layout, viewers: ModelBatch, targets: ModelBatch) -> Ints:
        ends = np.hstack(
            [cubes_at(layout.scene.board, it.select(layout.true_volumes)[:, :3]) for it in (viewers, targets)]
        )
        is_unique = may_be_parted(layout, viewers) | may_be_parted(layout, targets)
        return np.where(is_unique, UNIQUE, np.unique(ends, axis=0, return_inverse=True)[1].ravel())

    def judge_place(self, sighting: PlaceSighting) -> Findings:
        return self._concluded(sighting, _verdict(sighting))

    def _concluded(self, sighting: AnySighting, findings: Findings) -> Findings:
        findings.reasons += readings_behind(sighting)
        if why_not := why_cannot_shoot(sighting.layout, sighting.viewer):
            findings.forbid_attack(why_not)
        if otherwise := sighting.layout.once(_with_other_pose):
            then = sighting_of(otherwise, sighting.viewer, sighting.target)
            if _outcome(then) != _outcome(sighting):
                findings.decided_by(constants.PINNED_LIE_FLAT, sighting.scene, constants.SHOOT)
        return findings

    def range_between(self, scene: Scene, one: Model, other: Model) -> float:
        return cubes_apart(cube_at(scene.board, one.at), cube_at(scene.board, other.at))

    def range_text(self, ruling: Ruling) -> str:
        return counted(ruling.cubes or 0, "cube")

    def cover_text(self, ruling: Ruling) -> str:
        return "No clear shot"


def _opaque(layout: Layout) -> Flags:
    return layout.scene.terrain.bodies | layout.areas_having("smoke", "shroud")


def _cloaked(layout: Layout) -> Flags:
    """Flags the models that are using the camouflage item. The ability is a keyword, and does not stop sight."""
    statuses = {constants.CAMOUFLAGED, "active-camouflage"}
    return np.array([not statuses.isdisjoint(each.status) for each in layout.scene.models])


def _denies_any_sight(layout: Layout) -> bool:
    return bool(layout.areas_having("smoke", "shroud").any() or layout.once(_cloaked).any())


def _verdict(sighting: AnySighting) -> Findings:
    layout, target = sighting.layout, sighting.target
    there = cube_of(layout, target) if isinstance(target, Model) else cube_holding(layout.scene.board, target)
    findings = Findings([Reason(verdict_sentence(sighting), constants.SHOOT)])
    findings.extras["cubes"] = cubes_apart(cube_of(layout, sighting.viewer), there)
    if target.id in sighting.forbidden_by:
        findings.add_reason(f"{target.id} is camouflaged, so no enemy sees it.", constants.CAMOUFLAGE_ITEM)
    for piece in layout.scene.terrain if sighting.blocked_by else ():
        if piece.id in sighting.blocked_by and is_shroud(piece):
            findings.add_reason(f"{piece.id} stops sight into, out of and through its cube.", constants.SHROUD)
    return findings


def _with_other_pose(layout: Layout) -> Layout | None:
    """The table under the other setting of the house rule, if anyone is lying down."""
    scene, rule = layout.scene, constants.PINNED_LIE_FLAT
    if not any(map(is_pinned, scene.models)):
        return None
    house_rules = {**scene.house_rules, rule.name: not scene.setting(rule)}
    return Layout.of(replace(scene, house_rules=house_rules), layout.sight)


def _outcome(sighting: AnySighting) -> tuple[bool, bool]:
    """Whether it is visible, and whether it is a clear shot."""
    is_visible = sighting.line is not None
    return is_visible, is_visible and isinstance(sighting.target, Model) and not len(hiders_of(sighting))
