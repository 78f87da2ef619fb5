"""Controls that the game's panels share."""

from collections.abc import Sequence

from imgui_bundle import imgui

from ...explain.palette import BAD, MUTED
from ...games import ruleset_of
from ...play.phases import description_of
from ...render.colours import WHITE, Colour, faded, team_colours
from ...rules.turns import Offer
from ..gui import widgets
from ..gui.keys import was_pressed
from ..gui.theme import ACCENT
from ..gui.widgets import beside_if_room
from ..state import AppState

PALE = faded(WHITE, 0.75)


def was_entered(app: AppState, while_typing: bool = False) -> bool:
    """Whether Enter was pressed for the panel, and not for a dialog, a menu or a field."""
    is_taken = app.dialog or imgui.is_popup_open("", imgui.PopupFlags_.any_popup) or app.is_dragging
    is_typing = imgui.get_io().want_text_input and not while_typing
    return not is_taken and not is_typing and was_pressed("Enter")


def usual_button(app: AppState, label: str, while_typing: bool = False) -> bool:
    return widgets.button(label, True, (-1, 30), "Enter") or was_entered(app, while_typing)


def pick_one(
    app: AppState, labels: Sequence[tuple[str, str]], usual: int | None, tips: Sequence[str] = ()
) -> int | None:
    """Draws a button for each label, in red if it has an objection, and returns the index of the one picked."""
    picked = usual if was_entered(app) else None
    for index, (label, why_not) in enumerate(labels):
        if index:
            beside_if_room(imgui.calc_text_size(label).x + 2 * imgui.get_style().frame_padding.x)
        imgui.push_id(index)
        imgui.push_style_color(imgui.Col_.text, BAD if why_not else WHITE)
        if widgets.button(label, index == usual, tip=why_not or (tips[index] if tips else "Enter" * (index == usual))):
            picked = index
        imgui.pop_style_color()
        imgui.pop_id()
    return picked


def lit_row(name: str, is_usual: bool, *cells: tuple[float, str, Colour]) -> bool:
    imgui.push_style_color(imgui.Col_.header, faded(ACCENT, 0.55))
    was_clicked = widgets.row(name, is_usual, *cells)
    imgui.pop_style_color()
    return was_clicked


def pick_offer(app: AppState, offers: Sequence[Offer], usual: Offer | None = None) -> Offer | None:
    lit = offers.index(usual) if usual is not None and usual in offers else None
    tips = [description_of(each, ruleset_of(app.scene).turns) for each in offers]
    picked = pick_one(app, [(each.text, each.why_not) for each in offers], lit, tips)
    if lit is not None and tips[lit]:
        widgets.note(f"{offers[lit].text}: {tips[lit]}")
    return None if picked is None else offers[picked]


def capitalised(words: str) -> str:
    """The words with a capital first letter. Names further on keep their capitals."""
    return words[:1].upper() + words[1:]


def colour_of_team(app: AppState, team: str) -> Colour:
    return team_colours(app.scene).get(team, MUTED)
