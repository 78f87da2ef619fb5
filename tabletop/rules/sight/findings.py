"""What a game makes of a sighting."""

from dataclasses import dataclass, field
from typing import Any

from ...geometry.sight.exposure import View
from ...scene import HouseRule, Scene
from .ruling import HiddenShare, Reason


@dataclass
class Findings:
    """A game's reasons and effects for one sighting, gathered as it judges. The first reason is for the verdict."""

    reasons: list[Reason] = field(default_factory=list)
    effects: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    house_rules: list[str] = field(default_factory=list)
    view: View | None = None  # of the whole target, if it is visible
    hidden: HiddenShare | None = None  # set where cover rests on a share. Otherwise it comes from `view`
    targetable: bool | None = None  # set where a rule parts this from being visible
    in_cover: bool = False
    covered_by: tuple[str, ...] = ()
    cover_effect: str = ""  # the effect that `in_cover` comes of, if one does
    extras: dict[str, Any] = field(default_factory=dict)

    def add_reason(self, sentence: str, section: str) -> None:
        self.reasons.append(Reason(sentence, section))

    def add_effect(self, effect: str, reason: Reason) -> None:
        self.effects.append(effect)
        self.reasons.append(reason)

    def add_cover(self, effect: str, sources: tuple[str, ...], reason: Reason) -> None:
        self.add_effect(effect, reason)
        self.in_cover, self.covered_by, self.cover_effect = True, sources, effect

    def drop_effect(self, effect: str, reason: Reason) -> None:
        self.effects.remove(effect)
        self.reasons.append(reason)
        if effect == self.cover_effect:
            self.in_cover, self.covered_by = False, ()

    def forbid_attack(self, reason: Reason) -> None:
        self.targetable = False
        self.reasons.append(reason)

    def decided_by(self, rule: HouseRule, scene: Scene, section: str) -> None:
        """Records that another setting of this house rule would have changed the ruling."""
        setting = scene.setting(rule)
        whose = "Our reading" if setting == rule.default else "A house rule"
        self.house_rules.append(rule.name)
        self.reasons.append(Reason(f"{whose} decided this: {rule.choices[setting]} [{rule.name}].", section))
