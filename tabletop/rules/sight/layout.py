"""A scene's obstacles and volumes under one game's sight, and the `LineRules` that the game supplies for them."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from ...geometry import Flags, Floats, Ints, Volume
from ...geometry.footprint import base_to_base
from ...geometry.obstacles import Obstacles, Placed, pack
from ...geometry.sight.proof import BUDGET, CHUNK, prove
from ...geometry.sight.search import HIDDEN, VISIBLE, Proofs
from ...scene import Board, Model, Piece, Scene, Schema, Terrain
from ..places import Place
from ..reliance import relies_on_place
from .columns import column_at, column_of

Fact = TypeVar("Fact")


class ModelBatch(NamedTuple):
    """Some of a scene's models, each perhaps imagined somewhere else. One row for each question in a batch."""

    models: Ints  # indices into the scene's models
    shift: Floats  # (n, 3), from where the model really is

    @classmethod
    def of(cls, scene: Scene, models: Sequence[Model]) -> "ModelBatch":
        return cls(np.array([scene.model_index[model.id] for model in models], np.int64), np.zeros((len(models), 3)))

    @classmethod
    def imagined(cls, scene: Scene, model: Model, spots: Floats) -> "ModelBatch":
        return cls(np.full(len(spots), scene.model_index[model.id]), spots - model.at)

    def rows(self, chosen: Ints | Flags) -> "ModelBatch":
        return ModelBatch(self.models[chosen], self.shift[chosen])

    @property
    def are_imagined(self) -> bool:
        return bool(np.count_nonzero(self.shift))

    def select(self, volumes: Floats) -> Floats:
        """The batch's volumes, moved by `shift`, given one volume for each of the scene's models."""
        chosen = volumes[self.models]
        if self.are_imagined:
            chosen[:, :4] += self.shift[:, (0, 1, 2, 2)]
        return chosen


class Blocking(NamedTuple):
    """What can stop sight, as flags over all of a layout's obstacles, with a row for each viewer and target."""

    counted: Flags  # those that stop the lines that meet them
    forbidding: Flags | None = None  # those that deny sight by rule, wherever the lines run


class LineRules(Protocol):
    """Where a game's lines of sight start and end, what stops them, and how it measures.

    The methods with bodies describe true line of sight between whole models; a game overrides what differs.
    """

    schema: Schema

    def posed(self, scene: Scene, model: Model) -> Model:
        """The model as sight treats it on this table. The next three methods are given this one."""
        return model

    def looks_from(self, model: Model) -> Volume:
        """The volume in which the model's lines of sight may start."""
        return self.as_target(model)

    def as_target(self, model: Model) -> Volume:
        """The volume in which lines of sight to the model may end."""
        return model.volume

    def model_obstacle(self, model: Model) -> Volume:
        """The volume that the model fills when it is in the way."""
        return model.body_volume

    def piece_obstacle(self, piece: Piece, board: Board) -> Placed:
        """The solid that the piece fills when it is in the way."""
        return piece.placed

    def screens(self, terrain: Terrain) -> Sequence[Piece]:
        """The pieces that may also block at any height. Each gets a second obstacle, for `blocking` to count."""
        return ()

    def blocking(self, layout: "Layout", viewers: ModelBatch, targets: ModelBatch) -> Blocking:
        """For each viewer and its target, the obstacles that stop sight. `Layout.counting` builds the flags."""

    def blocking_towards(self, layout: "Layout", viewer: ModelBatch, place: Place) -> Blocking:
        """The obstacles that stop one viewer's sight of a point or a cube, as a batch of one."""

    def gap(self, one: Volume, other: Volume) -> float:
        """The inches between two volumes, as the game measures."""
        return base_to_base(one, other)

    def distance(self, viewer: Model, target: Model | Place) -> float:
        """The inches from the viewer to the target, as the game measures."""
        return self.gap(self.as_target(viewer), self.as_target(target) if isinstance(target, Model) else target.extent)

    def range_between(self, scene: Scene, one: Model, other: Model) -> float:
        """How far apart they are in the units of the game's ranges, which by default are inches."""
        return self.distance(one, other)


@dataclass(frozen=True, eq=False)
class Layout:
    """A scene's obstacles (pieces, then models, then screens) and its models' volumes, a row for each.

    A screen is a second obstacle for a piece: its outline, at every height.
    """

    scene: Scene
    sight: LineRules
    obstacles: Obstacles
    ids: tuple[str, ...]
    true_volumes: Floats
    eyes: Floats
    targets: Floats
    _known: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, scene: Scene, sight: LineRules) -> "Layout":
        models, screens = [sight.posed(scene, each) for each in scene.models], sight.screens(scene.terrain)
        placed = [
            *(sight.piece_obstacle(piece, scene.board) for piece in scene.terrain),
            *(column_at(sight.model_obstacle(model)) for model in models),
            *map(column_of, screens),
        ]
        return cls(
            scene,
            sight,
            pack(placed),
            ids=(*(each.id for each in scene.terrain), *scene.model_index, *(each.id for each in screens)),
            true_volumes=_rows([model.volume for model in models]),
            eyes=_rows([sight.looks_from(model) for model in models]),
            targets=_rows([sight.as_target(model) for model in models]),
        )

    @property
    def layout(self) -> "Layout":
        """Itself, so that it can stand in for a referee."""
        return self

    @property
    def is_flat(self) -> bool:
        """Whether heights never matter in this game."""
        return self.sight.schema.is_flat

    @cached_property
    def first_model(self) -> int:
        return len(self.scene.terrain)

    @cached_property
    def first_screen(self) -> int:
        return self.first_model + len(self.scene.models)

    @cached_property
    def enemies(self) -> Flags:
        """For every two models, whether they are enemies."""
        scene = self.scene
        one_per_team = {model.team: model for model in scene.models}
        hostile = [[scene.are_enemies(one, other) for other in one_per_team.values()] for one in one_per_team.values()]
        teams = [list(one_per_team).index(model.team) for model in scene.models]
        return np.array(hostile, bool, ndmin=2)[teams][:, teams]

    def having(self, *traits: str) -> Flags:
        """For each piece, whether it has any of these. A door that stands open has none, since it does nothing."""
        return self.once(_having, *traits)

    def areas_having(self, *traits: str) -> Flags:
        return self.once(_areas_having, *traits)

    def row(self, model: Model) -> int:
        return self.scene.model_index[model.id]

    def eye_of(self, model: Model) -> Volume:
        return Volume(*self.eyes[self.row(model)].tolist())

    def volume_of(self, model: Model) -> Volume:
        """The volume in which lines of sight to the model may end."""
        return Volume(*self.targets[self.row(model)].tolist())

    def once(self, work_out: Callable[..., Fact], *details: Hashable) -> Fact:
        """`work_out(layout, *details)`, kept for as long as the scene lives."""
        key = work_out, details
        if key not in self._known:
            self._known[key] = work_out(self, *details)
        return self._known[key]

    def about_all(self, work_out: Callable[..., Flags], *details: Hashable) -> Flags:
        """`work_out(layout, volumes, *details)` for every model where it stands."""
        return self.once(_for_every_model, work_out, *details)

    def about(self, batch: ModelBatch, work_out: Callable[..., Flags], *details: Hashable) -> Flags:
        """`work_out(layout, volumes, *details)` for the models of the batch, where it imagines them."""
        if batch.are_imagined:
            return work_out(self, batch.select(self.true_volumes), *details)
        return self.about_all(work_out, *details)[batch.models]

    def counting(
        self, pieces: Flags | bool, models: Flags | bool, *ends: ModelBatch, screens: Flags | bool = False
    ) -> Flags:
        """One row of flags over all obstacles for each pair. Nobody at either end is in the way."""
        first_model, first_screen, rows = self.first_model, self.first_screen, np.arange(len(ends[0].models))
        counted = np.empty((len(rows), len(self.ids)), bool)
        counted[:, :first_model], counted[:, first_model:first_screen] = pieces, models
        counted[:, first_screen:] = screens
        for batch in ends:
            counted[rows, first_model + batch.models] = False
        return counted

    def named(self, indices: Ints) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.ids[index] for index in indices.tolist()))

    def prove_past(
        self, blocking: Blocking, eyes: Floats, targets: Floats, budget: int = BUDGET, chunk: int = CHUNK
    ) -> Proofs:
        proofs = prove(self.obstacles, eyes, targets, blocking.counted, budget, chunk=chunk)
        if blocking.forbidding is not None:
            denied = blocking.forbidding.any(axis=1)
            proofs.verdicts[denied], proofs.blamed[denied] = HIDDEN, blocking.forbidding[denied]
        return proofs

    def prove(self, viewers: ModelBatch, targets: ModelBatch) -> tuple[Proofs, Blocking]:
        blocking = self.sight.blocking(self, viewers, targets)
        return self.prove_past(blocking, viewers.select(self.eyes), targets.select(self.targets)), blocking

    def sees(self, viewers: Sequence[Model], targets: Sequence[Model]) -> Flags:
        """For each viewer and target, whether it is visible. A lone viewer or target is paired with all the others."""
        relies_on_place()
        if not viewers or not targets:
            return np.zeros(0, bool)
        pairs = max(len(viewers), len(targets))
        ends = (ModelBatch.of(self.scene, [*models] * (pairs // len(models))) for models in (viewers, targets))
        return self.prove(*ends)[0].verdicts == VISIBLE


def _rows(volumes: list[Volume]) -> Floats:
    return np.array(volumes, float).reshape(-1, len(Volume._fields))


def _having(layout: Layout, *traits: str) -> Flags:
    return layout.scene.terrain.having(*traits) & layout.once(_closed)


def _areas_having(layout: Layout, *traits: str) -> Flags:
    return layout.having(*traits) & ~layout.scene.terrain.bodies


def _closed(layout: Layout) -> Flags:
    return np.array([not piece.is_open for piece in layout.scene.terrain], bool)


def _for_every_model(layout: Layout, work_out: Callable[..., Flags], *details: Hashable) -> Flags:
    return work_out(layout, layout.true_volumes, *details)
