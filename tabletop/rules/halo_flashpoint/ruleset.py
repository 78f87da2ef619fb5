"""Sight from the eye, and what denies it outright."""

from dataclasses import replace
from typing import final

import numpy as np

from ...geometry.arrays import Flags
from ...geometry.obstacles import Placed
from ...geometry.volume import Volume, point_volume
from ...scene.board import Board
from ...scene.model import Model
from ...scene.scene import Scene
from ...scene.terrain import Piece
from ..places import Place, cube_holding
from ..ruleset import Ruleset
from ..showing.insights import Insights
from ..sight.findings import Findings
from ..sight.layout import Blocking, Layout, Lineup
from ..sight.ruling import Reason, Ruling
from ..sight.sighting import AnySighting, PlaceSighting, Sighting, sighting_of
from ..wording import counted, verdict_sentence
from . import book, shooting
from .areas import TEMPLATES
from .cubes import cube_of, cubes_apart
from .insights import insights_on
from .readings import readings_behind
from .shrouds import is_shroud, shroud_obstacle, shrouds_around, shrouds_over


@final
class HaloFlashpoint(Ruleset):
    schema = book.SCHEMA
    templates = TEMPLATES
    statuses = book.CROUCHED, book.PINNED, book.CAMOUFLAGED, book.DEPLETED, book.SENSING
    sight_section = book.SHOOT

    def posed(self, scene: Scene, model: Model) -> Model:
        if not (book.is_pinned(model) and scene.setting(book.PINNED_LIE_FLAT)):
            return model
        return replace(model, height=model.height * book.LYING_HEIGHT, eye=model.eye and model.eye * book.LYING_HEIGHT)

    def looks_from(self, model: Model) -> Volume:
        x, y, z = model.at
        return point_volume((x, y, z + (model.eye or book.EYE_HEIGHT * model.height)))

    def piece_obstacle(self, piece: Piece, board: Board) -> Placed:
        return shroud_obstacle(piece, board) if is_shroud(piece) else piece.placed

    def blocking(self, layout: Layout, viewers: Lineup, targets: Lineup) -> Blocking:
        flags = layout.counting(layout.once(_opaque), True, viewers, targets)
        if not layout.once(_denies_any_sight):
            return Blocking(flags)
        shrouds = layout.about(viewers, shrouds_around) | layout.about(targets, shrouds_around)
        forbidding = layout.counting(shrouds, False, viewers)
        is_cloaked = layout.once(_cloaked)[targets.models] & layout.enemies[viewers.models, targets.models]
        forbidding[np.arange(len(flags)), layout.first_model + targets.models] = is_cloaked
        return Blocking(flags, forbidding)

    def blocking_towards(self, layout: Layout, viewer: Lineup, place: Place) -> Blocking:
        there = shrouds_over(layout, [cube_holding(layout.scene.board, place)])
        # A shrouded cube may be a target, though nothing in it may.
        ignored = there & (place.cube is not None)
        is_own = place.cube == cube_of(layout, layout.scene.models[viewer.models[0]])
        shrouds = (layout.about(viewer, shrouds_around) & (not is_own)) | (there & ~ignored)
        return Blocking(
            layout.counting(_opaque(layout) & ~ignored, True, viewer), layout.counting(shrouds, False, viewer)
        )

    def judge(self, sighting: Sighting) -> Findings:
        findings = _verdict(sighting)
        if sighting.line:
            findings.view = sighting.best_view(sighting.counted, of=sighting.looks_at)
            shooting.judge_bonuses(sighting, findings)
            shooting.judge_company(sighting, findings)
        else:
            shooting.judge_threat_sensor(sighting, findings)
        return self._concluded(sighting, findings)

    def judge_place(self, sighting: PlaceSighting) -> Findings:
        return self._concluded(sighting, _verdict(sighting))

    def _concluded(self, sighting: AnySighting, findings: Findings) -> Findings:
        findings.reasons += readings_behind(sighting)
        if why_not := shooting.tied_down(sighting.layout, sighting.viewer):
            findings.forbid_attack(why_not)
        if otherwise := sighting.layout.once(_with_other_pose):
            then = sighting_of(otherwise, sighting.viewer, sighting.target)
            if _outcome(then) != _outcome(sighting):
                findings.decided_by(book.PINNED_LIE_FLAT, sighting.scene, book.SHOOT)
        return findings

    def range_text(self, ruling: Ruling) -> str:
        return counted(ruling.cubes or 0, "cube")

    def cover_text(self, ruling: Ruling) -> str:
        return "No clear shot"

    def insights(self, layout: Layout, model: Model) -> Insights:
        return insights_on(layout, model)

    def deployment_depth(self, board: Board) -> float:
        """Each scenario has its own cubes. Without one, take the first row."""
        return board.cube_side


def _opaque(layout: Layout) -> Flags:
    return layout.scene.terrain.bodies | layout.areas_having("smoke", "shroud")


def _cloaked(layout: Layout) -> Flags:
    """Those using the item. The ability is a keyword, and does not stop sight."""
    return np.array(
        [not {book.CAMOUFLAGED, "active-camouflage"}.isdisjoint(each.status) for each in layout.scene.models]
    )


def _denies_any_sight(layout: Layout) -> bool:
    return bool(layout.areas_having("smoke", "shroud").any() or layout.once(_cloaked).any())


def _verdict(sighting: AnySighting) -> Findings:
    layout, target = sighting.layout, sighting.target
    there = cube_of(layout, target) if isinstance(target, Model) else cube_holding(layout.scene.board, target)
    findings = Findings([Reason(verdict_sentence(sighting), book.SHOOT)])
    findings.extras["cubes"] = cubes_apart(cube_of(layout, sighting.viewer), there)
    if target.id in sighting.forbidden_by:
        findings.reasons.append(Reason(f"{target.id} is camouflaged, so no enemy sees it.", book.CAMOUFLAGE_ITEM))
    for piece in layout.scene.terrain if sighting.blocked_by else ():
        if piece.id in sighting.blocked_by and is_shroud(piece):
            findings.reasons.append(Reason(f"{piece.id} stops sight into, out of and through its cube.", book.SHROUD))
    return findings


def _with_other_pose(layout: Layout) -> Layout | None:
    """The table under the other setting of the house rule, if anyone is lying down."""
    scene, rule = layout.scene, book.PINNED_LIE_FLAT
    if not any(map(book.is_pinned, scene.models)):
        return None
    return Layout.of(
        replace(scene, house_rules={**scene.house_rules, rule.name: not scene.setting(rule)}), layout.ruleset
    )


def _outcome(sighting: AnySighting) -> tuple[bool, bool]:
    """Whether it is visible, and whether it is a clear shot."""
    is_visible = sighting.line is not None
    return is_visible, is_visible and isinstance(sighting.target, Model) and not shooting.spoilers_of(sighting)
