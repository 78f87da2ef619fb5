"""The sight between some viewers and a model imagined at many spots, worked out a little at a time."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..games import layout_of, ruleset_of
from ..geometry import Floats, Ints
from ..geometry.sight.search import UNPROVED, VISIBLE
from ..rules.profiles import longest_weapon
from ..rules.sight import ModelBatch
from ..scene import Model, Scene

# Pairs proved between one chance to give up and the next.
_BATCH = 16_384
NOT_SEEN = -1


class SightMatrix:
    """Who sees each spot. `seen_from` has, for each spot and viewer, the first of its places that does, or NOT_SEEN."""

    def __init__(
        self, scene: Scene, model: Model, spots: Floats, viewers: Sequence[Model], in_range: bool = False
    ) -> None:
        self.scene, self.model, self.spots, self.viewers, self._in_range = scene, model, spots, viewers, in_range
        self.places = [np.array([viewer.at]) for viewer in viewers]
        self.seen_from = np.full((len(spots), len(viewers)), NOT_SEEN, np.int16)
        self.unproved = np.zeros(self.seen_from.shape, bool)
        self._tried = np.zeros(len(spots), np.int16)

    def look(self, rows: Ints, places: int) -> Iterator[None]:
        """Try these spots from each viewer's first few places. It pauses after each batch, and repeats no work."""
        for place in range(min(places, max(map(len, self.places), default=0))):
            due = rows[self._tried[rows] == place]
            has_place = np.array([place < len(each) for each in self.places])
            columns, found = np.nonzero(((self.seen_from[due] == NOT_SEEN) & has_place).T)
            for first in range(0, len(found), _BATCH):
                self._prove(due[found[first : first + _BATCH]], columns[first : first + _BATCH], place)
                yield
            self._tried[due] = place + 1

    def _prove(self, rows: Ints, columns: Ints, place: int) -> None:
        scene, layout = self.scene, layout_of(self.scene)
        shifts = np.array(
            [
                places[place] - each.at if place < len(places) else np.zeros(3)
                for each, places in zip(self.viewers, self.places, strict=True)
            ]
        )
        viewers = ModelBatch(ModelBatch.of(scene, self.viewers).models[columns], shifts[columns])
        if self._in_range:
            kept = self._are_in_range(viewers, rows, columns)
            rows, columns, viewers = rows[kept], columns[kept], ModelBatch(viewers.models[kept], viewers.shift[kept])
        verdicts = layout.prove(viewers, ModelBatch.imagined(scene, self.model, self.spots[rows]))[0].verdicts
        self.seen_from[rows[verdicts == VISIBLE], columns[verdicts == VISIBLE]] = place
        self.unproved[rows, columns] = (self.unproved[rows, columns] | (verdicts == UNPROVED)) & (verdicts != VISIBLE)

    def _are_in_range(self, viewers: ModelBatch, rows: Ints, columns: Ints) -> Ints:
        scene, layout, kept = self.scene, layout_of(self.scene), np.ones(len(rows), bool)
        shooters = viewers.select(layout.targets)
        targets = ModelBatch.imagined(scene, self.model, self.spots[rows]).select(layout.targets)
        for column in np.unique(columns):
            if (limit := range_of(scene, self.viewers[column])) is not None:
                own = columns == column
                kept[own] = ruleset_of(scene).movement.are_in_range(layout, shooters[own], targets[own], limit)
        return np.flatnonzero(kept)


def range_of(scene: Scene, model: Model) -> float | None:
    """The range of the model's longest weapon. None if it has no weapons, or one with no limit."""
    weapon = longest_weapon(scene, model)
    return weapon.figures["range"] if weapon and all("range" in each.figures for each in model.weapons) else None
