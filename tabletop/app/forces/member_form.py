"""The exact figures of one line of a roster."""

from collections.abc import Mapping, Sequence
from typing import Any

from imgui_bundle import imgui, imgui_ctx

from ...explain.palette import MUTED
from ...files.rosters import roster_edits
from ...files.rosters.member_format import member_table
from ...games import RULESETS
from ...scene.roster import Arm, Gear, Roster
from ...scene.schema import Kind
from ..gui import forms, widgets

_FIELDS_A_ROW = 5
_OPEN = imgui.TreeNodeFlags_.default_open
_OWN = "One of my own"


class MemberForm:
    """The form of one line of a roster, made afresh each frame. `roster` has whatever was changed in it."""

    def __init__(self, roster: Roster, index: int) -> None:
        self.roster, self._index, self._schema = roster, index, roster.schema
        self._table = member_table(roster.members[index])

    def fill(self) -> None:
        table, offer = self._table, roster_edits.on_offer(self.roster)
        self._change(**forms.entries("Name", {"name": table["name"]}))
        kinds: dict[str, Kind] = {"count": "number", "cost": "number", "base": "length", "height": "length"}
        typed = _figures("model", kinds, {"count": 1} | table)
        self._change(**typed | ({"cost": "formula"} if typed.get("cost") == "" else {}))
        if stats := _figures("stats", self._schema.stats, table.get("stats", {})):
            formula = RULESETS[self.roster.rules].costing.cost_of_stats
            self.roster = roster_edits.with_stats(self.roster, self._index, stats, formula)
        self._change(**_words("keywords", table))
        self._items("weapons", self._schema.weapon_keys, "traits", offer.arms)
        self._items("gear", {}, "keywords", offer.gear)

    def _change(self, **keys: Any) -> None:
        if keys:
            self.roster = roster_edits.changed(self.roster, self._index, **keys)

    def _items(self, kind: str, keys: Mapping[str, Kind], words: str, offered: Sequence[Arm | Gear]) -> None:
        widgets.section(kind.capitalize())
        held = self._table.get(kind, [])
        for place, item in enumerate(held):
            with imgui_ctx.push_id(f"{kind} {place}"):
                if imgui.button("Drop"):
                    self.roster = roster_edits.without_item(self.roster, self._index, kind, place)
                imgui.same_line()
                if imgui.collapsing_header(f"{widgets.literal(item['name'])}  ({item.get('cost', 0):g})###item", _OPEN):
                    typed = forms.entries("Name", {"name": item["name"]})
                    if changes := typed | _figures(kind, {**keys, "cost": "number"}, item) | _words(words, item):
                        changed = {key: value for key, value in (item | changes).items() if value != ""}
                        self._change(**{kind: [*held[:place], changed, *held[place + 1 :]]})
        labels = {"": f"Add {kind}…"} | {each.name: _priced(each) for each in offered} | {_OWN: _OWN}
        if name := widgets.choose(f"add {kind}", labels, ""):
            wanted: str | dict[str, Any] = {"name": "New"} if name == _OWN else name
            self.roster = roster_edits.given_item(self.roster, self._index, kind, wanted)


def _priced(item: Arm | Gear) -> str:
    return f"{item.name}  ({item.price.amount:g}{f' x {item.price.per}' if item.price.per else ''})"


def _figures(name: str, kinds: Mapping[str, Kind], values: Mapping[str, Any]) -> dict[str, Any]:
    """Draws small fields with their names above them. Returns those that have just been typed."""
    typed = {}
    if imgui.begin_table(name, _FIELDS_A_ROW):
        for key, kind in kinds.items():
            imgui.table_next_column()
            imgui.align_text_to_frame_padding()
            widgets.text(key.replace("_", " "), MUTED, 13)
            imgui.set_cursor_pos_y(imgui.get_cursor_pos_y() - 8)
            if (text := forms.entry(key, forms.stat_text(values.get(key)))) is not None:
                typed[key] = forms.typed_stat(text, kind)
        imgui.end_table()
    return typed


def _words(key: str, table: Mapping[str, Any]) -> dict[str, list[str]]:
    typed = forms.entries(key.capitalize(), {key: ", ".join(table.get(key, ()))})
    return {key: [word.strip() for word in typed[key].split(",") if word.strip()]} if typed else {}
