"""Named deployments, kept with the scene so that they can be compared and laid out again."""

from dataclasses import dataclass

from ..geometry import Vec


@dataclass(frozen=True)
class PlannedPlace:
    model: str  # an id. The plan outlives the model, which may be in reserve or killed
    at: Vec
    turn: float = 0.0


@dataclass(frozen=True)
class Plan:
    name: str
    places: tuple[PlannedPlace, ...] = ()
    notes: str = ""
