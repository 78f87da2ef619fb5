"""The page that suggests where a force should start."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from imgui_bundle import imgui

from ...explain.palette import TAPE
from ...planning.deployment import BALANCED, Priorities, Suggestion, suggest_deployment
from ...render.colours import faded
from ...render.marks import Glow, Mark
from ...scene import Model
from ..dialogs.progress import wait_for
from ..gui import forms, widgets
from ..state import AppState
from .page import ForcePage, subject_of, team_chips

_WEIGHTS = "Being hidden", "Lines of fire", "Objectives"
_LABEL = 100


class DeployPage(ForcePage):
    title = "Deploy"
    usage = "Drag a model to where you want it and pin it there. The suggestion places the rest."

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self._priorities, self._is_first = BALANCED, False
        self._suggestion: Suggestion | None = None

    def marks(self) -> Iterable[Mark]:
        return [Glow(model.id, faded(TAPE, 0.5)) for model in self.app.scene.models if model.locked]

    def fill(self, subject: Model) -> None:
        team_chips(self.app, subject)
        self._priorities = Priorities(*map(_slider, _WEIGHTS, self._priorities))
        self._is_first = imgui.checkbox("The enemy has not deployed yet", self._is_first)[1]
        if widgets.button("Suggest a deployment", True, (-1, 0)):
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
        """Why the model was put there, or None if it, an enemy or the terrain has changed since."""
        if self._suggestion is None or model.locked or self._suggestion.scene.find_model(model.id) != model:
            return None
        then, now = self._suggestion.scene, self.app.document.settled
        is_true = (then.rules, then.terrain, then.enemies_of(model)) == (now.rules, now.terrain, now.enemies_of(model))
        return self._suggestion.reasons.get(model.id) if is_true else None

    def suggest(self) -> None:
        app = self.app

        def deploy(suggestion: Suggestion) -> None:
            self._suggestion = suggestion
            app.commit(f"deploying {suggestion.team}", suggestion.scene)
            app.say(f"Deployed {suggestion.team}. {suggestion.assumption}")

        if subject := subject_of(app):
            work = partial(suggest_deployment, app.document.settled, subject.team, self._priorities, not self._is_first)
            wait_for(app, f"Deploying {subject.team}", work, deploy)


def _slider(title: str, weight: float) -> float:
    forms.label(title, _LABEL)
    imgui.set_next_item_width(-1)
    return imgui.slider_float(f"##{title}", weight, 0.0, 1.0, "%.2f", imgui.SliderFlags_.always_clamp)[1]
