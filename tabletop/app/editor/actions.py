"""What can be done to the chosen things, from the side panel, the menu and the keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from typing import NamedTuple

from ...scene.editing.piece_sizes import stacked
from ...scene.editing.things import deleted, put
from ...scene.editing.transforms import duplicated, mirrored, shifted, turned_together
from ...scene.terrain import Piece
from ..gui import widgets
from .add_to_kit import AddToKit
from .state import Bench
from .text_dialog import AsText


class Action(NamedTuple):
    title: str
    button: str  # empty if it is only in the menu
    run: Callable[[Bench], object]
    keys: tuple[str, ...] = ()
    applies: Callable[[Bench], bool] = lambda bench: bool(bench.chosen)


def turn(bench: Bench, degrees: float) -> None:
    bench.commit(f"turning {bench.chosen_name}", turned_together(bench.scene, bench.chosen_ids, degrees))


def nudge(bench: Bench, right: int, away: int) -> None:
    step = bench.desk.viewpoint.nudge(right, away)
    bench.commit(f"moving {bench.chosen_name}", shifted(bench.scene, bench.chosen_ids, step))


def _duplicate(bench: Bench) -> None:
    bench.commit(f"duplicating {bench.chosen_name}", duplicated(bench.scene, *bench.chosen_ids))


def _mirror(bench: Bench, across: str) -> None:
    ids = bench.chosen_ids
    bench.change("mirroring", lambda scene: mirrored(scene, *ids, across=across))


def _stack(bench: Bench) -> None:
    ids = [piece.id for piece in bench.pieces]
    bench.change("stacking", lambda scene: reduce(stacked, ids, scene))


def _delete(bench: Bench) -> None:
    bench.commit(f"deleting {bench.chosen_name}", deleted(bench.scene, *bench.chosen_ids))


def _doors(bench: Bench) -> list[Piece]:
    return [piece for piece in bench.pieces if piece.has("door", "hatch")]


def _swing(bench: Bench) -> None:
    opens = not any(door.is_open for door in _doors(bench))
    after = put(bench.scene, *(replace(door, is_open=opens) for door in _doors(bench)))
    bench.commit(f"{'opening' if opens else 'shutting'} {bench.chosen_name}", after)


ACTIONS = (
    Action("Open or shut the door", "Open or shut", _swing, ("O",), lambda bench: bool(_doors(bench))),
    Action("Duplicate", "Duplicate", _duplicate, ("Ctrl+D",)),
    Action("Mirror to the other half", "Mirror", partial(_mirror, across="centre")),
    Action("Mirror left to right", "", partial(_mirror, across="left-right")),
    Action("Mirror near to far", "", partial(_mirror, across="near-far")),
    Action("Stack on what is under it", "Stack", _stack, applies=lambda bench: bool(bench.pieces)),
    Action("Delete", "Delete", _delete, ("Delete",)),
    Action(
        "Edit as text…",
        "As text…",
        lambda bench: AsText(bench, bench.chosen_ids[0]).open(bench.desk),
        applies=lambda bench: len(bench.chosen) == 1,
    ),
    Action(
        "Add to my kit…",
        "Add to my kit…",
        lambda bench: AddToKit(bench.pieces[0]).open(bench.desk),
        applies=lambda bench: len(bench.chosen) == len(bench.pieces) == 1,
    ),
)


def action_buttons(bench: Bench) -> None:
    offered = {action: action.button for action in ACTIONS if action.button and action.applies(bench)}
    if action := widgets.chips("action", offered, None):
        action.run(bench)
