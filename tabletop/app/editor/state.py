"""What the editor's modes share: the things that are chosen, the grid, and the way to make a change."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...games import RULESETS
from ...geometry import Point
from ...geometry.simplify import MOST_DRAWN
from ...scene import Piece, Scene, Schema, Thing
from ...scene.editing.piece_snapping import snapped_piece, snapped_point
from ...scene.editing.things import added_ids
from ..dialogs.progress import precomputed, wait_for
from ..pointer import Pointer
from ..state import AppState

Edit = Callable[[Scene], Scene]


class EditorState:
    def __init__(self, app: AppState) -> None:
        self.app = app
        self.ids: tuple[str, ...] = ()
        # A traced table is not on any grid.
        self.grid = 0.0 if app.scene.picture else 0.25

    @property
    def scene(self) -> Scene:
        return self.app.document.settled

    @property
    def schema(self) -> Schema:
        return RULESETS[self.scene.own_rules].schema

    @property
    def chosen(self) -> list[Thing]:
        """The chosen things that are still on the table, since undoing may take some away."""
        return [thing for thing in self.scene.things if thing.id in self.ids]

    @property
    def chosen_ids(self) -> list[str]:
        return [thing.id for thing in self.chosen]

    @property
    def pieces(self) -> list[Piece]:
        return [thing for thing in self.chosen if isinstance(thing, Piece)]

    @property
    def chosen_name(self) -> str:
        ids = self.chosen_ids
        return ids[0] if len(ids) == 1 else f"{len(ids)} things"

    def commit(self, title: str, after: Scene) -> None:
        """Makes an edit that can be undone, and chooses whatever it adds."""
        self.ids = tuple(added_ids(self.scene, after)) or self.ids
        self.app.commit(title, after)

    def change(self, title: str, edit: Edit) -> None:
        """Edits the chosen things, behind a progress bar if a dense mesh may have to be rebuilt."""
        scene, title = self.scene, f"{title} {self.chosen_name}"
        if any(len(piece.placed.solid.faces) > MOST_DRAWN for piece in self.pieces):
            wait_for(self.app, "Changing the mesh", lambda: precomputed(edit(scene)), partial(self.commit, title))
        else:
            self.commit(title, edit(scene))

    def over_settled(self, pointer: Pointer) -> Pointer:
        """The pointer over the table without its preview, so that it points through what is previewed."""
        return replace(pointer, view=replace(pointer.view, scene=self.scene))

    def snaps(self, pointer: Pointer) -> bool:
        return self.app.settings.snapping and not pointer.alt

    def snapped_point(self, point: Point, pointer: Pointer) -> Point:
        return snapped_point(self.scene, point, self.grid) if self.snaps(pointer) else point

    def snapped_piece(self, scene: Scene, id: str, pointer: Pointer) -> Scene:
        return snapped_piece(scene, id, self.grid) if self.snaps(pointer) else scene
