"""A force between the games of a campaign: where it stands, and the steps that it can take."""

from collections.abc import Callable

from imgui_bundle import imgui

from ...explain.palette import GOOD
from ...games import RULESETS
from ...rules.campaign import Progress, Step, take
from ...rules.turns import Question
from ...rules.wording import counted
from ...scene import Option, Roster
from ..dialogs.dialog import Dialog
from ..gui import forms, widgets
from ..state import AppState

_HOW = "After a mission, record it here. Then spend credits in the editor, on recruits and weapons, and save the force."


class CampaignDialog(Dialog):
    title, width = "Campaign", 640

    def __init__(self, roster: Roster, on_change: Callable[[Roster], None]) -> None:
        self._roster, self._on_change, self._real_dice = roster, on_change, False
        self._step: Step | None = None
        self._answers: list[Option] = []
        self._progress: Progress | None = None  # of a step that is waiting for an answer
        self._typed = ""

    def fill(self, app: AppState) -> None:
        self._standing()
        if self._progress and self._progress.question:
            for line in self._progress.lines:
                widgets.note(line)
            self._ask(app, self._progress.question)
        else:
            self._menu(app)

    def _go_on(self, step: Step, answers: list[Option]) -> None:
        progress = take(step, self._roster, answers, self._real_dice)
        self._step, self._answers, self._progress = step, answers, progress
        if progress.question is None:
            self._roster, self._progress = progress.roster, None
            self._on_change(progress.roster)

    def cancel(self, app: AppState) -> None:
        if self._progress is None:
            self.close(app)
        self._progress, self.problem = None, ""

    def _standing(self) -> None:
        roster, costing = self._roster, RULESETS[self._roster.rules].costing
        if campaign := roster.campaign:
            credits = f"{(roster.limit or 0) - costing.spent_on(roster):g} {costing.unit} to spend"
            facts = f"Reputation {campaign.reputation}", f"{campaign.experience} experience", credits
            widgets.heading(" · ".join((*facts, counted(campaign.missions, "mission"))), GOOD, 18)
            careers = ((each.name, each.career) for each in roster.members if each.career)
            widgets.note(
                "; ".join(f"{name}, level {it.level}{', a prisoner' * it.is_prisoner}" for name, it in careers)
            )

    def _menu(self, app: AppState) -> None:
        for line in self._roster.campaign.news if self._roster.campaign else ():
            widgets.text(line, size=15)
        widgets.note(_HOW)
        steps = RULESETS[self._roster.rules].costing.campaign_steps(self._roster, app.document.settled)
        if title := widgets.chips("campaign", {each: each for each in steps}, None):
            self._go_on(steps[title], [])
        self._real_dice = imgui.checkbox("Type in real dice", self._real_dice)[1]
        if self.answer(app, "Close", can_cancel=False):
            self.close(app)

    def _ask(self, app: AppState, question: Question) -> None:
        widgets.heading(question.text, size=18)
        if question.choices:
            answer = widgets.chips("answer", {each.value: each.label or each.value for each in question.choices}, None)
            self.answer(app)
        else:
            self._typed = forms.text_row("Faces" if question.dice else "Number", self._typed)
            widgets.note("Leave it empty to have them rolled." if question.dice else f"Empty means {question.default}.")
            answer = self._typed.strip() if self.answer(app, "OK") else None
        if answer is not None and self._step:
            self._go_on(self._step, [*self._answers, question.option(answer or None)])
            self._typed, self.problem = "", ""
