"""The form for an attack before it is rolled: its odds, and every modifier to edit."""

from imgui_bundle import imgui

from ...explain.palette import BAD, CAUTION, MUTED
from ...play.game import Game
from ...render.colours import WHITE
from ...rules.attacks.attack import PLAYERS, Attack, Modifier
from ...rules.attacks.odds import odds_of
from ...rules.turns import Question
from ...scene import SceneError
from ..gui import forms, widgets
from ..panels.odds import not_applied, odds_chart
from .controller import GameController
from .controls import capitalised, usual_button

_FIELD = 44


def attack_form(controller: GameController, question: Question) -> None:
    assert question.attack is not None
    attack = question.attack.edited(controller.edits)
    if question.kind == "roll" and attack.attacker != attack.target:
        widgets.note("It is caught by an attack whose dice have been rolled, so no odds are given.")
    else:
        _odds(attack, controller.app.scene.rules)
    is_rolled = usual_button(controller.app, "Roll")
    bought = _extra(controller.extra)
    if typed := _modifiers(attack, question.attack):
        # What makes no sense is refused before it is kept.
        question.attack.edited(controller.edits | typed)
        controller.edits |= typed
    not_applied(attack.not_applied)
    if is_rolled:
        controller.answer(dict(controller.edits))
    elif bought:
        controller.go_on(bought)


def _extra(offered: Game | None) -> Game | None:
    """Draws the button for what the team could still buy for this roll. Returns the game with it, once pressed."""
    if not (offered and offered.question):
        return None
    is_pressed = widgets.button(offered.question.extra)
    widgets.tooltip(offered.question.text)
    return offered.answer(True) if is_pressed else None


def _odds(attack: Attack, rules: str) -> None:
    try:
        odds_chart(odds_of(attack, rules, forced=True))
    except SceneError as error:
        widgets.caution(f"{capitalised(str(error))}.", BAD)


def _modifiers(attack: Attack, unedited: Attack) -> dict[str, str]:
    """Draws a field for each modifier, and returns what has just been typed. Those at zero wait in a list below."""
    typed, figures = {}, list(dict.fromkeys(each.figure for each in attack.modifiers))
    shown = [each for each in attack.modifiers if each.amount != 0 or each not in unedited.modifiers]
    imgui.push_style_var(imgui.StyleVar_.frame_padding, (6, 1))
    imgui.push_style_var(imgui.StyleVar_.item_spacing, (7, 3))
    for each in sorted(shown, key=lambda each: figures.index(each.figure)):
        if (amount := _row(each)) is not None:
            typed[each.figure if each.source == PLAYERS else each.key] = amount or "0"
    imgui.pop_style_var(2)
    imgui.spacing()
    if figure := widgets.choose("add", {"": "Add a modifier to…"} | {each: each for each in figures}, ""):
        typed[figure] = "1"
    return typed


def _row(modifier: Modifier) -> str | None:
    typed = forms.entry(modifier.key, modifier.amount, _FIELD)
    imgui.same_line()
    widgets.text(modifier.figure, CAUTION if modifier.amount is None else WHITE, 15)
    imgui.same_line()
    widgets.text(modifier.source, MUTED, 14)
    widgets.tooltip(modifier.section and f"§ {modifier.section}")
    return typed
