"""What can be done between actions."""

from collections.abc import Iterable

from imgui_bundle import imgui

from ...explain.play_marks import health_text
from ...play import Choice
from ...render.colours import WHITE
from ...render.marks import Icon
from ...rules.turns.table import Table
from ...scene.model import Model
from ..gui import widgets
from .controller import Seat
from .controls import PALE, colour_of_team, lit_row, pick_choice, was_entered
from .usual_options import able_models, choices_for


def choices_section(seat: Seat) -> None:
    game, desk, able = seat.game, seat.desk, able_models(seat.game)
    usual = seat.usual_choice
    chosen = _own_choices(seat, Table(game.shown)[seat.focus]) if seat.focus else None
    if not chosen and seat.focus not in able and able:
        if seat.focus:
            widgets.note("It cannot act now. These can:")
        if usual is None and was_entered(desk):
            seat.attend_to(able[0])
        model_rows(seat, "able", [Table(game.shown)[id] for id in able], able[0] if usual is None else None)
    imgui.push_id("general")
    chosen = pick_choice(desk, choices_for(game, None), usual) or chosen
    imgui.pop_id()
    if chosen:
        seat.choose(chosen)


def _own_choices(seat: Seat, model: Model) -> Choice | None:
    game, desk = seat.game, seat.desk
    widgets.section(" · ".join(filter(None, [model.label, health_text(game.shown, model), *model.status])))
    if untold := [f"{name} {value}" for name, value in model.counters.items() if name not in game.prompt.text.lower()]:
        widgets.note(" · ".join(untold))
    return pick_choice(desk, choices_for(game, model.id), seat.usual_choice)


def model_rows(seat: Seat, name: str, models: Iterable[Model], lit: str | None) -> None:
    scene = seat.desk.scene
    for model in models:
        state = model.off_table or " · ".join(filter(None, [health_text(scene, model), *model.status]))
        cells = (2, Icon.DOT, colour_of_team(seat.desk, model.team)), (24, model.label, WHITE), (170, state, PALE)
        if lit_row(f"{name} {model.id}", model.id == lit, *cells):
            seat.attend_to(model.id)


def tray_section(seat: Seat) -> None:
    tray = seat.game.shown.tray
    if tray and imgui.collapsing_header(f"Tray: {len(tray)} in reserve or lost###tray"):
        model_rows(seat, "tray", tray, seat.focus)


def overrides_section(seat: Seat) -> None:
    if imgui.collapsing_header("Overrule the program"):
        overrides = [each for each in seat.game.overrides if each.model in (seat.focus, None)]
        if seat.focus is None:
            widgets.note("Pick a model to move, wound or mark it whatever the rules say.")
        imgui.push_id("overrides")
        chosen = pick_choice(seat.desk, overrides)
        imgui.pop_id()
        if chosen:
            seat.choose(chosen)
