"""Attacks on an area, in values that name no game: what a player may place, and what comes of placing it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from ...geometry import Vec
from ...scene import Model, Scene, Weapon
from ..places import Place
from ..sight import AnySighting, Findings, Layout, Reason, Sighting
from ..sight.weapon_rules import is_within
from ..survey import Region
from ..wording import verdict_sentence


@dataclass(frozen=True)
class Shot:
    layout: Layout
    shooter: Model
    place: Place
    target: Model | None  # for a template that is aimed at a model
    size: float
    range: float | None  # in the game's units; None if it is unlimited or unknown
    judge: Callable[[Sighting], Findings]  # as the game judges an ordinary shot
    weapon: Weapon | None = None

    @property
    def scene(self) -> Scene:
        return self.layout.scene


@dataclass(frozen=True)
class Caught:
    model: str
    effects: tuple[str, ...]
    in_cover: bool
    reason: Reason


@dataclass
class Placement:
    """A placed template and whom it catches. They are listed even if the shot is not allowed, to show its effect."""

    template: str
    shooter: str
    aim: str | Vec  # a model's id, a cube's name or a point
    allowed: bool = True
    cited: list[Reason] = field(default_factory=list)
    outlines: list[Region] = field(default_factory=list)
    caught: list[Caught] = field(default_factory=list)
    line: tuple[Vec, Vec] | None = None  # the shooter's clear line to what it aims at
    cubes: list[str] = field(default_factory=list)  # those reached, in a game played in cubes
    not_applied: list[str] = field(default_factory=list)  # rules of the shooter or the caught that were left out

    @property
    def reasons(self) -> tuple[str, ...]:
        return tuple(map(str, self.cited))

    def require(self, holds: bool, sentence: str, section: str) -> None:
        """Records one condition of the shot, and forbids the shot unless it holds. The reasons against come first."""
        self.allowed = self.allowed and holds
        self.cited.insert(len(self.cited) if holds else 0, Reason(sentence, section))

    def refuse(self, reason: Reason) -> None:
        self.require(False, reason.sentence, reason.section)

    def require_sight(self, sighting: AnySighting, section: str) -> None:
        self.line = sighting.line
        self.require(sighting.line is not None, verdict_sentence(sighting), section)

    def require_range(self, distance: float, limit: float | None, section: str, unit: str = '"') -> None:
        away = f"The range is {round(distance, 2):g}{unit}"
        if limit is None:
            self.require(True, f"{away}, and no weapon given limits it.", section)
        else:
            is_near = is_within(distance, limit)
            self.require(is_near, f"{away}: {'within' if is_near else 'beyond'} the limit of {limit:g}.", section)

    def catch(self, model: Model, sentence: str, section: str, findings: Findings | None = None) -> None:
        """Lists the model as caught, with the effects in `findings`, whose reasons follow the sentence."""
        findings = findings or Findings()
        reason = Reason(" ".join([sentence, *(each.sentence for each in findings.reasons)]), section)
        self.caught.append(Caught(model.id, tuple(findings.effects), findings.in_cover, reason))

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON. Shapes are GeoJSON."""
        return {
            "template": self.template,
            "from": self.shooter,
            "to": self.aim if isinstance(self.aim, str) else list(self.aim),
            "allowed": self.allowed,
            "reasons": list(self.reasons),
            "caught": [
                {"id": each.model, "effects": list(each.effects), "reason": str(each.reason)} for each in self.caught
            ],
            "cubes": list(self.cubes),
            "not_applied": list(self.not_applied),
            "outlines": [each.to_dict() for each in self.outlines],
        }


@dataclass(frozen=True)
class Template:
    name: str
    title: str
    aimed_at: Literal["point", "model", "cube"]
    resolve: Callable[[Shot, Placement], None] = field(repr=False)
    size: float | None = None  # its usual reach in inches, if a weapon's `blast` or the player may change that
    range: float | None = None  # if the book fixes it; otherwise it is the weapon's
    suits: Callable[[Weapon], bool] | None = field(default=None, repr=False)  # the weapons to prefer, if none is named
