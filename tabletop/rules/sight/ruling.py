"""A ruling on sight: the one value that the window, the command line and the pictures all show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...geometry import Vec, Volume
from ...geometry.sight.exposure import View
from ...scene import Weapon

# What can hold in a ruling, besides its effects and its weapon's range bands.
VISIBLE, TARGETABLE, IN_RANGE = "visible", "targetable", "range"


@dataclass(frozen=True)
class Reason:
    sentence: str
    section: str  # of the printed book

    def __str__(self) -> str:
        return f"{self.sentence} ({self.section})"


class HiddenShare(NamedTuple):
    """The one figure that players are given for how much of a target is hidden: the one that decides cover, if any."""

    view: View
    volume: Volume  # what it is a share of
    part: str = "the target"  # that in words, such as "its base"
    rule: str = ""  # a sentence on what gives cover
    limit: float = 0.0  # the share in that sentence
    how: str = ""  # by what and from where, unless that is by anything and from the ruling's eye

    @property
    def amount(self) -> str:
        """The share in words. It is never rounded to the limit, or to all or none."""
        share = 1 - self.view.seen
        if not len(self.view.hiders):
            return "none"
        if not 0.005 < share < 0.995:
            return "a sliver" if share < 0.5 else "all" if share == 1 else "nearly all"
        return f"{share:.1%}" if round(share, 2) == self.limit else f"{share:.0%}"


class Measurement(NamedTuple):
    kind: str  # such as "the height of"
    id: str

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"


class Doubt(NamedTuple):
    """One part of a ruling that a slip of the tape could change."""

    fact: str
    holds: bool  # as measured
    measurements: tuple[Measurement, ...]  # a slip in any one of them changes it


@dataclass(frozen=True)
class Ruling:
    """Whether the viewer sees the target, and why. Each field of `to_dict()` is also an attribute."""

    viewer: str  # "from" in `to_dict()`
    target: str | Vec  # "to"
    rules: str
    visible: bool
    proved: bool
    targetable: bool  # whether a ranged attack is allowed, weapon range aside
    line: tuple[Vec, Vec] | None
    blocked_by: tuple[str, ...]
    distance: float  # in inches
    exposure: float
    effects: tuple[str, ...]
    warnings: tuple[str, ...]
    house_rules: tuple[str, ...]  # those that decided any of this
    eye: Vec | None  # the viewer's best single point, when visible
    in_range: bool | None  # None if the viewer has no ranged weapon
    close_call: bool | None = None
    remeasure: tuple[str, ...] = ()  # the measurements that could change `visible`
    uncertain: tuple[str, ...] | None = None
    not_applied: tuple[str, ...] = ()  # rules of either model that may bear on it, and were left out

    # The rest is private, and is for showing the ruling.
    cited: tuple[Reason, ...] = ()
    in_cover: bool = False  # whether any effect protects the target
    covered_by: tuple[str, ...] = ()
    weapon: Weapon | None = None  # the one that `in_range` is about
    range_bands: Mapping[str, bool] = field(default_factory=dict, hash=False)  # whether the target is within each
    hidden: HiddenShare | None = field(default=None, compare=False)  # None unless a model or a cube is visible
    doubts: tuple[Doubt, ...] = ()
    extras: Mapping[str, Any] = field(default_factory=dict, hash=False)  # fields that only some games have

    @property
    def reasons(self) -> tuple[str, ...]:
        return tuple(map(str, self.cited))

    @property
    def cubes(self) -> int | None:
        return self.extras.get("cubes")

    @property
    def clear_distance(self) -> float | None:
        return self.extras.get("clear_distance")

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return {
            "from": self.viewer,
            "to": self.target if isinstance(self.target, str) else list(self.target),
            "rules": self.rules,
            "visible": self.visible,
            "proved": self.proved,
            "targetable": self.targetable,
            "line": self.line and [[round(length, 6) for length in end] for end in self.line],
            "blocked_by": list(self.blocked_by),
            "distance": round(self.distance, 6),
            "cubes": None,
            "exposure": round(self.exposure, 3),
            "eye": self.eye and [round(length, 6) for length in self.eye],
            "effects": list(self.effects),
            "in_range": self.in_range,
            "close_call": self.close_call,
            "uncertain": None if self.uncertain is None else list(self.uncertain),
            "remeasure": list(self.remeasure),
            "house_rules": list(self.house_rules),
            "reasons": list(self.reasons),
            "warnings": list(self.warnings),
            "not_applied": list(self.not_applied),
            **self.extras,
        }
