"""What a game must say for the referee to rule on it."""

from collections.abc import Sequence
from typing import Protocol

from ..geometry.footprint import base_to_base
from ..geometry.obstacles import Placed
from ..geometry.volume import Volume
from ..scene.board import Board
from ..scene.model import Model
from ..scene.scene import Scene
from ..scene.schema import Schema
from ..scene.terrain import Piece, Terrain
from .areas.templates import Template
from .places import Place
from .showing.insights import Insights
from .sight.findings import Findings
from .sight.layout import Blocking, Layout, Lineup
from .sight.ruling import Reason, Ruling
from .sight.sighting import PlaceSighting, Sighting
from .wording import verdict_sentence


class Ruleset(Protocol):
    """The methods with bodies describe true line of sight between whole models; a game overrides what differs."""

    schema: Schema
    templates: tuple[Template, ...]
    statuses: tuple[str, ...] = ("down",)  # those that a player can put on a model
    sight_section: str  # where the book defines line of sight

    def posed(self, scene: Scene, model: Model) -> Model:
        """The model as sight treats it on this table. The next three methods are given this one."""
        return model

    def looks_from(self, model: Model) -> Volume:
        """Where the model's lines of sight may start."""
        return self.as_target(model)

    def as_target(self, model: Model) -> Volume:
        """Where lines of sight to it may end."""
        return model.volume

    def model_obstacle(self, model: Model) -> Volume:
        """What it fills when it is in the way."""
        return model.body_volume

    def piece_obstacle(self, piece: Piece, board: Board) -> Placed:
        """What the piece fills when it is in the way."""
        return piece.placed

    def screens(self, terrain: Terrain) -> Sequence[Piece]:
        """The pieces that may also block at any height."""
        return ()

    def blocking(self, layout: Layout, viewers: Lineup, targets: Lineup) -> Blocking:
        """For each pair, the obstacles that forbid sight. See `Layout.counting`."""

    def blocking_towards(self, layout: Layout, viewer: Lineup, place: Place) -> Blocking:
        """The same, for one viewer and a point or a cube."""

    def gap(self, one: Volume, other: Volume) -> float:
        """In inches, as the game measures."""
        return base_to_base(one, other)

    def distance(self, viewer: Model, target: Model | Place) -> float:
        return self.gap(self.as_target(viewer), self.as_target(target) if isinstance(target, Model) else target.extent)

    def range_text(self, ruling: Ruling) -> str:
        """The range as this game's players would say it."""
        return f'{ruling.distance:.1f}"'

    def cover_text(self, ruling: Ruling) -> str:
        """What its players call the way that the target is protected."""
        return "In cover"

    def judge(self, sighting: Sighting) -> Findings: ...

    def judge_place(self, sighting: PlaceSighting) -> Findings:
        return Findings([Reason(verdict_sentence(sighting), self.sight_section)])

    def insights(self, layout: Layout, model: Model) -> Insights:
        """What a player wants to know on selecting the model."""

    def deployment_depth(self, board: Board) -> float:
        """How far the usual deployment zones reach from two facing edges."""
