"""Who would see a model, at every spot where it could stand."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from ..geometry import Flags, Floats, Ints, Vec
from ..scene import Model

# What a spot is. Seen is for a spot whose cover was not asked about, or is not yet known.
HIDDEN, COVERED, SEEN, UNPROVED, OPEN, OUT_OF_RANGE = range(6)
STATES = ("hidden", "covered", "seen", "unproved", "open", "out-of-range")

Enemies = Literal["standing", "moved", "zone"]


@dataclass(frozen=True)
class MapQuestion:
    step: float = 0.5
    enemies: Enemies = "standing"  # where they look from: as they stand, after one move, or anywhere in their zone
    in_range: bool = False  # count only those whose longest weapon reaches
    cover: bool = False  # tell cover from open ground
    assault: bool = False  # also find who could get into close combat
    coarse_first: bool = True  # for a picture to show meanwhile; the finished map then takes a fifth longer
    wounds: bool = False  # also estimate the wounds that it would take


class Danger(NamedTuple):
    wounds: Floats  # for each spot, those to expect, up to the model's health
    death: Floats  # the chance of losing all of it


@dataclass(frozen=True, eq=False)
class ThreatMap:
    """Who sees the model where. Arrays have a row for each spot, and a column for each of the viewers."""

    model: Model
    rules: str
    question: MapQuestion
    viewers: tuple[str, ...]
    positions: tuple[Floats, ...]  # for each viewer, a few of the places where it may stand
    assumptions: tuple[str, ...]
    cell: float  # inches between the spots so far: the step, once the grid is complete
    at: Floats
    seen: Flags
    unproved: Flags
    assaulted: Flags | None
    when_seen: Ints  # one for each spot: COVERED from every viewer that sees it, OPEN to one, UNPROVED or just SEEN
    progress: float  # 1 for the finished map
    seen_from_afar: Flags | None = None  # by any viewer at any range, if only those in range count
    danger: Danger | None = None

    @property
    def states(self) -> Ints:
        """For each spot, an index into STATES. One with an unproved viewer is never hidden or covered."""
        states = np.where(self.seen.any(axis=1), self.when_seen, HIDDEN)
        states = np.where(self.unproved.any(axis=1) & (states <= COVERED), UNPROVED, states)
        return (
            states
            if self.seen_from_afar is None
            else np.where(self.seen_from_afar & (states == HIDDEN), OUT_OF_RANGE, states)
        )

    @property
    def counts(self) -> Ints:
        """For each spot, how many see it, or are not proved not to."""
        return (self.seen | self.unproved).sum(axis=1)

    def row_near(self, point: Vec) -> int | None:
        """The spot that stands for a point on some floor, if any is within a step of it."""
        gaps = np.linalg.norm(self.at - point, axis=1)
        return int(gaps.argmin()) if len(gaps) and gaps.min() <= self.cell else None

    @property
    def spots(self) -> list[dict[str, Any]]:
        lists = {"seen_by": self.seen, "unproved": self.unproved, "assaulted_by": self.assaulted}
        ids = np.array(self.viewers, object)
        return [
            {"at": at, **{key: ids[flags[row]].tolist() for key, flags in lists.items() if flags is not None}}
            | {"state": STATES[state]}
            | {
                key: round(float(values[row]), 4)
                for key, values in (self.danger._asdict() if self.danger else {}).items()
            }
            for row, (at, state) in enumerate(zip(self.at.tolist(), self.states.tolist(), strict=True))
        ]

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        model = self.model
        return {
            "model": model.id,
            "rules": self.rules,
            "step": self.question.step,
            "size": {"base": list(model.base), "base_shape": model.base_shape, "height": model.height},
            "viewers": {id: places.round(6).tolist() for id, places in zip(self.viewers, self.positions, strict=True)},
            "assumptions": list(self.assumptions),
            "spots": self.spots,
        }
