"""A mesh or a map to import as terrain, a model or a model's look, and its preview beside a model."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ...explain.palette import BAD
from ...files.editing.additions import add_model
from ...files.editing.keys import new_table
from ...files.importers.any_file import Imported, import_into, import_scene, kind_of, with_miniature
from ...files.importers.mesh_guess import MeshChoices, MeshGuess, guess_mesh, measure_miniature
from ...render.marks import Lines
from ...scene import Model, Scene, Schema
from ...scene.editing.piece_snapping import in_the_clear
from ...scene.editing.things import added_ids, put
from ...scene.shapes import size_of
from ..dialogs.progress import precomputed
from ..form_choices import teams_on_offer

TERRAIN, NEW_MODEL, LOOK = "terrain", "new model", "look"
_BESIDE, _MOST_RIMS = 1.0, 20_000


class Preview(NamedTuple):
    scene: Scene
    size: str
    notes: tuple[str, ...]
    guess: MeshGuess | None  # None for a map
    holes: tuple[Lines, ...] = ()


@dataclass(frozen=True)
class MeshImport:
    file: Path
    schema: Schema
    selected: Model | None
    use: str = TERRAIN
    choices: MeshChoices = field(default_factory=MeshChoices)

    @property
    def is_map(self) -> bool:
        return kind_of(self.file) == "map"

    def added_to(self, scene: Scene) -> Imported:
        """Imports it into the scene. A new piece or model goes where it disturbs nothing."""
        if self.is_map:
            return import_into(scene, self.file, self.schema, None, self.choices)
        if self.use == TERRAIN:
            at = in_the_clear(scene, replace(self.alone().scene.terrain.pieces[0], id=""))
            return import_into(scene, self.file, self.schema, at, self.choices)
        if self.use == LOOK and self.selected:
            after = with_miniature(scene, self.selected.id, self.file, self.schema, self.choices.up)
            return Imported(after, (self.selected.id,), ("Rulings still use the model's own base and height.",))
        keys = measure_miniature(self.file, self.choices.up)
        keys |= {"height": self.choices.height} if self.choices.height else {}
        after = add_model(scene, self.schema, teams_on_offer(scene)[0], (0, 0), **keys)
        after = after.moved(after.models[-1].id, in_the_clear(after, after.models[-1]))
        return Imported(after, tuple(added_ids(scene, after)), ("Rulings use its base and the height of its head.",))

    def alone(self) -> Imported:
        """Imports it onto a table of its own."""
        if self.use == TERRAIN:
            return import_scene(self.file, self.schema, self.choices)
        table = new_table(self.schema)
        if self.use == LOOK and self.selected:
            table = put(table, replace(self.selected, at=(table.board.width / 2, table.board.depth / 2, 0.0)))
        return self.added_to(table)

    def preview(self) -> Preview:
        imported = self.alone()
        scene = imported.scene
        if self.is_map:
            return Preview(precomputed(scene), f'{scene.board.width:g}" x {scene.board.depth:g}"', imported.notes, None)
        if self.use == TERRAIN:
            width, depth, height = size_of(scene.terrain.pieces[0].shape)
        else:
            (width, depth), height = scene.models[0].base, scene.models[0].height
        at = (scene.board.width + width + self.schema.base) / 2 + _BESIDE, scene.board.depth / 2, 0.0
        scene = add_model(scene, self.schema, "blue", at, name=f'{self.schema.height:g}" model', turn=270)
        size = f'{width:.2f}" x {depth:.2f}", and {height:.2f}" tall'
        return Preview(precomputed(scene), size, imported.notes, guess_mesh(self.file, self.choices.up), _holes(scene))


def _holes(scene: Scene) -> tuple[Lines, ...]:
    """The rims that sight passes through, or as many of them as can be drawn."""
    placed = [piece.placed for piece in scene.terrain if piece.placed.solid.repairs.open_holes]
    rims = (each.to_table(each.solid.vertices[each.solid.rims[:_MOST_RIMS]]) for each in placed)
    return tuple(Lines(segments, BAD, 3.0, through=0.6) for segments in rims)
