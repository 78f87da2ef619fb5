"""A model's card, in a panel or beside the mouse."""

from imgui_bundle import imgui

from ...explain.palette import CAUTION
from ...explain.unit_card import card_of
from ...render.colours import team_colours
from ...scene import Model, Scene
from ..gui import widgets
from ..viewpoint import PANEL_WIDTH
from .odds import not_applied

_ASIDE = 28  # pixels


def unit_card(scene: Scene, model: Model, folds_rules: bool = True) -> None:
    card = card_of(scene, model)
    if card.stats:
        widgets.text(" · ".join(card.stats), size=15)
    if card.statuses:
        widgets.text(" · ".join(card.statuses), CAUTION, 15)
    for name, figures in card.weapons:
        widgets.note(f"{name}: {figures}" if figures else name)
    if card.rules and (not folds_rules or imgui.collapsing_header(f"Its rules: {len(card.rules)}###its rules")):
        for name, text in card.rules:
            widgets.text(name, size=15)
            widgets.note(text)
    not_applied(card.not_applied)


def card_by_the_mouse(scene: Scene, model: Model) -> None:
    """Draws it on the side of the mouse that has more room, so that it leaves the side panel clear."""
    (x, y), (width, height) = imgui.get_mouse_pos(), imgui.get_io().display_size
    to_left, is_above = x > (width - PANEL_WIDTH) / 2, y > height / 2
    corner = x + (-_ASIDE if to_left else _ASIDE), y + (-2 * _ASIDE if is_above else _ASIDE)
    imgui.set_next_window_pos(corner, pivot=(to_left, is_above))
    imgui.set_next_window_size((PANEL_WIDTH - 30, 0))
    if imgui.begin_tooltip():
        widgets.heading(model.label, team_colours(scene)[model.team], 18)
        unit_card(scene, model, folds_rules=False)
        imgui.end_tooltip()
