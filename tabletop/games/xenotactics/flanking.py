"""Flanking, in the second edition: two enemies in sight that are further from each other than from the model."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...geometry import AT_LIMIT, Flags, Floats
from ...geometry.bases import volume_gaps
from ...geometry.sight.search import VISIBLE
from ...rules.sight import AnySighting, Findings, Layout, ModelBatch, Reason
from ...rules.sight.slips import things_deciding_sight
from ...rules.wording import listed
from ...scene import HouseRule, Model, Setting
from . import constants
from .keywords import is_lying


class Flanking(NamedTuple):
    flankers: tuple[str, ...]  # two enemies, or none
    decided_by: tuple[HouseRule, ...]


def flanking_of(layout: Layout, model: Model) -> Flanking:
    return layout.once(_flanking, layout.row(model))


def _gaps(layout: Layout) -> Floats:
    return volume_gaps(layout.targets)


def _standing(layout: Layout) -> Flags:
    return np.array([not is_lying(model) for model in layout.scene.models], bool)


def _flanking(layout: Layout, row: int) -> Flanking:
    scene, enemies = layout.scene, layout.enemies[row].nonzero()[0]
    if len(enemies) < 2:
        return Flanking((), ())
    still = np.zeros((len(enemies), 3))
    proofs, _ = layout.prove(ModelBatch(np.full(len(enemies), row), still), ModelBatch(enemies, still))
    seen = enemies[proofs.verdicts == VISIBLE]
    gaps, standing = layout.once(_gaps), layout.once(_standing)[seen]
    further = gaps[seen][:, seen] > gaps[row, seen] + AT_LIMIT

    def flankers(needs: Setting, stunned_count: Setting) -> tuple[str, ...]:
        pairs = further & further.T if needs == "both" else further
        first, second = (pairs if stunned_count else pairs & standing & standing[:, None]).nonzero()
        return (scene.models[seen[first[0]]].id, scene.models[seen[second[0]]].id) if len(first) else ()

    needs, stunned_count = scene.setting(constants.FLANKING_NEEDS), scene.setting(constants.STUNNED_FLANK)
    found = flankers(needs, stunned_count)
    otherwise = (
        (constants.FLANKING_NEEDS, flankers("either" if needs == "both" else "both", stunned_count)),
        (constants.STUNNED_FLANK, flankers(needs, not stunned_count)),
    )
    return Flanking(found, tuple(rule for rule, others in otherwise if bool(others) != bool(found)))


def possible_flankers(sighting: AnySighting, accuracy: float) -> Iterator[str]:
    """The ids of the enemies that flank the target or nearly do, and of all that could decide whether it sees them."""
    layout, target = sighting.layout, sighting.target
    if sighting.line and isinstance(target, Model):
        # While one pair flanks it, no other pair can change anything.
        for id in flanking_of(layout, target).flankers or _nearly_flanking(layout, layout.row(target), accuracy):
            yield from things_deciding_sight(layout, target, layout.scene.model(id), accuracy)


def _nearly_flanking(layout: Layout, row: int, accuracy: float) -> list[str]:
    """The enemies that would flank the model, if it saw them and they were `accuracy` inches out of place."""
    enemies, gaps = layout.enemies[row].nonzero()[0], layout.once(_gaps)
    # One slip can lengthen the gap between the two, and shorten that to the model, each by all of it.
    further = (gaps[enemies][:, enemies] > gaps[row, enemies] - 2 * accuracy) & (enemies != enemies[:, None])
    pairs = further & further.T if layout.scene.setting(constants.FLANKING_NEEDS) == "both" else further | further.T
    return [layout.scene.models[enemy].id for enemy in enemies[pairs.any(axis=0)]]


def flanked_reason(model: Model, flankers: tuple[str, ...]) -> Reason:
    seen = f"{model.id} sees {listed(flankers)}"
    sentence = f"{seen}, who are further from each other than from it: flanked, it cannot react."
    return Reason(sentence, constants.FLANKING)


def judge_flanking(layout: Layout, target: Model, findings: Findings) -> None:
    flankers, decided_by = flanking_of(layout, target)
    if flankers:
        findings.add_effect("flanked", flanked_reason(target, flankers))
    for rule in decided_by:
        findings.decided_by(rule, layout.scene, constants.FLANKING)
