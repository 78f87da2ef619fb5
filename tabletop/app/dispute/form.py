"""The readings, as they are typed. Tab goes from each number to the next."""

from collections.abc import Collection
from dataclasses import dataclass, field

from imgui_bundle import imgui

from ...files.drafts import Typed
from ...files.importers.dispute import OBSTACLE_KINDS, SHOOTER, TARGET, Dispute, Figure, Obstacle
from ...games import RULESETS
from ..form_choices import GAMES, PRESETS
from ..gui import forms, widgets

_KINDS = {kind: kind.capitalize() for kind in OBSTACLE_KINDS}
_OBSTACLE_COLUMNS = {
    "Obstacle": "",
    "Along": "From the shooter's base to its near face. Or type S or T, if it is touching the shooter or the target.",
    "To the side": "From the tape to its middle. The shooter's left is negative.",
    "Tall": "Left empty, it is the usual height for its kind.",
    "Wide": "Across the tape. Left empty, it is the usual width for its kind.",
    "Touching": "Tick if it touches the base of the shooter (S) or of the target (T).",
}
_FIGURE_COLUMNS = {
    "Model": "",
    "Size": "",
    "Tall": "From the underside of its base to the top of its head.",
    "Standing on": "The height of the floor that it stands at the edge of.",
}


@dataclass
class _ObstacleRow:
    kind: str = "wall"
    typed: dict[str, str] = field(default_factory=lambda: dict.fromkeys(("along", "side", "height", "width"), ""))

    @property
    def is_blank(self) -> bool:
        return not "".join(self.typed.values()).strip()

    @property
    def touching(self) -> str | None:
        along = self.typed["along"].strip().lower()
        return next((id for id in (SHOOTER, TARGET) if along and id.startswith(along)), None)

    @property
    def obstacle(self) -> Obstacle:
        along, side, height, width = (each.strip() or None for each in self.typed.values())
        return Obstacle(None if self.touching else along, side or 0.0, height, self.kind, width, touching=self.touching)

    def fill(self, number: int) -> None:
        imgui.table_next_column()
        self.kind = widgets.choose(f"kind {number}", _KINDS, self.kind)
        for key, hint in zip(self.typed, ("", "0", "usual", "usual"), strict=True):
            imgui.table_next_column()
            self.typed[key] = widgets.field(f"{key} {number}", self.typed[key], hint)
        imgui.table_next_column()
        for id in (SHOOTER, TARGET):
            was_clicked, is_touching = imgui.checkbox(f"{id[0].upper()}##touching {id} {number}", self.touching == id)
            if was_clicked:
                self.typed["along"] = id * is_touching
            imgui.same_line()


@dataclass
class _FigureRow:
    id: str
    preset: str = ""
    height: str = ""
    standing_on: str = ""

    @property
    def figure(self) -> Figure:
        return Figure(self.preset or None, None, self.height.strip() or None, self.standing_on.strip() or 0.0)

    def fill(self) -> None:
        imgui.table_next_column()
        imgui.align_text_to_frame_padding()
        widgets.text(self.id.capitalize())
        imgui.table_next_column()
        self.preset = widgets.choose(f"{self.id} size", PRESETS, self.preset)
        imgui.table_next_column()
        self.height = widgets.field(f"{self.id} height", self.height, "usual")
        imgui.table_next_column()
        self.standing_on = widgets.field(f"{self.id} standing on", self.standing_on, "table")


class DisputeForm:
    def __init__(self, rules: str, typed: Typed) -> None:
        """`typed` is what the fields start with, as `typed` gave it."""

        def chosen(name: str, choices: Collection[object], usual: str) -> str:
            return typed[name] if name in typed and typed[name] in choices else usual

        self._rules, self.focus = chosen("game", GAMES, rules), forms.Focus()
        self._distance, self._weapon = typed.get("distance", ""), typed.get("weapon", "")
        self._obstacles = [_ObstacleRow()]
        while f"kind {(number := len(self._obstacles))}" in typed:
            numbers = {key: typed.get(f"{key} {number}", "") for key in self._obstacles[-1].typed}
            self._obstacles.insert(-1, _ObstacleRow(chosen(f"kind {number}", _KINDS, "wall"), numbers))
        self._figures = [
            _FigureRow(id, chosen(f"{id} size", PRESETS, ""), typed.get(f"{id} height", ""), typed.get(f"{id} on", ""))
            for id in (SHOOTER, TARGET)
        ]

    @property
    def typed(self) -> Typed:
        typed = {"game": self._rules, "distance": self._distance, "weapon": self._weapon}
        for number, row in enumerate((row for row in self._obstacles if not row.is_blank), 1):
            typed |= {f"{key} {number}": text for key, text in (row.typed | {"kind": row.kind}).items()}
        for it in self._figures:
            typed |= {f"{it.id} size": it.preset, f"{it.id} height": it.height, f"{it.id} on": it.standing_on}
        return typed

    @property
    def is_blank(self) -> bool:
        return not any(text.strip() for name, text in self.typed.items() if name != "game")

    @property
    def dispute(self) -> Dispute | None:
        """The readings as they are typed, or None until there is a distance."""
        obstacles = tuple(row.obstacle for row in self._obstacles if not row.is_blank)
        shooter, target = (row.figure for row in self._figures)
        dispute = Dispute(self._rules, self._distance, obstacles, shooter, target, self._weapon.strip() or None)
        return dispute if self._distance.strip() else None

    def fill(self) -> None:
        widgets.note('Lay the tape from the shooter to the target. Type inches, or lengths such as 3 1/2 or "75mm".')
        self._rules = forms.choice_row("Game", GAMES, self._rules)
        forms.label("Distance")
        self.focus.give()
        self._distance = widgets.field("distance", self._distance, "base to base, level")
        if not self._obstacles[-1].is_blank:
            self._obstacles.append(_ObstacleRow())
        if _begin_table("obstacles", _OBSTACLE_COLUMNS, (1.6, 1, 1, 1, 1, 1.4)):
            for number, row in enumerate(self._obstacles, 1):
                row.fill(number)
            imgui.end_table()
        if _begin_table("figures", _FIGURE_COLUMNS, (0.8, 3.2, 1, 1.1)):
            for figure in self._figures:
                figure.fill()
            imgui.end_table()
        forms.label("Weapon")
        self._weapon = widgets.field("weapon", self._weapon, "the shooter's: its range, or its name")
        if RULESETS[self._rules].schema.is_flat:
            widgets.note(f"Heights never matter in {GAMES[self._rules]}: the kind of obstacle decides.")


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
