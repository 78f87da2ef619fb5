"""A game's insights on one model, as an answer that programs can read."""

from dataclasses import dataclass
from typing import Any

from .insights import Insights, Roster


@dataclass(frozen=True)
class Survey:
    model: str
    rules: str
    insights: Insights

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON. Shapes are GeoJSON."""
        return {
            "model": self.model,
            "rules": self.rules,
            "questions": list(map(_question, self.insights.rosters)),
            "regions": [region.to_dict() for region in self.insights.regions],
        }


def _question(roster: Roster) -> dict[str, Any]:
    answers = [{"id": each.model, "yes": bool(each.yes), "reason": str(each.reason)} for each in roster.answers]
    return {"title": roster.title, "answers": answers}
