"""The sight between some viewers and a model imagined at many spots, worked out a little at a time."""

import math
import threading
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..games import layout_of
from ..geometry import Flags, Floats, Ints
from ..geometry.cores import side_by_side
from ..progress import stop_if_asked
from ..rules.sight import Layout
from ..rules.spots import size_of, spread_out
from ..scene import Model, Scene
from .lookout import SAFE, THREATENED, UNPROVED, Lookout, range_of
from .stand_ins import without
from .threat_map import Enemies
from .whereabouts import Whereabouts, after_a_move, in_its_zone

# A viewer's best-spread places are listed for show. The first few settle most spots more quickly than a search would.
_PLACES_SHOWN, _PLACES_TRIED_FIRST = 24, 6
_LEAST_TASKS = 4


class SightMatrix:
    """Who sees each spot. Arrays have a row for each spot and a column for each viewer. All is unproved at first.

    Each step of the work yields the share of it that is done, and may be dropped there.
    """

    def __init__(
        self,
        scene: Scene,
        model: Model,
        spots: Floats,
        viewers: Sequence[Model],
        enemies: Enemies = "standing",
        in_range: bool = False,
    ) -> None:
        self.scene, self.model, self.spots, self.viewers, self._enemies = scene, model, spots, viewers, enemies
        lookouts = [Lookout(scene, each, model, range_of(scene, each) if in_range else None) for each in viewers]
        kinds = [_build_of(each) if enemies == "zone" else each.viewer.id for each in lookouts]
        one_of_each = dict(zip(kinds, lookouts, strict=True))
        self._lookouts, self._kinds = [*one_of_each.values()], [[*one_of_each].index(kind) for kind in kinds]
        self._whereabouts: dict[int, Whereabouts] = {}
        self._places = [np.array([each.viewer.at] * (enemies != "zone")).reshape(-1, 3) for each in self._lookouts]
        self._found = np.full((len(spots), len(self._lookouts)), UNPROVED, np.int8)
        self._looked, self._merging = np.zeros(len(spots), bool), threading.Lock()
        # The model is imagined elsewhere, so where it stands now it is in nobody's way.
        self._unhindered = without(scene, model)

    @property
    def places(self) -> tuple[Floats, ...]:
        """For each viewer, a few of the places where it may stand, well spread."""
        return tuple(self._places[kind] for kind in self._kinds)

    def seen(self, rows: Ints | slice = slice(None)) -> Flags:
        return self._found[rows][:, self._kinds] == THREATENED

    def unproved(self, rows: Ints | slice = slice(None)) -> Flags:
        return self._found[rows][:, self._kinds] == UNPROVED

    def glance(self, rows: Ints) -> Iterator[float]:
        """Finds who sees these spots without moving. That is quick, but proves no spot hidden from one who may move."""
        yield from _shares([self._glance(*task) for task in self._tasks(rows)])

    def look(self, rows: Ints) -> Iterator[float]:
        """Decides these spots. It repeats no work."""
        rows = rows[~self._looked[rows]]
        unsurveyed = [kind for kind in range(len(self._lookouts)) if kind not in self._whereabouts]
        yield from (0.0 for _ in side_by_side(map(self._survey, unsurveyed if self._enemies != "standing" else ())))
        yield from _shares([self._look(*task) for task in self._tasks(rows)])
        self._looked[rows] = True

    def look_for_open_shots(self, rows: Ints, found: Ints) -> Iterator[float]:
        """Raises `found`, for each of these decided spots, to the worst that a shot out of cover is proved to be."""
        yield from _shares([self._shoot(*task, found) for task in self._tasks(rows)])

    def _tasks(self, rows: Ints) -> list[tuple[int, Ints]]:
        """Each kind of viewer with the rows, or with parts of them where there are too few kinds to share out."""
        parts = np.array_split(rows, math.ceil(_LEAST_TASKS / max(len(self._lookouts), 1)))
        return [(kind, part) for kind in range(len(self._lookouts)) for part in parts]

    def _glance(self, kind: int, rows: Ints) -> Iterator[None]:
        found = np.full(len(rows), UNPROVED)
        for place in self._places[kind][:1]:
            yield from self._lookouts[kind].from_place(place, self.spots[rows], found)
        self._found[rows, kind] = found

    def _look(self, kind: int, rows: Ints) -> Iterator[None]:
        found = np.where(self._found[rows, kind] == THREATENED, THREATENED, SAFE)
        yield from self._from_everywhere(kind, self._lookouts[kind], rows, found)
        self._found[rows, kind] = found

    def _shoot(self, kind: int, rows: Ints, found: Ints) -> Iterator[None]:
        rows = rows[(self._found[rows, kind] == THREATENED) & (found[rows] != THREATENED)]
        own = np.full(len(rows), SAFE)
        yield from self._from_everywhere(kind, replace(self._lookouts[kind], needs_open_shot=True), rows, own)
        with self._merging:
            found[rows] = np.maximum(found[rows], own)

    def _from_everywhere(self, kind: int, lookout: Lookout, rows: Ints, found: Ints) -> Iterator[None]:
        for place in self._places[kind][:_PLACES_TRIED_FIRST]:
            yield from lookout.from_place(place, self.spots[rows], found)
        if kind in self._whereabouts:
            yield from lookout.from_anywhere(self._whereabouts[kind], self.spots[rows], found)

    def _survey(self, kind: int) -> Iterator[None]:
        viewer, stands = self._lookouts[kind].viewer, self._places[kind]
        if self._enemies == "moved":
            found = yield from after_a_move(self._unhindered, viewer)
        else:
            # A zone is the same whoever is looked for.
            known, build = layout_of(self.scene).once(_zones_surveyed), _build_of(self._lookouts[kind])
            found = known[build] = known.get(build) or (yield from in_its_zone(self.scene, viewer))
        self._whereabouts[kind] = found
        some = found.legal[:: 1 + len(found.legal) // 1000]
        self._places[kind] = spread_out(some, _PLACES_SHOWN, stands[0] if len(stands) else None)


def who_may_see(scene: Scene, model: Model, spots: Floats, enemies: Enemies) -> Flags:
    """For each spot and each of the model's enemies, whether it is not proved hidden there."""
    sight = SightMatrix(scene, model, spots, scene.enemies_of(model), enemies)
    for _ in sight.look(np.arange(len(spots))):
        stop_if_asked()
    return sight.seen() | sight.unproved()


def _build_of(lookout: Lookout) -> Hashable:
    """All that sets one viewer that is yet to deploy apart from another."""
    viewer, layout = lookout.viewer, layout_of(lookout.scene)
    return viewer.team, size_of(viewer), layout.eye_of(viewer), viewer.keywords, lookout.weapon_range


def _zones_surveyed(layout: Layout) -> dict[Hashable, Whereabouts]:
    return {}


def _shares(jobs: list[Iterator[None]]) -> Iterator[float]:
    return (finished / len(jobs) for finished in side_by_side(jobs))
