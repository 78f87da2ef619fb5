"""The menus, the tool bar, the side panel and the status line."""

from imgui_bundle import imgui, imgui_ctx

from ...explain.palette import BAD, CAUTION, GOOD, MUTED
from ...games import ruleset_of
from ...geometry.compiler import share_compiled
from ...play.naming import namer_for
from ...render.colours import CLEAR, WHITE
from ...render.marks import Icon
from ..background import Progress, longest_work
from ..command import Command
from ..commands import MENUS, TOOL_BAR
from ..gui import widgets
from ..gui.keys import as_shown
from ..gui.letters import shown
from ..pointer import Pointer
from ..state import AppState
from ..tools.move import MoveTool, spot_named
from ..viewpoint import PANEL_WIDTH
from .welcome import welcome_panel

BAR, GAP = 26, 8
_BUTTON, _LOWEST_WITH_CAPTION, _AROUND_BUTTONS = (56, 44), 34, 16
_COMPILING = "The sight engine needs compiling, for a minute or two. Rulings are slow, and shading waits for it."


def menu_bar(app: AppState) -> None:
    if not imgui.begin_main_menu_bar():
        return
    for title, commands in MENUS.items():
        if imgui.begin_menu(title):
            for command in commands:
                _menu_item(app, command)
            imgui.end_menu()
    _at_the_right(f"{app.document.title}{' •' * app.document.is_modified}   {ruleset_of(app.scene).schema.title}")
    imgui.end_main_menu_bar()


def _menu_item(app: AppState, command: Command | None) -> None:
    if command is None:
        imgui.separator()
        return
    keys = as_shown(command.keys[0]) if command.keys else ""
    if imgui.menu_item(command.title, keys, command.is_on(app), command.is_enabled(app))[0]:
        command.run(app)
    widgets.tooltip(command.tip)


def tool_bar(app: AppState) -> None:
    imgui.push_style_var(imgui.StyleVar_.window_padding, (5, 5))
    imgui.push_style_var(imgui.StyleVar_.item_spacing, (0, 2))
    imgui.set_next_window_size_constraints((0, 0), (1000, app.viewpoint.size[1] - 2 * (BAR + GAP)))
    # In a low window the buttons are squeezed, and in the end lose their captions.
    buttons = sum(command is not None for _, command in TOOL_BAR)
    height = min((app.viewpoint.size[1] - 2 * (BAR + GAP) - _AROUND_BUTTONS) // buttons - 2, _BUTTON[1])
    with widgets.pane("tools", (GAP, BAR + GAP), (0, 0), imgui.WindowFlags_.no_scrollbar):
        for caption, command in TOOL_BAR:
            if command:
                _tool_button(app, caption, command, height)
            else:
                imgui.separator()
    imgui.pop_style_var(2)


def _tool_button(app: AppState, caption: str, command: Command, height: int) -> None:
    keys = f"  ({as_shown(command.keys[0])})" if command.keys else ""
    imgui.begin_disabled(not command.is_enabled(app))
    imgui.push_style_color(imgui.Col_.button, CLEAR)
    with imgui_ctx.push_id(caption):
        was_clicked = widgets.button(
            "", command.is_on(app), (_BUTTON[0], height), f"{command.title}{keys}\n{command.tip}".strip()
        )
        left, top = imgui.get_item_rect_min()
        icon_size = min(height - 20, 20)
        parts = [(command.icon, icon_size, (height - icon_size - 16) // 2), (caption, 13, height - 17)]
        for words, size, down in parts if height >= _LOWEST_WITH_CAPTION else [(command.icon, 18, (height - 18) // 2)]:
            with imgui_ctx.push_font(None, size):
                at = left + (_BUTTON[0] - imgui.calc_text_size(words).x) // 2, top + down
                imgui.get_window_draw_list().add_text(at, widgets.packed(WHITE), words)
    imgui.pop_style_color()
    imgui.end_disabled()
    if was_clicked:
        command.run(app)


def side_panel(app: AppState) -> None:
    width, height = app.viewpoint.size
    imgui.set_next_window_size_constraints((0, 0), (width, height - 2 * (BAR + GAP)))
    # Tools do their work as they fill it, so a panel that is hidden is only put out of sight.
    left = width - PANEL_WIDTH - GAP if app.settings.panel else width
    with widgets.pane("side", (left, BAR + GAP), (PANEL_WIDTH, 0)):
        if type(app.tool) is MoveTool and not app.selected:
            welcome_panel(app)
        else:
            app.tool.panel()


def status_line(app: AppState, pointer: Pointer | None) -> None:
    (width, height), hint = app.viewpoint.size, app.tool.hint()
    imgui.push_style_var(imgui.StyleVar_.window_padding, (12, 5))
    imgui.push_style_var(imgui.StyleVar_.window_rounding, 0)
    imgui.push_style_var(imgui.StyleVar_.window_min_size, (0, 0))
    with widgets.pane("status", (0, height - BAR), (width, BAR), imgui.WindowFlags_.no_scrollbar):
        if work := longest_work():
            _progress(work)
        else:
            imgui.text_colored(MUTED, shown(hint))
        imgui.same_line()
        _at_the_right(f"{_place(app, pointer)}      ? for the keys")
    imgui.pop_style_var(3)
    _banner(app)
    if imgui.calc_text_size(hint).x > width - 24:
        _above_the_status_line(app, hint)


def _above_the_status_line(app: AppState, words: str) -> None:
    left, (width, height) = _BUTTON[0] + 4 * GAP, app.viewpoint.size
    imgui.set_next_window_pos((left, height - BAR - GAP), pivot=(0, 1))
    imgui.set_next_window_size((width - PANEL_WIDTH - 2 * GAP - left, 0))
    imgui.begin("whole hint", None, imgui.WindowFlags_.no_decoration | imgui.WindowFlags_.no_inputs | widgets.QUIET)
    widgets.text(words)
    imgui.end()


def _progress(work: Progress) -> None:
    imgui.push_style_var(imgui.StyleVar_.frame_padding, (0, 0))  # or the words after the bar would sit lower
    widgets.progress_bar(work.share, (160, imgui.get_text_line_height()))
    imgui.pop_style_var()
    imgui.same_line()
    imgui.text_colored(MUTED, f"{work.words or 'Working it out'}… Esc stops it.")


def _banner(app: AppState) -> None:
    """Floats any notice over the table, so that the status line can keep saying what the mouse will do."""
    lines = [(f"{Icon.WARNING}  {_COMPILING}", CAUTION)] * (not app.kernels.is_ready)
    if problem := app.document.autosaver.problem or app.dialog_autosaver.problem:
        lines.append((problem, CAUTION))
    if app.notice:
        lines.append(
            (
                namer_for(app.scene)(app.notice.text) if app.scene.game else app.notice.text,
                BAD if app.notice.is_problem else GOOD,
            )
        )
    if lines:
        left, right = _BUTTON[0] + 4 * GAP, app.viewpoint.size[0] - PANEL_WIDTH - 2 * GAP
        needed = min(max(imgui.calc_text_size(words).x for words, _ in lines) + 32, right - left)
        imgui.set_next_window_pos(((left + right) / 2, BAR + GAP), pivot=(0.5, 0))
        imgui.set_next_window_size((needed, 0))
        imgui.begin("news", None, imgui.WindowFlags_.no_decoration | imgui.WindowFlags_.no_inputs | widgets.QUIET)
        for words, colour in lines:
            widgets.text(words, colour)
        if not app.kernels.is_ready:
            widgets.progress_bar(share_compiled(), (-1, 6))
        imgui.end()


def _place(app: AppState, pointer: Pointer | None) -> str:
    if pointer is None or pointer.surface is None or pointer.point is None or app.is_dragging:
        return ""
    spot, piece = spot_named(app.scene, pointer.point), pointer.surface.piece
    where = '{:.1f}, {:.1f}, {:.1f}"'.format(*pointer.point)
    return " · ".join(filter(None, (piece.id if piece else "", spot if isinstance(spot, str) else "", where)))


def _at_the_right(words: str) -> None:
    left = imgui.get_window_width() - imgui.calc_text_size(words).x - 12
    imgui.set_cursor_pos_x(max(left, imgui.get_cursor_pos_x()))
    imgui.text_colored(MUTED, shown(words))
