"""The terrain draft."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ...files.kit import kit_piece
from ...scene.editing.things import fresh_id
from ...scene.positions import position
from ...scene.scene import Scene
from ...scene.terrain import Piece, Terrain
from ..sight.verdicts import layout_of
from ..turns.deployment import open_deployment
from ..turns.questions import Question
from ..turns.table import Table
from ..turns.turns import Choice
from .setting_up import BreachstormSetUp

DRAFT, POOL = "terrain", "terrain pool"
SETTING_UP = "2.5 Setting Up a Game"
_SET_UP = BreachstormSetUp()


def open_draft(table: Table) -> None:
    """A table that already has terrain keeps it, and has no draft."""
    if len(table.scene.terrain):
        open_deployment(table, table.game.teams)
    else:
        table.remember(POOL, _SET_UP.still_to_place(table.scene))
        table.update(phase=DRAFT, turn=table.game.teams[0])


def draft_choices(table: Table) -> Iterator[Choice]:
    for name in dict.fromkeys(table.recall(POOL)):
        label = f"Place: {kit_piece(name).title} ({table.recall(POOL).count(name)} left)"
        yield Choice(name, label, partial(_place, name=name), needs="place")
    yield Choice("discard", "Discard the rest of the pool", _close)


def _place(table: Table, name: str) -> None:
    team, stock = table.game.turn, kit_piece(name)
    at = position(table.ask(Question("place", team, f"Where does the {stock.title.lower()} go?", piece=stock.piece)))
    turn = float(table.number(team, "Turned by how many degrees?", 0))
    piece = replace(stock.piece, id=fresh_id(table.scene, name), at=(*at[:2], 0.0), turn=turn)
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
    """Only what this piece is to blame for: an earlier one may have been forced."""
    trial = replace(scene, terrain=Terrain((*scene.terrain, piece)))
    return " ".join(each.message for each in _SET_UP.faults(layout_of(trial)) if piece.id in each.ids)


def _close(table: Table) -> None:
    table.remember(POOL, ())
    open_deployment(table, table.game.teams)
