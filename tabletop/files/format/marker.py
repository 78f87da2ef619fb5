"""A [[marker]] table, to and from a `Marker`."""

from dataclasses import replace
from typing import Any

from ...scene import Board, Marker, SceneError, Terrain
from ...scene import parsers as read
from ...scene.parsers import Entry, Parser, given
from ...scene.positions import standing_point
from ...scene.units import base_text
from .board import written_place

WIDEST_MARKER = 12.0


_KEYS = ("id", "kind", "name", "at", "size", "team", "face_down", "carried_by", "until_round", "notes")
_PARSERS: dict[str, Parser[Any]] = {
    **dict.fromkeys(("id", "name", "team", "carried_by"), read.name),
    "kind": read.word,
    "size": lambda value: read.size_up_to(value, WIDEST_MARKER),
    "face_down": read.flag,
    "until_round": read.count,
    "notes": read.text,
}


def read_marker(table: object, spare_id: str, board: Board, terrain: Terrain) -> Marker:
    entry = Entry(table, _KEYS)
    marker = replace(Marker(spare_id, (0.0, 0.0, 0.0)), **entry.parsed(_PARSERS))
    if marker.until_round == 0:
        raise SceneError("until_round: rounds start at 1")
    if marker.carried_by and "at" not in entry:
        return marker
    at = entry.required("at", lambda at: standing_point(board, terrain, marker.as_model, written_place(board, at)))
    return replace(marker, at=at)


def marker_table(marker: Marker) -> dict[str, Any]:
    return given({key: getattr(marker, key) for key in _KEYS} | {"size": base_text(marker.size)})
