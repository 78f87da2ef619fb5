"""The rows of a model's form: its size, keywords, stats and weapons."""

import re
from collections.abc import Mapping
from typing import Any

from imgui_bundle import imgui, imgui_ctx

from ...scene.model import Model
from ...scene.presets import preset_keys
from ...scene.schema import Kind
from ...scene.vocabulary import MODEL_LOOKS
from ..form_choices import PRESETS
from ..gui import forms, widgets
from .keys_form import KeysForm

_SIZES = PRESETS | {"": "Take a usual size…"}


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
