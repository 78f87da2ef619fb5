"""Works out threat maps, coarse first. Each generator may be dropped at any point; its last map is the finished one."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ..games import layout_of
from ..geometry import Flags, Ints
from ..progress import report
from ..rules.spots import are_vacant, resting_spots, size_of
from ..scene import Model, Scene, SceneError
from ..scene.names import pick
from . import lookout
from .assault_reach import could_be_assaulted
from .assumptions import assumptions
from .danger import DangerEstimate
from .deployment_spots import zone_of
from .sight_matrix import SightMatrix
from .stand_ins import with_stand_ins, with_usual_enemy
from .threat_map import COVERED, OPEN, SEEN, UNPROVED, MapQuestion, ThreatMap

# Each stage takes every so-many-th spot along x and y.
_STAGES = (4, 2, 1)
# The most spots, and the most pairs of a spot and a viewer. As JSON, that is about a gigabyte of memory.
_MOST_SPOTS, _MOST_PAIRS = 1_000_000, 15_000_000
_SECONDS_BETWEEN_MAPS = 0.25


def threat_maps(scene: Scene, model: Model, question: MapQuestion) -> Iterator[ThreatMap]:
    """Ever finer maps of which enemies would see the model at each spot."""
    if question.enemies == "zone":
        scene = with_stand_ins(scene, model)
    return _maps(scene, model, scene.enemies_of(model), question)


def coverage_maps(scene: Scene, team: str, question: MapQuestion, target: Model | None = None) -> Iterator[ThreatMap]:
    """Ever finer maps of which of the team would see an enemy at each spot. Hidden spots are its blind spots.

    The enemy is the game's usual model, unless `target` names one on the table.
    """
    team = pick(team, scene.teams, "team")
    if target is None:
        scene, target = with_usual_enemy(scene, team)
    return _maps(scene, target, [model for model in scene.enemies_of(target) if model.team == team], question)


def _maps(scene: Scene, model: Model, viewers: Sequence[Model], question: MapQuestion) -> Iterator[ThreatMap]:
    """The maps for these viewers. Bad input is refused here and now, not at the first map."""
    board = scene.board
    finest = math.sqrt(board.width * board.depth / min(_MOST_SPOTS, _MOST_PAIRS / max(len(viewers), 1)))
    if question.step < (finest := math.ceil(100 * finest) / 100):
        raise SceneError(
            f'step: a map at {question.step:g}" would not fit in memory. The finest that would is {finest:g}"'
        )
    if question.step > min(board.width, board.depth):
        raise SceneError(f'step: {question.step:g}" is wider than the board')
    if question.enemies == "zone" and question.assault:
        raise SceneError("assault reach is measured from where the enemies stand, so they must be deployed")
    if question.enemies == "zone":
        for viewer in viewers:
            zone_of(scene, viewer)
    spots = resting_spots(layout_of(scene), size_of(model), question.step)
    # Enemies that are yet to deploy are in nobody's way.
    standing = (each for each in scene.models if question.enemies != "zone" or each not in viewers)
    present = replace(scene, models=tuple(standing))
    spots = spots[are_vacant(layout_of(present), model, spots)]
    return _MapBuilder(SightMatrix(scene, model, spots, viewers, question.enemies, question.in_range), question).maps()


class _MapBuilder:
    def __init__(self, sight: SightMatrix, question: MapQuestion) -> None:
        self.sight, self.question = sight, question
        self.assaulted: Flags | None = None
        self.when_seen = np.full(len(sight.spots), SEEN)
        self._estimate = DangerEstimate(sight.scene, sight.model) if question.wounds else None
        at_any_range = partial(SightMatrix, sight.scene, sight.model, sight.spots, sight.viewers, question.enemies)
        self._afar = at_any_range() if question.in_range else None

    def maps(self) -> Iterator[ThreatMap]:
        jobs, shown, stage = [*self._jobs()], time.monotonic(), None
        for done, (job, reached) in enumerate(jobs):
            for share in job:
                report((done + share) / len(jobs), "Mapping who sees each spot")
                # Even if nothing is new, a map gives the caller a chance to stop.
                if stage and time.monotonic() - shown > _SECONDS_BETWEEN_MAPS:
                    yield self._map(stage, (done + 0.99 * share) / len(jobs))
                    shown = time.monotonic()
            stage = reached
            yield self._map(stage, (done + 1) / len(jobs))

    def _jobs(self) -> Iterator[tuple[Iterator[float], int]]:
        """The work to do, each job with the stage that is reached when it is done."""
        question, sight = self.question, self.sight
        stages = _STAGES if question.coarse_first else _STAGES[-1:]
        # On dense meshes the first routes take seconds.
        if question.enemies == "moved" and question.coarse_first:
            yield sight.glance(self._rows(_STAGES[0])), _STAGES[0]
        for every in stages:
            yield self._look(self._rows(every)), every
        if question.assault:
            yield self._assaults(), _STAGES[-1]
        for every in stages if question.cover else ():
            yield self._cover(self._rows(every)), _STAGES[-1]

    def _look(self, rows: Ints) -> Iterator[float]:
        yield from self.sight.look(rows)
        if self._afar:
            yield from (1.0 for _ in self._afar.look(rows[~self.sight.seen(rows).any(axis=1)]))

    def _rows(self, every: int) -> Ints:
        cells = np.floor(self.sight.spots[:, :2] / self.question.step)
        return np.flatnonzero((cells % every == every // 2).all(axis=1))

    def _assaults(self) -> Iterator[float]:
        sight, found = self.sight, np.zeros((len(self.sight.spots), len(self.sight.viewers)), bool)
        for column, viewer in enumerate(sight.viewers):
            found[:, column] = could_be_assaulted(sight.scene, sight.model, sight.spots, viewer)
            yield (column + 1) / len(sight.viewers)
        self.assaulted = found

    def _cover(self, rows: Ints) -> Iterator[float]:
        rows, shots = rows[self.when_seen[rows] == SEEN], np.full(len(self.when_seen), lookout.SAFE)
        yield from self.sight.look_for_open_shots(rows, shots)
        are = [shots[rows] == each for each in (lookout.SAFE, lookout.THREATENED)]
        self.when_seen[rows] = np.select(are, [COVERED, OPEN], UNPROVED)

    def _map(self, every: int, progress: float) -> ThreatMap:
        sight, rows = self.sight, self._rows(every)
        afar, danger, notes = self._afar, None, tuple(assumptions(sight, self.question))
        if self._estimate:
            may_see, are_covered = sight.seen(rows) | sight.unproved(rows), self.when_seen[rows] == COVERED
            danger = self._estimate.danger(
                [*sight.viewers], self.question.enemies, sight.spots[rows], may_see, are_covered
            )
            notes += tuple(self._estimate.cards.marksman.problems)
        return ThreatMap(
            model=sight.model,
            rules=sight.scene.rules,
            question=self.question,
            viewers=tuple(viewer.id for viewer in sight.viewers),
            positions=sight.places,
            assumptions=notes,
            cell=every * self.question.step,
            at=sight.spots[rows],
            seen=sight.seen(rows),
            unproved=sight.unproved(rows),
            assaulted=self.assaulted,
            when_seen=self.when_seen[rows],
            progress=progress,
            seen_from_afar=np.asarray((afar.seen(rows) | afar.unproved(rows)).any(axis=1)) if afar else None,
            danger=danger,
        )
