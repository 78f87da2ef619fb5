"""What can be done to the chosen things, from the side panel, the menu and the keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from typing import NamedTuple

from ...scene import Piece
from ...scene.editing.piece_stacking import stacked
from ...scene.editing.things import deleted, put
from ...scene.editing.transforms import duplicated, mirrored, shifted, turned_together
from ..gui import widgets
from .add_to_kit import AddToKit
from .state import EditorState
from .text_dialog import TextDialog


class EditAction(NamedTuple):
    title: str
    button: str  # empty if it is only in the menu
    run: Callable[[EditorState], object]
    keys: tuple[str, ...] = ()
    applies: Callable[[EditorState], bool] = lambda editor: bool(editor.chosen)


def turn(editor: EditorState, degrees: float) -> None:
    editor.commit(f"turning {editor.chosen_name}", turned_together(editor.scene, editor.chosen_ids, degrees))


def nudge(editor: EditorState, right: int, away: int) -> None:
    step = editor.app.viewpoint.nudge(right, away)
    editor.commit(f"moving {editor.chosen_name}", shifted(editor.scene, editor.chosen_ids, step))


def _duplicate(editor: EditorState) -> None:
    editor.commit(f"duplicating {editor.chosen_name}", duplicated(editor.scene, *editor.chosen_ids))


def _mirror(editor: EditorState, across: str) -> None:
    ids = editor.chosen_ids
    editor.change("mirroring", lambda scene: mirrored(scene, *ids, across=across))


def _stack(editor: EditorState) -> None:
    ids = [piece.id for piece in editor.pieces]
    editor.change("stacking", lambda scene: reduce(stacked, ids, scene))


def _delete(editor: EditorState) -> None:
    editor.commit(f"deleting {editor.chosen_name}", deleted(editor.scene, *editor.chosen_ids))


def _doors(editor: EditorState) -> list[Piece]:
    return [piece for piece in editor.pieces if piece.has("door", "hatch")]


def _swing(editor: EditorState) -> None:
    opens = not any(door.is_open for door in _doors(editor))
    after = put(editor.scene, *(replace(door, is_open=opens) for door in _doors(editor)))
    editor.commit(f"{'opening' if opens else 'shutting'} {editor.chosen_name}", after)


ACTIONS = (
    EditAction("Open or shut the door", "Open or shut", _swing, ("O",), lambda editor: bool(_doors(editor))),
    EditAction("Duplicate", "Duplicate", _duplicate, ("Ctrl+D",)),
    EditAction("Mirror to the other half", "Mirror", partial(_mirror, across="centre")),
    EditAction("Mirror left to right", "", partial(_mirror, across="left-right")),
    EditAction("Mirror near to far", "", partial(_mirror, across="near-far")),
    EditAction("Stack on what is under it", "Stack", _stack, applies=lambda editor: bool(editor.pieces)),
    EditAction("Delete", "Delete", _delete, ("Delete", "Backspace")),
    EditAction(
        "Edit as text…",
        "As text…",
        lambda editor: TextDialog(editor, editor.chosen_ids[0]).open(editor.app),
        applies=lambda editor: len(editor.chosen) == 1,
    ),
    EditAction(
        "Add to my kit…",
        "Add to my kit…",
        lambda editor: AddToKit(editor.pieces[0]).open(editor.app),
        applies=lambda editor: len(editor.chosen) == len(editor.pieces) == 1,
    ),
)


def action_buttons(editor: EditorState) -> None:
    offered = {action: action.button for action in ACTIONS if action.button and action.applies(editor)}
    if action := widgets.chips("action", offered, None):
        action.run(editor)
