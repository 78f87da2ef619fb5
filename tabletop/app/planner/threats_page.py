"""The page that maps who would see a model, or what a force sees."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from imgui_bundle import imgui

from ...explain.palette import BAD
from ...explain.threat_marks import spot_marks, spot_sentence, threat_colours, threat_legend, threat_view
from ...files.pictures import write_png
from ...files.safe_writing import write_whole
from ...planning.stand_ins import without
from ...planning.threat_builder import coverage_maps, threat_maps
from ...planning.threat_map import Enemies, MapQuestion, ThreatMap
from ...render.marks import FloorColours, Mark
from ...scene import Model, Scene
from ..background import LiveResult
from ..files import export
from ..gui import forms, widgets
from ..state import AppState
from .page import Assumptions, ForcePage

_PICTURE = 1600, 1000
_STEPS = {1.0: '1"', 0.5: '1/2"', 0.25: '1/4"'}
_PLACES: dict[Enemies, str] = {
    "standing": "Where they stand",
    "moved": "After one move",
    "zone": "Anywhere in their zone",
}


class DrawnMap(NamedTuple):
    scene: Scene
    found: ThreatMap
    colours: FloorColours
    is_reversed: bool
    subject: str


class ThreatsPage(ForcePage):
    title = "Threats"
    usage = "Point at a spot to learn who sees it. Click a model to map for it. Drag any model, and the map follows."

    def __init__(self, app: AppState, assumed: Assumptions) -> None:
        super().__init__(app, assumed)
        self.maps: LiveResult[DrawnMap] = LiveResult(app.wake)
        self.is_reversed = False

    @property
    def drawn(self) -> DrawnMap | None:
        """The latest map, unless it answers another question. One of the table a moment ago stays, as "refining"."""
        drawn, subject = None if self.maps.problem else self.maps.result, self.subject
        asked = subject and (subject.id, self.assumed.question, self.is_reversed)
        return drawn if drawn and (drawn.subject, drawn.found.question, drawn.is_reversed) == asked else None

    @property
    def finished(self) -> DrawnMap | None:
        return self.drawn if self.drawn and self.maps.is_current and self.drawn.found.progress == 1 else None

    def marks(self) -> Iterator[Mark]:
        if (drawn := self.drawn) and (row := self._row_pointed_at(drawn)) is not None:
            yield from spot_marks(drawn.scene, drawn.found, row)

    def _row_pointed_at(self, drawn: DrawnMap) -> int | None:
        return drawn.found.row_near(self.pointer.point) if self.pointer and self.pointer.point else None

    def follow(self) -> None:
        """Keeps the map up to date."""
        if subject := self.subject:
            self._ask(self.app.document.settled, subject)
        else:
            self.maps.forget()

    def fill(self, subject: Model) -> None:
        self._options(subject)
        self.legend()
        if drawn := self.drawn:
            self._details(drawn)

    def legend(self) -> None:
        if self.maps.problem:
            widgets.caution(self.maps.problem, BAD)
        elif drawn := self.drawn:
            widgets.section(f"{len(drawn.found.at):,} spots, on every floor{'' if self.finished else ' (refining)'}")
            for colour, icon, words in threat_legend(drawn.found, drawn.is_reversed):
                widgets.with_icon(icon, colour, words)
            widgets.note(" ".join(drawn.found.assumptions))
        elif self.subject:
            widgets.note("Working it out…")

    def _options(self, model: Model) -> None:
        questions = {False: "Who sees it", True: "What its team sees"}
        if (id := forms.choice_row("Model", _names(self.app.scene), model.id)) != model.id:
            self.plan_for(id)
        self.is_reversed = widgets.switch("way", questions, self.is_reversed)
        asked = self.assumed.question
        enemies = forms.choice_row("Viewers", _PLACES, asked.enemies)
        in_range = imgui.checkbox("In range", asked.in_range)[1]
        widgets.tooltip("A viewer counts only where its longest weapon reaches.")
        imgui.same_line()
        cover = imgui.checkbox("Cover", asked.cover)[1]
        widgets.tooltip("Tell cover from open ground.")
        imgui.same_line()
        imgui.begin_disabled(enemies == "zone")
        assault = imgui.checkbox("Assault", asked.assault)[1] and enemies != "zone"
        widgets.tooltip("Also show where they could get into close combat, from where they stand.")
        imgui.end_disabled()
        forms.label("Spots")
        step = widgets.switch("step", _STEPS, asked.step)
        imgui.same_line()
        wounds = imgui.checkbox("Wounds", asked.wounds)[1]
        widgets.tooltip("Colour each spot by the chance of dying there, if all who see it shoot.")
        if (question := MapQuestion(step, enemies, in_range, cover, assault, wounds=wounds)) != asked:
            self.assume(question)
            self.app.wake()

    def _ask(self, scene: Scene, model: Model) -> None:
        question, is_reversed = self.assumed.question, self.is_reversed

        def work() -> Iterator[DrawnMap]:
            maps = coverage_maps(scene, model.team, question) if is_reversed else threat_maps(scene, model, question)
            return (DrawnMap(scene, found, threat_colours(found), is_reversed, model.id) for found in maps)

        # A model's own map does not depend on where it now is, so it can be dragged about without starting again.
        is_moot = not is_reversed and question.enemies != "zone"
        about = (without(scene, model), replace(model, at=(0.0, 0.0, 0.0))) if is_moot else (scene, model.id)
        self.maps.follow((about, model.id, question, is_reversed), work)

    def _details(self, drawn: DrawnMap) -> None:
        found = drawn.found
        if self.finished:
            widgets.buttons("save", {"Save as PNG…": self.save_picture, "Save as JSON…": self.save_data})
        else:
            imgui.progress_bar(found.progress if self.maps.is_current else 0.0, (-1, 0), "Refining…")
        if (row := self._row_pointed_at(drawn)) is not None:
            widgets.section("At {:.2f}, {:.2f}, {:.2f}".format(*found.at[row]))
            widgets.text(spot_sentence(drawn.scene, found, row), size=15)

    def save_picture(self) -> None:
        app, drawn = self.app, self.finished
        assert drawn

        def write(path: Path) -> None:
            view = threat_view(app.document.settled, drawn.found, _PICTURE, drawn.is_reversed)
            write_png(app.views.renderer.picture(replace(view, cut=app.viewpoint.cut), _PICTURE, 1.2), path)

        export(app, "Save the map as a picture", "-threat.png", write)

    def save_data(self) -> None:
        app, drawn = self.app, self.finished
        assert drawn

        def write(path: Path) -> None:
            write_whole(path, json.dumps(drawn.found.to_dict()).encode())

        export(app, "Save the map as JSON", "-threat.json", write, "Saving the map")


def _names(scene: Scene) -> dict[str, str]:
    return {model.id: f"{model.label} ({model.team})" for model in scene.models}
