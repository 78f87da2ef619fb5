"""The geometric facts about one viewer and one target, for a game to interpret."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from ...geometry import Flags, Vec
from ...geometry.sight.best_eye import best_eyes
from ...geometry.sight.centred_line import centred_line
from ...geometry.sight.exposure import View, top_centre, view_from
from ...geometry.sight.proof import blockers, pieces_between, prove
from ...geometry.sight.search import HIDDEN, UNPROVED, VISIBLE, Proofs
from ...geometry.volume import Volume, centre_of, is_point
from ...scene import HouseRule, Model, Scene, Setting
from ..places import Place
from ..reliance import relies_on_place
from .layout import Blocking, Layout, ModelBatch

Target = TypeVar("Target", bound=Model | Place, covariant=True)
_skips_exposure = ContextVar("skips exposure", default=False)


@contextmanager
def without_exposure() -> Iterator[None]:
    """Rulings made inside have no true `exposure`, `eye` or hidden share, which can cost far more than all the rest.

    Attacks go by none of those. It is for weighing very many attacks, whose rulings nobody sees.
    """
    token = _skips_exposure.set(True)
    try:
        yield
    finally:
        _skips_exposure.reset(token)


@dataclass(frozen=True, eq=False)
class SightingOf(Generic[Target]):
    """The proved facts about one viewer's sight of one target: a clear line, or what blocks every line."""

    layout: Layout
    viewer: Model
    target: Target
    ends: tuple[ModelBatch, ...]  # for each of `models`
    looks_from: Volume
    looks_at: Volume
    counted: Flags  # the obstacles that could forbid sight
    line: tuple[Vec, Vec] | None
    proved: bool
    blocked_by: tuple[str, ...]
    forbidden_by: tuple[str, ...]  # what denies sight by rule; the target itself, if it is cloaked

    @property
    def scene(self) -> Scene:
        return self.layout.scene

    @property
    def models(self) -> list[Model]:
        """The viewer, then the target if that is a model."""
        return [end for end in (self.viewer, self.target) if isinstance(end, Model)]

    @property
    def first_eye(self) -> Vec:
        return top_centre(self.looks_from)

    def counting(self, pieces: Flags | bool, models: Flags | bool) -> Flags:
        """Flags over all obstacles, leaving out the viewer and the target."""
        return self.layout.counting(pieces, models, *self.ends)[0]

    def view_from(self, eye: Vec, counted: Flags, of: Volume) -> View:
        return view_from(self.layout.obstacles, counted, eye, of)

    def best_view(self, counted: Flags, of: Volume, among: Volume | None = None, enough: float = 0.0) -> View:
        """The view from the viewer's best single point, or from the best in the volume `among`.

        Given `enough`, any point that sees that share will do, and if none does the view is from the first tried.
        """
        eyes = among or self.looks_from
        if not enough and _skips_exposure.get():
            return View(top_centre(eyes), 1.0, np.zeros(0, np.int64))
        if is_point(eyes):
            return self.view_from(centre_of(eyes), counted, of)
        found = best_eyes(self.layout.obstacles, np.array([eyes]), np.array([of]), counted[None], enough)
        eye, is_proved = tuple(found.eyes[0].tolist()), bool(found.proved[0])
        if found.seen[0] == 1:
            return View(eye, 1.0, np.zeros(0, np.int64))
        # The proved line may run through a gap that is too small to count as a view.
        eye = self.line[0] if self.line and not (found.seen[0] or enough) else eye
        return self.view_from(eye, counted, of)._replace(is_proved=is_proved)

    def would_flip(self, counted: Flags) -> bool:
        """Whether the proved verdict would differ if other obstacles counted: that is, a reading decided it."""
        is_visible = self.line is not None
        if not np.count_nonzero(counted > self.counted if is_visible else counted < self.counted):
            return False
        pair = np.array([self.looks_from]), np.array([self.looks_at])
        return bool(prove(self.layout.obstacles, *pair, counted[None]).verdicts[0] == VISIBLE) != is_visible

    def turns_on(self, rule: HouseRule, counted_if: Callable[[Setting], Flags]) -> bool:
        """Whether another setting of the house rule would flip the verdict. `counted_if` gives a batch of one."""
        others = (setting for setting in rule.choices if setting != self.scene.setting(rule))
        return any(self.would_flip(counted_if(setting)[0]) for setting in others)


Sighting = SightingOf[Model]
PlaceSighting = SightingOf[Place]
AnySighting = SightingOf[Model | Place]
AnyTarget = TypeVar("AnyTarget", bound=Model | Place)


def prove_one(layout: Layout, viewer: Model, target: Model | Place) -> tuple[Proofs, Blocking, tuple[ModelBatch, ...]]:
    """The proof for one viewer and target, what could block it, and the models at its ends: each a batch of one."""
    viewers = ModelBatch.of(layout.scene, [viewer])
    if isinstance(target, Model):
        targets = ModelBatch.of(layout.scene, [target])
        return *layout.prove(viewers, targets), (viewers, targets)
    relies_on_place()
    blocking = layout.sight.blocking_towards(layout, viewers, target)
    return layout.prove_past(blocking, viewers.select(layout.eyes), np.array([target.volume])), blocking, (viewers,)


def sighting_of(layout: Layout, viewer: Model, target: AnyTarget) -> SightingOf[AnyTarget]:
    proofs, blocking, ends = prove_one(layout, viewer, target)
    volumes = layout.eye_of(viewer), layout.volume_of(target) if isinstance(target, Model) else target.volume
    verdict, counted = proofs.verdicts[0], blocking.counted[0]
    forbidden_by = () if blocking.forbidding is None else layout.named(np.flatnonzero(blocking.forbidding[0]))
    line, blocked_by = None, tuple[str, ...]()
    if verdict == VISIBLE:
        start, end = centred_line(layout.obstacles, counted, *volumes, proofs.lines[0]).tolist()
        line = tuple(start), tuple(end)
    elif verdict == HIDDEN:
        is_open = bool(forbidden_by) and not len(pieces_between(layout.obstacles, counted, *volumes))
        in_the_way = () if is_open else layout.named(blockers(layout.obstacles, counted, *volumes, proofs.blamed[0]))
        blocked_by = tuple(id for id in dict.fromkeys(forbidden_by + in_the_way) if id != target.id)
    proved = bool(verdict != UNPROVED)
    return SightingOf(layout, viewer, target, ends, *volumes, counted, line, proved, blocked_by, forbidden_by)
