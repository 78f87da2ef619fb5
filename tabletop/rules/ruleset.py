"""What a game must say for the referee to rule on it. A new game is one package that implements `Ruleset`."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from ..geometry.arrays import Flags
from ..geometry.obstacles import Placed
from ..geometry.sight.exposure import BestView, best_view, vantage_points
from ..geometry.sight.proof import prove
from ..geometry.sight.search import VISIBLE
from ..geometry.vectors import Vec
from ..geometry.volume import Volume, centre_of, is_point
from ..scene.model import Model
from ..scene.scene import Scene
from ..scene.schema import HouseRule, Schema
from ..scene.terrain import Piece
from .layout import Figures, Layout
from .ruling import Reason


@dataclass(frozen=True, eq=False)
class Sighting:
    """The geometric facts about one pair, for a game to interpret."""

    layout: Layout
    viewer: Model
    target: Model
    looks_from: Volume
    looks_at: Volume
    counted: Flags  # the obstacles that could forbid sight
    line: tuple[Vec, Vec] | None
    proved: bool
    blocked_by: tuple[str, ...]

    @property
    def scene(self) -> Scene:
        return self.layout.scene

    @cached_property
    def eyes(self) -> list[Vec]:
        """The single points that the viewer may choose from."""
        if is_point(self.looks_from):
            return [centre_of(self.looks_from)]
        return vantage_points(self.looks_from, self.looks_at) + ([self.line[0]] if self.line else [])

    def counting(self, pieces: Flags, models: Flags | bool) -> Flags:
        """Flags over all obstacles, leaving out the two models themselves."""
        pair = Figures.of(self.scene, [self.viewer]), Figures.of(self.scene, [self.target])
        return self.layout.counting(pieces, models, *pair)[0]

    def best_view(self, counted: Flags, of: Volume) -> BestView:
        return best_view(self.layout.obstacles, counted, self.eyes, of)

    def is_visible_past(self, counted: Flags) -> bool:
        """The proved verdict if other obstacles counted, for telling whether a reading decided it."""
        pair = np.array([self.looks_from]), np.array([self.looks_at])
        return bool(prove(self.layout.obstacles, *pair, counted[None]).verdicts[0] == VISIBLE)


@dataclass
class Findings:
    """What a game makes of a sighting. The first reason is for the verdict."""

    reasons: list[Reason] = field(default_factory=list)
    effects: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    house_rules: list[str] = field(default_factory=list)
    view: BestView | None = None  # of the whole target, if it is visible
    in_cover: bool = False
    covered_by: tuple[str, ...] = ()
    extras: dict[str, Any] = field(default_factory=dict)

    def add_effect(self, effect: str, reason: Reason) -> None:
        self.effects.append(effect)
        self.reasons.append(reason)

    def decided_by(self, rule: HouseRule, scene: Scene, section: str) -> None:
        """Say that another setting of this house rule would have changed the ruling."""
        setting = scene.setting(rule)
        whose = "Our reading" if setting == rule.default else "A house rule"
        self.house_rules.append(rule.name)
        self.reasons.append(Reason(f"{whose} decided this: {rule.choices[setting]} [{rule.name}].", section))


class Ruleset(Protocol):
    schema: Schema

    def looks_from(self, model: Model) -> Volume:
        """Where the model's lines of sight may start."""

    def as_target(self, model: Model) -> Volume:
        """Where lines of sight to it may end."""

    def model_obstacle(self, model: Model) -> Volume:
        """What it fills when it is in the way."""

    def piece_obstacle(self, piece: Piece) -> Placed:
        """What the piece fills when it is in the way."""

    def blocking(self, layout: Layout, viewers: Figures, targets: Figures) -> Flags:
        """For each pair, the obstacles that forbid sight. See `Layout.counting`."""

    def distance(self, viewer: Model, target: Model) -> float:
        """In inches, as the game measures."""

    def judge(self, sighting: Sighting) -> Findings: ...
