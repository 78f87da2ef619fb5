"""The [dispute] table, to and from a `Dispute`. Lengths stay as they were typed, and are checked when they are used."""

from dataclasses import fields, replace
from typing import Any

from ...scene import parsers as read
from ...scene.dispute import Dispute, Figure, Length, Obstacle
from ...scene.parsers import Entry, Parser, given

_MOST_OBSTACLES = 200


def _typed(value: object) -> Length:
    return value if isinstance(value, str) else read.number(value)


def _parsers(kind: type, /, **special: Parser[Any]) -> dict[str, Parser[Any]]:
    return {each.name: _typed for each in fields(kind)} | special


_FIGURE = _parsers(Figure, preset=read.text)
_OBSTACLE = _parsers(Obstacle, kind=read.text, touching=read.text, side_to_edge=read.flag)


def read_dispute(table: object, rules: str) -> Dispute:
    def figure(table: object) -> Figure:
        return Figure(**Entry(table, _FIGURE).parsed(_FIGURE))

    obstacles = read.list_of(lambda table: Obstacle(**Entry(table, _OBSTACLE).parsed(_OBSTACLE)), _MOST_OBSTACLES)
    parsers = _parsers(Dispute, rules=read.text, obstacles=obstacles, shooter=figure, target=figure, direct=read.flag)
    return replace(Dispute(rules, ""), **Entry(table, parsers).parsed(parsers))


def dispute_table(dispute: Dispute) -> dict[str, Any]:
    figures = {"shooter": _unusual(dispute.shooter), "target": _unusual(dispute.target)}
    table = vars(dispute) | figures | {"obstacles": [_unusual(each) for each in dispute.obstacles]}
    return given(table) | {"distance": dispute.distance}


def _unusual(readings: Figure | Obstacle) -> dict[str, Any]:
    return {each.name: value for each in fields(readings) if (value := getattr(readings, each.name)) != each.default}
