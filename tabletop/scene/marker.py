"""Objectives, items and other tokens, which lie on the table and are in nobody's way."""

from dataclasses import dataclass, replace
from typing import Any

from ..geometry.vectors import Vec
from . import parsers as read
from .board import Board
from .errors import SceneError
from .model import Model
from .parsers import Entry, given
from .positions import standing_point, written_place
from .terrain import Terrain
from .units import MM_PER_INCH, base_text

USUAL_MARKER, WIDEST_MARKER = 30 / MM_PER_INCH, 12.0
_HEADROOM = 0.1
_KEYS = ("id", "kind", "name", "at", "size", "team", "face_down", "carried_by", "until_round", "notes")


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
        """Something that finds a floor as a model does."""
        return Model(self.id, "", self.at, (self.size, self.size), _HEADROOM)


def read_marker(table: object, spare_id: str, board: Board, terrain: Terrain) -> Marker:
    entry = Entry(table, _KEYS)
    marker = Marker(
        id=entry.optional("id", read.name, spare_id),
        at=(0.0, 0.0, 0.0),
        kind=entry.optional("kind", read.word, "objective"),
        size=entry.optional("size", lambda value: read.size_up_to(value, WIDEST_MARKER), USUAL_MARKER),
        name=entry.optional("name", read.name, ""),
        team=entry.optional("team", read.name, None),
        face_down=entry.optional("face_down", read.flag, False),
        carried_by=entry.optional("carried_by", read.name, None),
        until_round=entry.optional("until_round", _round, None),
        notes=entry.optional("notes", read.text, ""),
    )
    if marker.carried_by and "at" not in entry:
        return marker
    at = entry.required(
        "at", lambda place: standing_point(board, terrain, marker.as_model, written_place(board, place))
    )
    return replace(marker, at=at)


def _round(value: object) -> int:
    if read.count(value) < 1:
        raise SceneError("rounds start at 1")
    return read.count(value)


def marker_table(marker: Marker) -> dict[str, Any]:
    return given({key: getattr(marker, key) for key in _KEYS} | {"size": base_text(marker.size)})
