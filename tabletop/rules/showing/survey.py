"""A game's insights on one model, as an answer that programs can read."""

from dataclasses import dataclass
from typing import Any

from .insights import Insights, Poll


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
            "questions": list(map(_question, self.insights.polls)),
            "regions": [region.to_dict() for region in self.insights.regions],
        }


def _question(poll: Poll) -> dict[str, Any]:
    answers = [{"id": each.model, "yes": bool(each.yes), "reason": str(each.reason)} for each in poll.answers]
    return {"title": poll.title, "answers": answers}
