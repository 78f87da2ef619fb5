"""What a game has to show about a selected model, in values that name no game."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

import shapely

from ..scene import Model
from .sight import Reason

# What a region means, for choosing its colour. A "seen" region is exact, so it can replace sampled shading.
Tone = Literal["seen", "obscured", "danger", "support", "smoke"]


@dataclass(frozen=True)
class Region:
    """Part of the table to draw: the shape lies level at `z`, and reaches `height` inches above that."""

    title: str
    tone: Tone
    shape: shapely.Geometry
    z: float = 0.0
    height: float = 0.0

    def to_dict(self) -> dict[str, Any]:
        shape = json.loads(shapely.to_geojson(self.shape))
        return {"title": self.title, "z": self.z, "height": self.height, "shape": shape}


@dataclass(frozen=True)
class PollAnswer:
    model: str
    yes: bool
    reason: Reason


@dataclass(frozen=True)
class Poll:
    """One question, put about each of several models."""

    title: str
    answers: tuple[PollAnswer, ...]

    def to_dict(self) -> dict[str, Any]:
        answers = [{"id": each.model, "yes": bool(each.yes), "reason": str(each.reason)} for each in self.answers]
        return {"title": self.title, "answers": answers}


def poll_of(title: str, section: str, models: Iterable[Model], ask: Callable[[Model], tuple[bool, str]]) -> Poll:
    """A poll whose answers all cite one section. `ask` gives a model's yes or no, and the sentence that says why."""
    asked = ((model.id, *ask(model)) for model in models)
    return Poll(title, tuple(PollAnswer(id, yes, Reason(sentence, section)) for id, yes, sentence in asked))


@dataclass(frozen=True)
class Survey:
    """What a game has to say about one model's position. Only `to_dict()` is public."""

    regions: tuple[Region, ...] = ()
    polls: tuple[Poll, ...] = ()
    model: str = ""
    rules: str = ""

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON. Shapes are GeoJSON."""
        return {
            "model": self.model,
            "rules": self.rules,
            "questions": [poll.to_dict() for poll in self.polls],
            "regions": [region.to_dict() for region in self.regions],
        }
