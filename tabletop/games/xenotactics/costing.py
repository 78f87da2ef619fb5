"""Each edition's cost formula, and the stats that it allows."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, final

from ...rules.campaign import Step
from ...rules.costing import Costing, having, model_count
from ...scene import Roster, Scene
from ...scene.keywords import keywords_of
from . import campaign
from .keywords import MASTER

BEST_SHOT, DEFENCE_FOR_HIT_POINTS = 8, 4


class _XenotacticsCosting(Costing):
    unit = "gc"
    usual_limit = 500
    ranges: Mapping[str, tuple[int, int]]

    def cost_of_stats(self, stats: Mapping[str, Any]) -> float | None:
        names = ("move", "attack", "defence", "quality")
        if any(name not in stats for name in names):
            return None
        move, attack, defence, quality = (stats[name] for name in names)
        return self.formula(move, attack, defence, quality, stats.get("health", 1))

    def formula(self, move: float, attack: float, defence: float, quality: float, health: float) -> float:
        """A model's cost in gc."""
        raise NotImplementedError

    def objections(self, roster: Roster) -> Iterator[str]:
        if model_count(having(roster, "leader")) > 1:
            yield "A warband has one leader at most."
        if model_count(having(roster, MASTER)) > 1:
            yield "A warband has one hivemind master at most."
        # Injuries and levels may take a veteran outside the limits.
        for member in (each for each in roster.members if not each.career):
            for stat, (least, most) in self.ranges.items():
                if not least <= member.figure.stats.get(stat, least) <= most:
                    yield f"{member.name}'s {stat} must be from {least} to {most}."


@final
class FirstEditionCosting(_XenotacticsCosting):
    ranges = MappingProxyType({"move": (3, 9), "attack": (3, 9), "defence": (1, 6), "quality": (3, 9)})

    def formula(self, move: float, attack: float, defence: float, quality: float, health: float) -> float:
        """The cost in gc. Hit points after the first are an ability, at six times the defence for each."""
        return round((move + 3 * attack + 5 * defence) * quality / 6) + 6 * defence * health * (health > 1)

    def objections(self, roster: Roster) -> Iterator[str]:
        yield from super().objections(roster)
        for member in roster.members:
            stats = member.equipped.stats
            if stats.get("health", 1) > 1 and stats.get("defence", DEFENCE_FOR_HIT_POINTS) < DEFENCE_FOR_HIT_POINTS:
                yield f"{member.name} needs a defence of {DEFENCE_FOR_HIT_POINTS} to have hit points."
            yield from campaign.unearned_by(member)

    def campaign_steps(self, roster: Roster, played: Scene | None = None) -> Mapping[str, Step]:
        return campaign.steps_for(self, roster, played)


@final
class SecondEditionCosting(_XenotacticsCosting):
    ranges = MappingProxyType({**FirstEditionCosting.ranges, "defence": (1, 7), "health": (1, 7)})

    def formula(self, move: float, attack: float, defence: float, quality: float, health: float) -> float:
        return round((move * quality + attack * quality + attack * defence) * (1 + health) / 2)

    def objections(self, roster: Roster) -> Iterator[str]:
        yield from super().objections(roster)
        if model_count(member for member in roster.members if member.figure.stats.get("attack", 0) >= BEST_SHOT) > 1:
            yield f"A warband has one model at most with an attack of {BEST_SHOT} or more."
        yield from _too_small_for_their_weapons(roster)


def _too_small_for_their_weapons(roster: Roster) -> Iterator[str]:
    for member in (each for each in roster.members if "big" not in keywords_of(each.equipped)):
        for arm in (each for each in member.arms if each.name.startswith("Monstrous strength")):
            yield f"{member.name} is not big, so it cannot take {arm.name}."
