"""The panel's lists of what can be done between actions: offers, models, the tray and overrides."""

from collections.abc import Iterable

from imgui_bundle import imgui

from ...explain.play_marks import health_text
from ...render.colours import WHITE
from ...render.marks import Icon
from ...rules.turns import Offer
from ...scene import Model
from ..gui import widgets
from ..panels.unit_card import unit_card
from .controller import GameController
from .controls import PALE, colour_of_team, lit_row, pick_offer, was_entered
from .usual_offers import able_models, offers_for


def offers_section(controller: GameController) -> None:
    game, app, able = controller.game, controller.app, able_models(controller.game)
    usual = controller.usual_offer
    chosen = _own_offers(controller, game.shown.anyone(controller.focus)) if controller.focus else None
    if not chosen and controller.focus not in able and able:
        if controller.focus:
            widgets.note("It cannot act now. These can:")
        if usual is None and was_entered(app):
            controller.attend_to(able[0])
        model_rows(controller, "able", map(game.shown.anyone, able), able[0] if usual is None else None)
    imgui.push_id("general")
    chosen = pick_offer(app, offers_for(game, None), usual) or chosen
    imgui.pop_id()
    if chosen:
        controller.choose(chosen)


def _own_offers(controller: GameController, model: Model) -> Offer | None:
    game, app = controller.game, controller.app
    widgets.section(model.label)
    unit_card(game.shown, model)
    return pick_offer(app, offers_for(game, model.id), controller.usual_offer)


def model_rows(controller: GameController, name: str, models: Iterable[Model], lit: str | None) -> None:
    scene = controller.app.scene
    for model in models:
        state = model.off_table or " · ".join(filter(None, [health_text(scene, model), *model.status]))
        cells = (2, Icon.DOT, colour_of_team(controller.app, model.team)), (24, model.label, WHITE), (170, state, PALE)
        if lit_row(f"{name} {model.id}", model.id == lit, *cells):
            controller.attend_to(model.id)


def tray_section(controller: GameController) -> None:
    tray = controller.game.shown.tray
    if tray and imgui.collapsing_header(f"Tray: {len(tray)} in reserve or lost###tray"):
        model_rows(controller, "tray", tray, controller.focus)


def overrides_section(controller: GameController) -> None:
    if imgui.collapsing_header("Overrule the program"):
        overrides = [each for each in controller.game.overrides if each.model in (controller.focus, None)]
        if controller.focus is None:
            widgets.note("Pick a model to move, wound or mark it whatever the rules say.")
        imgui.push_id("overrides")
        chosen = pick_offer(controller.app, overrides)
        imgui.pop_id()
        if chosen:
            controller.choose(chosen)
