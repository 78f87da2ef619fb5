"""Objectives, items and other tokens, which lie on the table and are in nobody's way."""

from dataclasses import dataclass

from ..geometry import Vec
from .model import Model
from .units import MM_PER_INCH

USUAL_MARKER = 30 / MM_PER_INCH
_HEADROOM = 0.1


@dataclass(frozen=True)
class Marker:
    id: str
    at: Vec  # where it last lay, while it is carried
    kind: str = "objective"
    size: float = USUAL_MARKER  # its diameter
    name: str = ""
    team: str | None = None
    face_down: bool = False
    carried_by: str | None = None  # a model's id
    until_round: int | None = None  # it leaves the table when this round ends
    notes: str = ""

    @property
    def as_model(self) -> Model:
        """A low model of its size, for finding the floor that it lies on."""
        return Model(self.id, "", self.at, (self.size, self.size), _HEADROOM)
