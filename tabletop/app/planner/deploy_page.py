"""The page that suggests where a force should start."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from imgui_bundle import imgui

from ...explain.palette import TAPE
from ...explain.ruling_marks import ghost_at
from ...planning.deployment import BALANCED, Priorities, Suggestion, suggest_deployment
from ...planning.openings import Opening, openings
from ...render.colours import WHITE, faded
from ...render.marks import Glow, Mark
from ...rules.wording import counted
from ...scene import Model
from ..dialogs.progress import wait_for
from ..gui import forms, widgets
from ..state import AppState
from .page import Assumptions, ForcePage

_WEIGHTS = "Being hidden", "Lines of fire", "Objectives"
_LABEL = 100
_ORDERS = {"We go first": True, "They do": False, "Not known": None}


class DeployPage(ForcePage):
    title = "Deploy"
    usage = "Drag a model to where you want it and pin it there. The suggestion places the rest."

    def __init__(self, app: AppState, assumed: Assumptions) -> None:
        super().__init__(app, assumed)
        self._priorities, self._had_deployed = BALANCED, True  # the enemy, when the suggestion was made
        self._suggestion: Suggestion | None = None
        self._openings: list[Opening] = []
        self._opened_for: object = None  # what they hold for
        self._pointed_at: Opening | None = None
        self._order = "Not known"

    def marks(self) -> Iterable[Mark]:
        yield from (Glow(model.id, faded(TAPE, 0.5)) for model in self.app.scene.models if model.locked)
        if opening := self._pointed_at:
            models = map(opening.suggestion.scene.model, opening.suggestion.reasons)
            yield from (ghost_at(model, model.at, WHITE) for model in models)

    def fill(self, subject: Model) -> None:
        self.team_and_enemy_rows(subject)
        self._pointed_at = None
        if self.assumed.enemies_deployed:
            order = widgets.chips("order", {each: each for each in _ORDERS}, self._order) or self._order
            self._order, self._suggestion = order, self._suggestion if order == self._order else None
        if self._opened_for == self._question(subject):
            self._side_by_side()
        elif widgets.button("Weigh the first turn", True, (-1, 0), "A cautious, a balanced and a bold deployment."):
            self.weigh()
        if imgui.collapsing_header("By sight alone"):
            self._priorities = Priorities(*map(_slider, _WEIGHTS, self._priorities))
            if widgets.button("Suggest a deployment", False, (-1, 0)):
                self.suggest()
        widgets.section("Tick a model to pin it in place")
        for model in self.app.document.settled.models:
            if model.team == subject.team:
                self._row(model)

    def _row(self, model: Model) -> None:
        label = f"{widgets.literal(model.label)}##pin {widgets.literal(model.id)}"
        has_changed, is_pinned = imgui.checkbox(label, model.locked)
        if has_changed:
            self.app.change_model("pin" if is_pinned else "unpin", replace(model, locked=is_pinned))
        if why := self._reason_for(model):
            widgets.note(why)

    def _reason_for(self, model: Model) -> str | None:
        """Why the model was put there, or None if it, an enemy, the terrain or what is assumed has changed since."""
        if self._suggestion is None or model.locked or self._suggestion.scene.find_model(model.id) != model:
            return None
        then, now = self._suggestion.scene, self.app.document.settled
        is_true = (then.rules, then.terrain, then.enemies_of(model)) == (now.rules, now.terrain, now.enemies_of(model))
        return (
            self._suggestion.reasons.get(model.id)
            if is_true and self._had_deployed == self.assumed.enemies_deployed
            else None
        )

    def _question(self, subject: Model) -> object:
        """All that the three deployments depend on. Where the force's unpinned models stand is no part of it."""
        scene = self.app.document.settled
        loose = (each for each in scene.models if each.team == subject.team and not each.locked)
        table = replace(scene.with_models(*(replace(each, at=(0.0, 0.0, 0.0)) for each in loose)), plans=())
        return table, subject.team, self.assumed.enemies_deployed, self._order

    def _side_by_side(self) -> None:
        if imgui.begin_table("openings", len(self._openings)):
            for each in self._openings:
                imgui.table_next_column()
                if widgets.button(each.style.capitalize(), each.suggestion is self._suggestion, (-1, 0)):
                    self._deploy(each.suggestion, self.assumed.enemies_deployed)
                self._pointed_at = each if imgui.is_item_hovered() else self._pointed_at
                taken, dealt, objectives = each.first_turn
                widgets.text(f"does {dealt:.2f}\ntakes {taken:.2f}\n{counted(objectives, 'objective')}", size=15)
            imgui.end_table()
        widgets.note(self._openings[0].suggestion.assumption)

    def weigh(self) -> None:
        if subject := self.subject:
            question = self._question(subject)

            def offer(found: list[Opening]) -> None:
                self._openings, self._opened_for = found, question

            assumed = self.assumed.enemies_deployed, _ORDERS[self._order]
            work = partial(openings, self.app.document.settled, subject.team, *assumed)
            wait_for(self.app, f"Weighing {subject.team}'s first turn", work, offer)

    def suggest(self) -> None:
        if subject := self.subject:
            scene, are_deployed = self.app.document.settled, self.assumed.enemies_deployed
            work = partial(suggest_deployment, scene, subject.team, self._priorities, are_deployed)
            wait_for(self.app, f"Deploying {subject.team}", work, partial(self._deploy, are_deployed=are_deployed))

    def _deploy(self, suggestion: Suggestion, are_deployed: bool) -> None:
        self._suggestion, self._had_deployed = suggestion, are_deployed
        placed = map(suggestion.scene.model, suggestion.reasons)
        self.app.commit(f"deploying {suggestion.team}", self.app.document.settled.with_models(*placed))
        self.app.say(f"Deployed {suggestion.team}. {suggestion.assumption}")


def _slider(title: str, weight: float) -> float:
    forms.label(title, _LABEL)
    imgui.set_next_item_width(-1)
    return imgui.slider_float(f"##{title}", weight, 0.0, 1.0, "%.2f", imgui.SliderFlags_.always_clamp)[1]
