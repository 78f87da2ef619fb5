"""What a game has to show about a selected model, in values that name no game."""

import json
from dataclasses import dataclass
from typing import Any, Literal

import shapely

from ..sight.ruling import Reason

# What a region means, for choosing its colour. A "seen" region is exact, so it can replace sampled shading.
Tone = Literal["seen", "obscured", "danger", "support", "smoke"]


@dataclass(frozen=True)
class Region:
    """Part of the table to draw: the shape lies level at `z`, and reaches `height` above that."""

    title: str
    tone: Tone
    shape: shapely.Geometry
    z: float = 0.0
    height: float = 0.0

    def to_dict(self) -> dict[str, Any]:
        shape = json.loads(shapely.to_geojson(self.shape))
        return {"title": self.title, "z": self.z, "height": self.height, "shape": shape}


@dataclass(frozen=True)
class Answer:
    model: str
    yes: bool
    reason: Reason


@dataclass(frozen=True)
class Poll:
    """One question, put about each of several models."""

    title: str
    answers: tuple[Answer, ...]


@dataclass(frozen=True)
class Insights:
    regions: tuple[Region, ...] = ()
    polls: tuple[Poll, ...] = ()
