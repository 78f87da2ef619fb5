"""The terrain draft."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import shapely

from ...geometry.tolerances import AT_LIMIT
from ...scene.kit import kit_piece
from ...scene.placing import position
from ...scene.scene import Scene
from ...scene.terrain import Piece
from ..turns.deployment import open_deployment
from ..turns.questions import Question
from ..turns.table import Table
from ..turns.turns import Choice

DRAFT, POOL = "terrain", "terrain pool"
SETTING_UP = "2.5 Setting Up a Game"
FROM_EDGES, APART = 6.0, 2.0
TEMPLATES = (
    *("template-obstructing-large", *["template-obstructing-small"] * 2),
    *(*["template-low-square"] * 2, *["template-low-long"] * 2, "template-obscuring", "template-difficult"),
)


def open_draft(table: Table) -> None:
    """A table that already has terrain keeps it, and has no draft."""
    if len(table.scene.terrain):
        open_deployment(table, table.game.teams)
    else:
        table.remember(POOL, TEMPLATES)
        table.update(phase=DRAFT, turn=table.game.teams[0])


def draft_choices(table: Table) -> Iterator[Choice]:
    for name in dict.fromkeys(table.recall(POOL)):
        label = f"Place: {kit_piece(name).title} ({table.recall(POOL).count(name)} left)"
        yield Choice(name, label, partial(_place, name=name), needs="place")
    yield Choice("discard", "Discard the rest of the pool", _close)


def _place(table: Table, name: str) -> None:
    team, stock = table.game.turn, kit_piece(name)
    at = position(table.ask(Question("place", team, f"Where does the {stock.title.lower()} go?", piece=stock.piece)))
    piece = replace(
        stock.piece, id=name, at=(*at[:2], 0.0), turn=float(table.number(team, "Turned by how many degrees?", 0))
    )
    why_not = _why_not(table.scene, piece)
    table.require(not why_not, f"{why_not} ({SETTING_UP})")
    table.add_piece(piece)
    table.say("{} places the {} at ({:.1f}, {:.1f}).".format(team, stock.title.lower(), *at))
    pool = list(table.recall(POOL))
    pool.remove(name)
    table.remember(POOL, pool)
    table.update(turn=table.teams_after(team)[0])
    if not pool:
        _close(table)


def _why_not(scene: Scene, piece: Piece) -> str:
    shape, (left, near, right, far) = piece.footprint, piece.footprint.bounds
    if min(left, near, scene.board.width - right, scene.board.depth - far) < FROM_EDGES - AT_LIMIT:
        return f'Templates keep {FROM_EDGES:g}" from the edges.'
    for other in scene.terrain:
        if shape.distance(other.footprint) < APART - AT_LIMIT:
            return f'Templates keep {APART:g}" apart, and {other.id} is nearer.'
    for zone in scene.zones:
        if zone.kind != "deployment" and shape.intersection(shapely.Polygon(zone.outline)).area > AT_LIMIT:
            return f"Templates keep off {zone.id}."
    return ""


def _close(table: Table) -> None:
    table.remember(POOL, ())
    open_deployment(table, table.game.teams)
