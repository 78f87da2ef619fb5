"""Models and their weapons."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ..geometry import Vec, Volume
from ..geometry.simplify import Drawable
from .skin import Skin, SkinReader

USUAL_BODY, SMALLEST_MODEL = 0.6, 0.1


@dataclass(frozen=True)
class Weapon:
    name: str
    figures: Mapping[str, Any] = field(default_factory=dict, hash=False)  # by the keys of the scene's own game
    notes: str = ""
    traits: tuple[str, ...] = ()  # in the book's words


@dataclass(frozen=True)
class Miniature:
    """A mesh that a model is drawn as. It never changes a ruling."""

    file: Path
    up: str
    # With the middle of its base's underside at the origin, and the top of its head at z = 1.
    figure: Drawable = field(compare=False, repr=False)
    skin: SkinReader = field(default=Skin, compare=False, repr=False)  # placed as the figure is

    def fitted(self, height: float) -> Drawable:
        return Drawable(self.figure.vertices * height, self.figure.faces)


@dataclass(frozen=True)
class Model:
    """One miniature. `id`, `team` and `at` (x, y, z in inches: the centre of the base's underside) are public."""

    id: str
    team: str
    at: Vec
    base: tuple[float, float]
    height: float
    base_shape: str = "round"
    turn: float = 0.0  # also its facing: 0 looks along x
    body: float = USUAL_BODY  # the body's width, as a share of the base's
    eye: float | None = None  # above the underside of the base, in games that look from an eye
    keywords: tuple[str, ...] = ()
    status: tuple[str, ...] = ()
    wounds: int = 0
    stats: Mapping[str, Any] = field(default_factory=dict, hash=False)
    weapons: tuple[Weapon, ...] = ()
    name: str = ""
    look: str | None = None
    notes: str = ""
    miniature: Miniature | None = None
    locked: bool = False  # a suggested deployment leaves it where it is
    cost: float | None = None  # in its game's points, with all its gear
    counters: Mapping[str, int] = field(default_factory=dict, hash=False)
    off_table: str | None = None  # why it is in the tray

    @property
    def label(self) -> str:
        return self.name or self.id

    @cached_property
    def volume(self) -> Volume:
        """The space that it fills: its base, up to the top of its head."""
        x, y, z = self.at
        angle = 0.0 if self.base_shape == "round" else math.radians(self.turn)
        (width, depth), cornered = self.base, float(self.base_shape == "rectangle")
        return Volume(x, y, z, z + self.height, width / 2, depth / 2, math.cos(angle), math.sin(angle), cornered)

    @cached_property
    def body_volume(self) -> Volume:
        volume = self.volume
        return volume._replace(half_width=volume.half_width * self.body, half_depth=volume.half_depth * self.body)
