"""Works out threat maps, coarse first. Each generator may be dropped at any point; its last map is the finished one."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..games import layout_of
from ..geometry import Flags, Ints
from ..rules.spots import are_vacant, resting_spots, size_of, spread_out
from ..scene import Model, Scene, SceneError
from ..scene.names import pick
from .assault_reach import could_be_assaulted
from .assumptions import assumptions
from .cover import is_covered_from_all
from .deployment_spots import deployment_spots
from .sight_matrix import NOT_SEEN, SightMatrix
from .stand_ins import with_stand_ins, with_usual_enemy, without
from .threat_map import COVERED, OPEN, SEEN, MapQuestion, ThreatMap
from .viewpoints import after_a_move, after_a_straight_move

# The places tried for each enemy that may move, or that has not yet deployed.
PLACES = {"standing": 1, "moved": 24, "zone": 48}
# Each stage takes every so-many-th spot along x and y, from at most so many places.
_STAGES = ((4, 4), (2, 4), (1, 4), (1, 12), (1, 48))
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
            deployment_spots(scene, viewer)
    spots = resting_spots(layout_of(scene), size_of(model), question.step)
    # Enemies that are yet to deploy are in nobody's way.
    standing = (each for each in scene.models if question.enemies != "zone" or each not in viewers)
    present = replace(scene, models=tuple(standing))
    spots = spots[are_vacant(layout_of(present), model, spots)]
    return _MapBuilder(SightMatrix(scene, model, spots, viewers, question.in_range), question).maps()


class _Stage(NamedTuple):
    sight: SightMatrix
    every: int
    places: int


class _MapBuilder:
    def __init__(self, sight: SightMatrix, question: MapQuestion) -> None:
        self.sight, self.question = sight, question
        self.assaulted: Flags | None = None
        self.when_seen = np.full(len(sight.spots), SEEN)

    def maps(self) -> Iterator[ThreatMap]:
        jobs, shown, stage = [*self._jobs()], time.monotonic(), None
        for done, (job, reached) in enumerate(jobs):
            for _ in job:
                # Even if nothing is new, a map gives the caller a chance to stop.
                if stage and time.monotonic() - shown > _SECONDS_BETWEEN_MAPS:
                    yield self._map(*stage, done / len(jobs))
                    shown = time.monotonic()
            stage = reached
            yield self._map(*stage, (done + 1) / len(jobs))

    def _jobs(self) -> Iterator[tuple[Iterator[None], _Stage]]:
        """The work to do, each job with the stage that is reached when it is done."""
        question, sight = self.question, self.sight
        most = PLACES[question.enemies]
        stages = list(dict.fromkeys(_Stage(sight, every, min(places, most)) for every, places in _STAGES))
        if question.enemies == "moved":
            yield from self._guesses(stages[0])
        for stage in stages:
            looking = sight.look(self._rows(stage.every), stage.places)
            yield chain(self._find_places(), looking) if stage == stages[0] else looking, stage
        if question.assault:
            yield self._assaults(), stages[-1]
        if question.cover:
            yield self._cover(), stages[-1]

    def _guesses(self, first: _Stage) -> Iterator[tuple[Iterator[None], _Stage]]:
        """Jobs in which enemies stand still or go straight, since on dense meshes the first routes take seconds."""
        sight, rows = self.sight, self._rows(first.every)
        guess = SightMatrix(sight.scene, sight.model, sight.spots, sight.viewers, self.question.in_range)
        guess.places = [after_a_straight_move(sight.scene, viewer, first.places) for viewer in sight.viewers]
        for places in (1, first.places):
            yield guess.look(rows, places), _Stage(guess, first.every, places)

    def _find_places(self) -> Iterator[None]:
        sight, most = self.sight, PLACES[self.question.enemies]
        unhindered = without(sight.scene, sight.model)
        for column, viewer in enumerate(sight.viewers):
            if self.question.enemies == "zone":
                sight.places[column] = spread_out(deployment_spots(sight.scene, viewer), most)
            elif self.question.enemies == "moved":
                sight.places[column] = after_a_move(unhindered, viewer, most)
            yield

    def _rows(self, every: int) -> Ints:
        cells = np.floor(self.sight.spots[:, :2] / self.question.step)
        return np.flatnonzero((cells % every == every // 2).all(axis=1))

    def _assaults(self) -> Iterator[None]:
        sight, found = self.sight, np.zeros(self.sight.unproved.shape, bool)
        for column, viewer in enumerate(sight.viewers):
            found[:, column] = could_be_assaulted(sight.scene, sight.model, sight.spots, viewer)
            yield
        self.assaulted = found

    def _cover(self) -> Iterator[None]:
        sight = self.sight
        for row in dict.fromkeys(np.concatenate([self._rows(every) for every, _ in _STAGES]).tolist()):
            seeing = zip(sight.viewers, sight.places, sight.seen_from[row].tolist(), strict=True)
            if viewers := [(viewer, places[first]) for viewer, places, first in seeing if first != NOT_SEEN]:
                is_covered = is_covered_from_all(sight.scene, sight.model, sight.spots[row], viewers)
                self.when_seen[row] = COVERED if is_covered else OPEN
                yield

    def _map(self, sight: SightMatrix, every: int, places: int, progress: float) -> ThreatMap:
        rows = self._rows(every)
        return ThreatMap(
            model=sight.model,
            rules=sight.scene.rules,
            question=self.question,
            viewers=tuple(viewer.id for viewer in sight.viewers),
            positions=tuple(each[:places] for each in sight.places),
            assumptions=tuple(assumptions(self.sight, self.question, places, is_guess=sight is not self.sight)),
            cell=every * self.question.step,
            at=sight.spots[rows],
            seen=sight.seen_from[rows] != NOT_SEEN,
            unproved=sight.unproved[rows],
            assaulted=self.assaulted,
            when_seen=self.when_seen[rows],
            progress=progress,
        )
