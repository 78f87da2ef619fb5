"""The question that an action has come to, and the means to answer it."""

from collections.abc import Callable, Mapping

from imgui_bundle import imgui

from ...explain.odds_text import rough_percent
from ...explain.palette import BAD, GOOD, MUTED
from ...play.usual_answers import back_to_answerable
from ...render.colours import WHITE
from ...rules.attacks.odds import odds_if_known
from ...rules.turns import Choice, Kind, Question
from .. import actions
from ..gui import widgets
from ..gui.forms import turn_row
from ..gui.keys import was_pressed
from .attack_form import attack_form
from .controller import GameController
from .controls import capitalised, lit_row, pick_one, usual_button, was_entered


def question_section(controller: GameController, question: Question) -> None:
    _FORMS[question.kind](controller, question)
    if controller.game.question is question and question.kind != "force":
        imgui.spacing()
        match widgets.chips("leave", {"back": "Back (Esc)", "cancel": "Cancel the action"}, None):
            case "back":
                controller.play(controller.game.back())
            case "cancel":
                controller.play(controller.game.cancel())


def _among(controller: GameController, labels: list[tuple[str, str]], values: list[object], usual: object) -> None:
    picked = pick_one(controller.app, labels, values.index(usual))
    if picked is not None:
        controller.answer(values[picked])
        return
    for (label, _), value in zip(labels, values, strict=True):
        if odds := controller.odds_by_answer.get(value):
            back = f", and {odds.wounds_back:.2f} back" * bool(odds.wounds_back)
            harm = f"{odds.expected:.2f} wounds on {odds.target}, {rough_percent(odds.kill)} to kill{back}"
            widgets.text(f"{label.strip()}: {harm}", size=15)


def label_of(choice: Choice) -> str:
    return choice.label or capitalised(choice.value.replace("-", " "))


def _choices(controller: GameController, question: Question) -> None:
    scene = controller.game.shown
    names = {each.id: each.label for each in scene.everyone}
    labels = [(each.label or names.get(each.value) or label_of(each), each.why_not) for each in question.choices]
    _among(controller, labels, [each.value for each in question.choices], controller.usual_answer)
    for choice in filter(lambda each: each.note, question.choices):
        widgets.note(f"{label_of(choice)}: {choice.note}")


def _yes_or_no(controller: GameController, question: Question) -> None:
    _among(controller, [("   Yes   ", ""), ("   No   ", "")], [True, False], bool(controller.usual_answer))


def _force(controller: GameController, question: Question) -> None:
    ways = {("Get as near as it can", ""): controller.stop_short} if controller.short else {}
    ways["Go back", ""] = lambda: controller.play(back_to_answerable(controller.game))
    ways["Do it anyway", "The log will say that it was forced."] = lambda: controller.answer(True)
    if (picked := pick_one(controller.app, [*ways], 0)) is not None:
        [*ways.values()][picked]()


def _models(controller: GameController, question: Question) -> None:
    usual = controller.usual_answer if any(not each.why_not for each in question.choices) else None
    picked = usual if was_entered(controller.app) else None
    for choice in sorted(question.choices, key=lambda each: bool(each.why_not)):
        name = 2, choice.label or controller.game.shown.anyone(choice.value).label, MUTED if choice.why_not else WHITE
        prospect = 150, _prospect(controller, choice), BAD if choice.why_not else GOOD
        if lit_row(choice.value, choice.value == usual, name, prospect):
            picked = choice.value
        widgets.tooltip(choice.why_not)
    if picked:
        controller.answer(picked)
    elif usual is None and usual_button(controller.app, "None is allowed: go back"):
        controller.play(back_to_answerable(controller.game))


def _prospect(controller: GameController, choice: Choice) -> str:
    odds = odds_if_known(choice.attack, controller.game.scene.rules)
    if choice.why_not or odds is None:
        return "not allowed" * bool(choice.why_not)
    return f"wound {rough_percent(1 - odds.wounds[0])} · kill {rough_percent(odds.kill)}"


def _typing(controller: GameController, question: Question) -> None:
    controller.cursor.give()
    default = "" if question.default is None else str(question.default)
    hint = "The faces, with spaces between" if question.dice else default
    was_empty, is_in_field = not controller.typed, imgui.get_io().want_text_input
    imgui.push_id(str(id(question)))
    controller.typed = widgets.field("answer", controller.typed, hint)
    imgui.pop_id()
    if usual_button(controller.app, "Roll them for me" if question.dice and was_empty else "OK", while_typing=True):
        controller.cursor.is_wanted = True
        controller.answer(controller.typed.strip() or None)
    # The field has the keys, but while it is empty these two are meant for the game.
    elif is_in_field and was_empty and was_pressed("Ctrl+Z"):
        actions.undo(controller.app)
    elif is_in_field and was_empty and was_pressed("Esc"):
        controller.play(controller.game.back())


def _on_the_table(controller: GameController, question: Question) -> None:
    picker = controller.picker
    assert picker is not None
    trial = picker.trial
    if trial and trial.summary:
        widgets.heading(trial.summary, BAD if trial.objection else GOOD)
    if trial and trial.objection:
        widgets.caution(trial.objection, BAD)
    elif not (trial and trial.summary):
        widgets.note("Click the spot on the table." if trial else "Working it out…")
    for warning in trial.warnings if trial else ():
        widgets.caution(warning)
    if question.piece:
        picker.aim = picker.aim._replace(turn=turn_row(picker.aim.turn, has_keys=not controller.app.dialog))
    if question.target and usual_button(controller.app, "Take the shortest way"):
        picker.send_to(question.target)
    elif question.kind == "path" and not question.target and picker.mover and widgets.button("Stay where it is"):
        picker.send_to(picker.mover.at)


_FORMS: Mapping[Kind, Callable[[GameController, Question], None]] = {
    "model": _models,
    "weapon": _choices,
    "choice": _choices,
    "yes-no": _yes_or_no,
    "force": _force,
    "number": _typing,
    "text": _typing,
    "dice": _typing,
    "place": _on_the_table,
    "path": _on_the_table,
    "attack": attack_form,
    "roll": attack_form,
}
