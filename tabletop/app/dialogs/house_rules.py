"""Chooses the ruleset that the table is judged under, and its house rules."""

from dataclasses import replace

from imgui_bundle import imgui

from ...games import RULESETS
from ..gui import widgets
from ..state import AppState
from .dialog import Dialog


def judge_under(app: AppState, rules: str) -> None:
    app.commit(f"judging under {RULESETS[rules].schema.title}", replace(app.document.settled, rules=rules))
    if rules != app.scene.own_rules:
        own = RULESETS[app.scene.own_rules].schema.title
        app.say(f"The table is still saved as {own}, whose stats do not apply here.")


class HouseRules(Dialog):
    title, width = "House rules", 640

    def fill(self, app: AppState) -> None:
        scene, schema = app.scene, RULESETS[app.scene.rules].schema
        widgets.note(f"Points that {schema.title} leaves open. A ruling says so when one of them decides it.")
        for rule in schema.house_rules:
            widgets.section(rule.question)
            for setting, meaning in rule.choices.items():
                label = f"{meaning[0].upper()}{meaning[1:]}{' (our reading)' * (setting == rule.default)}"
                if imgui.radio_button(f"{label}##{rule.name}", scene.setting(rule) == setting):
                    house_rules = {**scene.house_rules, rule.name: setting}
                    app.commit("the change of a house rule", replace(scene, house_rules=house_rules))
        if self.answer(app, "Done", can_cancel=False):
            self.close(app)
