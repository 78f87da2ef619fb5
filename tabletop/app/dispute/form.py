"""The readings, as they are typed. Tab goes from each number to the next."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from imgui_bundle import imgui

from ...explain.readings import taped_obstacles
from ...files.importers.dispute import OBSTACLE_KINDS, OPENINGS
from ...games import RULESETS
from ...scene import Scene
from ...scene.dispute import SHOOTER, TARGET, Dispute, Figure, Obstacle
from ..form_choices import GAMES, PRESETS
from ..gui import forms, widgets

Readings = TypeVar("Readings", Figure, Obstacle)

_KINDS = {kind: kind.capitalize() for kind in OBSTACLE_KINDS}
_OBSTACLE_COLUMNS = {
    "Obstacle": "",
    "Along": "Level, from the shooter's base to its near face. Type S or T if it touches the shooter or the target.",
    "To the side": "From the tape to its middle. The shooter's left is negative.",
    "Tall": "From the table. Left empty, it is the usual height for its kind, which is shown.",
    "Wide": "Across the tape. Left empty, it is the usual width for its kind, which is shown.",
    "Touching": "Tick if it touches the base of the shooter (S) or of the target (T).",
}
_FIGURE_COLUMNS = {
    "Model": "",
    "Size": "",
    "Tall": "From the underside of its base to the top of its head.",
    "Standing on": "The height of the floor that it stands at the edge of.",
}
_WAYS = {False: "Level", True: "Direct"}


class DisputeForm:
    def __init__(self, readings: Dispute) -> None:
        self._readings, self.focus = readings, forms.Focus()
        self._obstacles = list(readings.obstacles)

    @property
    def readings(self) -> Dispute:
        """What has been typed so far."""
        return replace(self._readings, obstacles=tuple(each for each in self._obstacles if not _is_blank(each)))

    @property
    def dispute(self) -> Dispute | None:
        """The readings, or None until there is a distance."""
        return self.readings if str(self._readings.distance).strip() else None

    def fill(self, table: Scene | None) -> None:
        """`table` is what the readings last came to. It gives the numbers for those that are left as usual."""
        widgets.note('Lay the tape from the shooter to the target. Type inches, or lengths such as 3 1/2 or "75mm".')
        rules = forms.choice_row("Game", GAMES, self._readings.rules)
        forms.label("Distance")
        self.focus.give()
        distance = widgets.field("distance", forms.shown(self._readings.distance), "base to base", -140)
        imgui.same_line()
        direct = widgets.switch("measured", _WAYS, self._readings.direct)
        widgets.tooltip("Direct: the tape slanted straight from one base to the other.")
        self._obstacle_rows(table)
        shooter, target = self._figure_rows(table)
        forms.label("Weapon")
        weapon = widgets.field("weapon", forms.shown(self._readings.weapon), "the shooter's: its range, or its name")
        self._readings = Dispute(rules, distance, (), shooter, target, weapon if weapon.strip() else None, direct)
        if RULESETS[rules].schema.is_flat:
            widgets.note(f"Heights never matter in {GAMES[rules]}: the kind of obstacle decides.")

    def _obstacle_rows(self, table: Scene | None) -> None:
        if not self._obstacles or not _is_blank(self._obstacles[-1]):
            self._obstacles.append(Obstacle())
        usual = {each.given: each for each in taped_obstacles(table)} if table else {}
        if _begin_table("obstacles", _OBSTACLE_COLUMNS, (1.6, 1, 1, 1, 1, 1.4)):
            for number, row in enumerate(self._obstacles, 1):
                self._obstacles[number - 1] = _obstacle_row(row, number, usual.get(row))
            imgui.end_table()

    def _figure_rows(self, table: Scene | None) -> Sequence[Figure]:
        figures = {SHOOTER: self._readings.shooter, TARGET: self._readings.target}
        if _begin_table("figures", _FIGURE_COLUMNS, (0.8, 3.2, 1, 1.1)):
            for id, figure in figures.items():
                _caption(id.capitalize())
                imgui.table_next_column()
                figure = replace(figure, preset=widgets.choose(f"{id} size", PRESETS, figure.preset or "") or None)
                figure = _cell(figure, "height", f"{id} height", _hint(table and table.model(id), "height"))
                figures[id] = _cell(figure, "standing_on", f"{id} standing on", "table")
            imgui.end_table()
        return list(figures.values())


def _is_blank(obstacle: Obstacle) -> bool:
    return obstacle == Obstacle(kind=obstacle.kind)


def _obstacle_row(row: Obstacle, number: int, taped: object) -> Obstacle:
    imgui.table_next_column()
    row = replace(row, kind=widgets.choose(f"kind {number}", {row.kind: row.kind} | _KINDS, row.kind))
    row = _cell(replace(row, along=row.touching) if row.touching else row, "along", f"along {number}", "")
    row = _cell(row, "side", f"side {number}", "0")
    for key in ("height", "width"):
        row = _cell(row, key, f"{key} {number}", _hint(taped, key))
    typed = str(row.along or "").strip().lower()
    touching = next((id for id in (SHOOTER, TARGET) if typed and id.startswith(typed)), None)
    row = replace(row, along=None if touching else row.along, touching=touching)
    imgui.table_next_column()
    for id in (SHOOTER, TARGET):
        was_clicked, is_touching = imgui.checkbox(f"{id[0].upper()}##touching {id} {number}", touching == id)
        row = replace(row, along=None, touching=id if is_touching else None) if was_clicked else row
        imgui.same_line()
    if row.kind not in OPENINGS:
        return replace(row, sill=None, opening_width=None, opening_height=None)
    _caption("  Its opening")
    _caption("Sill:")
    row = _cell(row, "sill", f"sill {number}", _hint(taped, "sill"))
    widgets.tooltip("From the table to the bottom of the opening. Left empty, it suits the floor of the model at it.")
    for key in ("opening_height", "opening_width"):
        row = _cell(row, key, f"{key.replace('_', ' ')} {number}", _hint(taped, key))
    imgui.table_next_column()
    return row


def _cell(readings: Readings, key: str, name: str, hint: str) -> Readings:
    """Draws the field for one reading. Empty, it is the reading's default."""
    imgui.table_next_column()
    usual, value = getattr(type(readings), key), getattr(readings, key)
    before = "" if value == usual else forms.shown(value)
    typed = widgets.field(name, before, hint)
    changes: dict[str, Any] = {} if typed == before else {key: typed if typed.strip() else usual}
    return replace(readings, **changes)


def _hint(outcome: object, key: str) -> str:
    value = getattr(outcome, key, None)
    return "usual" if value is None else f"({round(value, 2):g})"


def _caption(words: str) -> None:
    imgui.table_next_column()
    imgui.align_text_to_frame_padding()
    widgets.text(words)


def _begin_table(name: str, tips: dict[str, str], weights: tuple[float, ...]) -> bool:
    imgui.spacing()
    if not imgui.begin_table(name, len(tips)):
        return False
    for title, weight in zip(tips, weights, strict=True):
        imgui.table_setup_column(title, imgui.TableColumnFlags_.width_stretch, weight)
    for title, tip in tips.items():
        imgui.table_next_column()
        widgets.note(title)
        widgets.tooltip(tip)
    return True
