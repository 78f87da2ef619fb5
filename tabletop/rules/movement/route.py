"""A route to one spot, and the reach of a move."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ...geometry import AT_LIMIT, Floats, Vec
from ..sight import Reason


@dataclass(frozen=True)
class Route:
    """The cheapest legal way to a spot, or why there is none. Each field of `to_dict()` is also an attribute."""

    model: str
    to: Vec
    mode: str
    unit: str  # "inches" or "cubes"
    allowance: float | None  # how far one such move goes; None if the model's stats do not say
    cost: float | None = None  # None if there is no legal way
    path: tuple[Vec, ...] = ()
    steps: tuple[str, ...] = ()  # how each point after the first is reached: walk, climb, drop, jump, fly or warp
    effects: tuple[str, ...] = ()
    damage: int = 0  # from falls and hazards, before any roll that the book allows against it
    cited: tuple[Reason, ...] = ()
    falls: tuple[float, ...] = ()  # the height of each in `unit`, whether or not it hurts
    warnings: tuple[str, ...] = ()  # what makes the answer doubtful
    not_applied: tuple[str, ...] = ()  # rules of the model's that may bear on it, and were left out

    @property
    def in_reach(self) -> bool | None:
        """Whether one move is enough. None if there is a way but no allowance is known."""
        if self.cost is None:
            return False
        return None if self.allowance is None else self.cost <= self.allowance + AT_LIMIT

    @property
    def reasons(self) -> tuple[str, ...]:
        return tuple(map(str, self.cited))

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return {
            "model": self.model,
            "to": [round(length, 6) for length in self.to],
            "mode": self.mode,
            "cost": None if self.cost is None else round(self.cost, 6),
            "unit": self.unit,
            "allowance": self.allowance,
            "in_reach": self.in_reach,
            "path": [[round(length, 6) for length in point] for point in self.path],
            "steps": list(self.steps),
            "effects": list(self.effects),
            "damage": self.damage,
            "reasons": list(self.reasons),
            "warnings": list(self.warnings),
            "not_applied": list(self.not_applied),
        }


class Reach(NamedTuple):
    spots: Floats  # (n, 3): where the move may end
    costs: Floats
    step: float  # between neighbouring spots


class Remark(NamedTuple):
    """An effect that a route has on the model, such as a fall, with its reason."""

    effect: str
    reason: Reason
    damage: int = 0


def length_text(cost: float, unit: str) -> str:
    return f'{round(cost, 2):g}"' if unit == "inches" else f"{cost:g} cube{'s' * (cost != 1)}"
