"""Models that join a game under way, or change sides in it."""

from dataclasses import replace

from ...geometry import Vec
from ...scene import Model
from ...scene.editing.things import fresh_id
from ...scene.names import plain
from ...scene.vocabulary import RESERVE
from ..movement.modes import STEP
from ..spots import are_vacant, resting_spots, size_of
from .moves import why_no_room
from .table import Table


def enlist(table: Table, figure: Model, team: str) -> str:
    """Adds a model like that to the team's reserve, and returns its id."""
    id = fresh_id(table.scene, plain(f"{team[:50]} {figure.name}"), [each.id for each in table.scene.tray])
    table.scene = table.scene.with_everyone(
        (*table.scene.everyone, replace(figure, id=id, team=team, off_table=RESERVE))
    )
    return id


def put_near(table: Table, id: str, at: Vec) -> None:
    """Puts the model at that point or, if it has no room there, on the nearest spot where it has."""
    model = replace(table[id], at=at)
    if not why_no_room(table.layout, model, at):
        table.put(id, at)
        return
    spots = resting_spots(table.layout, size_of(model), STEP)
    spots = spots[are_vacant(table.layout, model, spots)]
    table.put(id, spots[((spots - at) ** 2).sum(axis=1).argmin()] if len(spots) else at)


def borrow(table: Table, id: str, team: str) -> None:
    """Has the model play for that team until `hand_back`."""
    if not table.recall(f"{id} belongs to"):
        table.remember(f"{id} belongs to", [table[id].team])
    table.change(id, team=team)


def hand_back(table: Table) -> None:
    """Returns every borrowed model to its own team."""
    for model in table.scene.everyone:
        table.return_to_owner(model.id)
