"""The form of the chosen thing. Each figure goes through the reader of scene files, and is checked as a file is."""

from collections.abc import Mapping, Sequence
from typing import Any

from imgui_bundle import imgui, imgui_ctx

from ...scene.board import Zone
from ...scene.editing.piece_sizes import resized
from ...scene.editing.transforms import middle_of, moved, turned
from ...scene.errors import reading
from ...scene.marker import Marker
from ...scene.model import Model
from ...scene.parsers import angle
from ...scene.scene import Thing
from ...scene.shapes import Wall, size_of
from ...scene.terrain import Piece
from ...scene.vocabulary import AREA_TRAITS, BODY_TRAITS, COLOURS, OTHER_TRAITS, TERRAIN_LOOKS
from ..gui import forms, widgets
from .keys_form import KeysForm
from .model_form import model_form
from .state import EditorState

_MOST_ROWS = 24
# Each of these keys goes when the last of its traits does.
_KEYS_OF_TRAITS = {"open": {"door", "hatch"}, "paired_with": {"portal"}}


def thing_form(editor: EditorState, thing: Thing) -> None:
    with imgui_ctx.push_id(widgets.literal(thing.id)):
        form = KeysForm(editor, thing.id)
        form.entries("Id", "id")
        _place(editor, thing)
        match thing:
            case Piece():
                _piece(form, thing)
            case Model():
                model_form(form, thing)
            case Marker():
                _marker(form)
            case Zone():
                _zone(form, thing)


def _place(editor: EditorState, thing: Thing) -> None:
    at = dict(zip("xy" if isinstance(thing, Zone) else "xyz", middle_of(thing), strict=False))
    if typed := forms.entries("At x, y" if isinstance(thing, Zone) else "At x, y, z", at):
        # A model that is sent elsewhere finds its own floor there.
        place: list[Any] = [*(at | typed).values()][: 3 if "z" in typed else 2]
        editor.change("moving", lambda scene: moved(scene, thing.id, place))
    if isinstance(thing, Piece | Model) and (turn := forms.entries("Turn", {"degrees": thing.turn})):
        with reading("turn"):
            degrees = angle(turn["degrees"] or 0) - thing.turn
        editor.change("turning", lambda scene: turned(scene, thing.id, degrees))


def _piece(form: KeysForm, piece: Piece) -> None:
    if typed := forms.entries("Size", dict(zip(("width", "depth", "height"), size_of(piece.shape), strict=True))):
        form.editor.change("resizing", lambda scene: resized(scene, piece.id, **typed))
    if isinstance(piece.shape, Wall):
        form.entries("Thick", "thickness")
    form.choice("Look", "look", TERRAIN_LOOKS)
    form.choice("Colour", "colour", COLOURS)
    if imgui.collapsing_header(f"Traits: {', '.join(piece.traits) or 'solid'}###traits"):
        _traits(form, piece)
    is_open = form.table.get("openings") and imgui.collapsing_header("Windows and doorways")
    if is_open and (openings := _rows(form.table["openings"], ("along", "width", "sill", "height"))):
        form.change(openings=openings)


def _traits(form: KeysForm, piece: Piece) -> None:
    if (traits := widgets.toggles("trait", (*BODY_TRAITS, *AREA_TRAITS, *OTHER_TRAITS), piece.traits)) is not None:
        orphans = {key: None for key, owners in _KEYS_OF_TRAITS.items() if owners.isdisjoint(traits)}
        form.change(traits=traits, **orphans)
    if piece.has("portal"):
        form.entries("Leads to", "paired_with")


def _rows(rows: Sequence[Mapping[str, Any]], columns: tuple[str, ...]) -> list[Mapping[str, Any]] | None:
    """Draws a row of fields for each of `rows`. Returns them all, if one has just been changed."""
    changed = None
    widgets.note(" · ".join(columns))
    for index, row in enumerate(rows[:_MOST_ROWS]):
        with imgui_ctx.push_id(str(index)):
            if typed := forms.entries("", {column: row[column] for column in columns}):
                changed = [*rows[:index], {**row, **typed}, *rows[index + 1 :]]
    if len(rows) > _MOST_ROWS:
        widgets.note("The rest are under As text.")
    return changed


def _marker(form: KeysForm) -> None:
    for key in ("name", "kind", "team", "size"):
        form.entries(key.capitalize(), key)
    form.tick("Face down", "face_down")


def _zone(form: KeysForm, zone: Zone) -> None:
    form.entries("Kind", "kind")
    form.entries("Team", "team")
    widgets.section("Corners")
    if corners := _rows([{"x": x, "y": y} for x, y in zone.outline], ("x", "y")):
        form.change(outline=[[each["x"], each["y"]] for each in corners])
