"""The form of the chosen thing. Each figure goes through the reader of scene files, and is checked as a file is."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from imgui_bundle import imgui, imgui_ctx

from ...files.editing.keys import table_of, with_keys
from ...scene import Marker, Model, Piece, Thing, Zone, reading
from ...scene.editing.piece_sizes import resized
from ...scene.editing.transforms import middle_of, moved, turned
from ...scene.parsers import angle
from ...scene.presets import preset_keys
from ...scene.schema import Kind
from ...scene.shapes import Wall, size_of
from ...scene.vocabulary import AREA_TRAITS, BODY_TRAITS, COLOURS, MODEL_LOOKS, OTHER_TRAITS, TERRAIN_LOOKS
from ..form_choices import PRESETS
from ..gui import forms, widgets
from .state import EditorState

_MOST_ROWS = 24
# Each of these keys goes when the last of its traits does.
_KEYS_OF_TRAITS = {"open": {"door", "hatch"}, "paired_with": {"portal"}}
_SIZES = PRESETS | {"": "Take a usual size…"}


class KeysForm:
    """Rows that each show and change a key of one thing's table in the scene file."""

    def __init__(self, editor: EditorState, id: str) -> None:
        self.editor, self.id, self.table = editor, id, table_of(editor.scene, id)

    def change(self, **changes: Any) -> None:
        """Sets keys of the thing's table, as one edit. None takes a key out."""
        schema = self.editor.schema
        self.editor.change("changing", lambda scene: with_keys(scene, self.id, schema, **changes))

    def entries(self, title: str, *keys: str) -> None:
        if typed := forms.entries(title, {key: self.table.get(key) for key in keys}):
            self.change(**{key: text or None for key, text in typed.items()})

    def choice(self, title: str, key: str, choices: Iterable[str]) -> None:
        now = self.table.get(key, "")
        chosen = forms.choice_row(title, {each: each or "usual" for each in ("", *choices, now)}, now)
        if chosen != now:
            self.change(**{key: chosen or None})

    def tick(self, title: str, key: str) -> None:
        was_clicked, is_on = imgui.checkbox(title, self.table.get(key, False))
        if was_clicked:
            self.change(**{key: is_on})


def model_form(form: KeysForm, model: Model) -> None:
    form.entries("Name", "name")
    form.entries("Team", "team")
    _size(form, model)
    if imgui.collapsing_header(f"Keywords: {len(model.keywords)}###keywords"):
        _keywords(form, model)
    if imgui.collapsing_header("Stats"):
        if (stats := _figures(form.table.get("stats", {}), form.editor.schema.stats)) is not None:
            form.change(stats=stats)
        form.entries("Wounds", "wounds")
    if imgui.collapsing_header(f"Weapons: {len(model.weapons)}###weapons"):
        _weapons(form, form.table.get("weapons", []))


def _size(form: KeysForm, model: Model) -> None:
    base = form.table["base"]
    shown = " x ".join(map(forms.shown, base)) if isinstance(base, list) else base
    typed = forms.entries("Base, tall", {"base": shown, "height": model.height})
    if "base" in typed:
        sides = re.split(r"\s*[x×]\s*", typed["base"])
        oblong = "oval" if model.base_shape == "round" else model.base_shape
        form.change(base=sides if sides[1:] else sides[0], base_shape=oblong if sides[1:] else None)
    if "height" in typed:
        form.change(height=typed["height"] or None)
    forms.label("")
    if preset := widgets.choose("size", _SIZES, ""):
        form.change(**{"base_shape": None, "eye": None} | preset_keys(preset))
    if model.miniature is None:
        form.choice("Look", "look", MODEL_LOOKS)
    elif widgets.button(f"Stop drawing it as {model.miniature.file.name}"):
        form.change(mesh=None, up=None)


def _keywords(form: KeysForm, model: Model) -> None:
    known = *form.editor.schema.keywords, *model.keywords
    if (keywords := widgets.toggles("keyword", known, model.keywords)) is not None:
        form.change(keywords=keywords)
    if typed := forms.entry("another keyword", ""):
        form.change(keywords=[*model.keywords, typed])


def _weapons(form: KeysForm, weapons: list[dict[str, Any]]) -> None:
    for index, weapon in enumerate(weapons):
        with imgui_ctx.push_id(str(index)):
            before, after = weapons[:index], weapons[index + 1 :]
            if typed := forms.entries("Weapon", {"weapon": weapon["name"]}):
                form.change(weapons=[*before, weapon | {"name": typed["weapon"]}, *after])
            if (changed := _figures(weapon, form.editor.schema.weapon_keys)) is not None:
                form.change(weapons=[*before, changed, *after])
            if widgets.button("Remove this weapon"):
                form.change(weapons=[*before, *after])
            imgui.separator()
    if widgets.button("Add a weapon"):
        form.change(weapons=[*weapons, {"name": f"Weapon {len(weapons) + 1}"}])


def _figures(table: Mapping[str, Any], kinds: Mapping[str, Kind]) -> dict[str, Any] | None:
    """Draws a row for each figure. Returns the changed table, if one was just typed."""
    changed = None
    for key, kind in kinds.items():
        if typed := forms.entries(key.capitalize(), {key: forms.stat_text(table.get(key))}):
            others = {name: value for name, value in table.items() if name != key}
            changed = others | ({key: forms.typed_stat(typed[key], kind)} if typed[key] else {})
    return changed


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
