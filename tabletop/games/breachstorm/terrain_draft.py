"""The terrain draft: the players take turns to place the templates of the pool."""

from collections.abc import Iterator
from dataclasses import replace

from ...files.kit import kit_piece
from ...rules.referee import Referee
from ...rules.turns import Actions, Offer, Question, Table
from ...rules.turns.deployment import open_deployment
from ...scene import Piece, Terrain
from ...scene.editing.things import fresh_id
from ...scene.positions import position
from .objectives import objective

DRAFT, POOL = "terrain", "terrain pool"
SETTING_UP = "2.5 Setting Up a Game"


def open_draft(table: Table) -> None:
    """Starts the draft or, on a table that already has terrain, the deployment."""
    if len(table.scene.terrain):
        _close(table)
    else:
        table.remember(POOL, table.ruleset.setup.still_to_place(table.scene))
        table.update(phase=DRAFT, turn=table.game.teams[0])


def draft_offers(table: Table) -> Iterator[Offer]:
    for name in dict.fromkeys(table.recall(POOL)):
        text = f"Place: {kit_piece(name).title} ({table.recall(POOL).count(name)} left)"
        yield Offer("place-terrain", text, needs="place", details={"name": name})
    yield Offer("discard", "Discard the rest of the pool")


def _place(table: Table, name: str) -> None:
    team, stock = table.game.turn, kit_piece(name)
    at = position(table.ask(Question("place", team, f"Where does the {stock.title.lower()} go?", piece=stock.piece)))
    turn = float(table.ask(Question("number", team, "Turned by how many degrees?", default=0)))
    piece = replace(stock.piece, id=fresh_id(table.scene, name), at=(*at[:2], 0.0), turn=turn)
    why_not = _why_not(table.referee, piece)
    table.require(not why_not, f"{why_not} ({SETTING_UP})")
    table.add_piece(piece)
    table.say("{} places the {} at ({:.1f}, {:.1f}).".format(team, stock.title.lower(), *at))
    pool = list(table.recall(POOL))
    pool.remove(name)
    table.remember(POOL, pool)
    table.update(turn=table.teams_after(team)[0])
    if not pool:
        _close(table)


def _why_not(referee: Referee, piece: Piece) -> str:
    """The faults that this piece would be to blame for. An earlier one may have been forced."""
    trial = replace(referee.scene, terrain=Terrain((*referee.scene.terrain, piece)))
    faults = referee.ruleset.setup.faults(referee.on(trial).layout)
    return " ".join(each.message for each in faults if piece.id in each.ids)


def _close(table: Table) -> None:
    table.remember(POOL, ())
    objective(table).before_deploying()
    open_deployment(table, table.game.teams)


DRAFT_ACTIONS: Actions = {"place-terrain": _place, "discard": _close}
