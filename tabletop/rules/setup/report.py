"""The result of checking a table."""

from dataclasses import dataclass, field
from typing import Any

import shapely


@dataclass(frozen=True)
class SetupIssue:
    code: str
    ids: tuple[str, ...]
    message: str
    where: shapely.Geometry | None = field(default=None, compare=False)  # to draw, if the ids do not show it

    def to_dict(self) -> dict[str, Any]:
        return {"code": self.code, "ids": list(self.ids), "message": self.message}


@dataclass(frozen=True)
class SetupReport:
    """A table's faults, which break a rule, and advice on what is legal but may play badly."""

    faults: tuple[SetupIssue, ...]
    advice: tuple[SetupIssue, ...]

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return {"faults": [each.to_dict() for each in self.faults], "advice": [each.to_dict() for each in self.advice]}
