"""The few kinds of text and control that panels are made of. What users have named is always shown as plain text."""

import textwrap
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from imgui_bundle import imgui

from ...explain.palette import CAUTION, MUTED
from ...render.colours import WHITE, Colour
from ...render.marks import Icon
from ...render.renderer import Canvas
from .letters import shown
from .painter import reference_to
from .theme import ACCENT, TEXT_SIZE, bold_font

Choice = TypeVar("Choice")

_FIXED = imgui.WindowFlags_.no_title_bar | imgui.WindowFlags_.no_resize | imgui.WindowFlags_.no_move
QUIET = imgui.WindowFlags_.no_focus_on_appearing | imgui.WindowFlags_.no_nav_focus
_namers: list[Callable[[str], str]] = [str]


def literal(text: str) -> str:
    """Escapes a control's label, in which ImGui would hide whatever follows "##"."""
    return shown(text).replace("#", "#\u200b")


def packed(colour: Colour) -> int:
    """A colour as the integer that ImGui's draw lists take."""
    return imgui.get_color_u32(imgui.ImVec4(*colour))


@contextmanager
def pane(name: str, at: tuple[float, float], size: tuple[float, float], flags: int = 0) -> Iterator[None]:
    """Fills a window that stays where it is put, in pixels. A side of zero fits the contents."""
    imgui.set_next_window_pos(at)
    imgui.set_next_window_size(size)
    imgui.begin(name, None, _FIXED | QUIET | flags)
    yield
    imgui.end()


@contextmanager
def naming(namer: Callable[[str], str]) -> Iterator[None]:
    """Passes all that is shown inside through the namer, but not what is typed."""
    _namers.append(namer)
    try:
        yield
    finally:
        _namers.pop()


def _worded(words: str) -> str:
    return shown(_namers[-1](words))


def text(words: str, colour: Colour = WHITE, size: int = TEXT_SIZE, is_bold: bool = False, wraps: bool = True) -> None:
    imgui.push_font(bold_font() if is_bold else None, size)
    imgui.push_style_color(imgui.Col_.text, colour)
    imgui.push_text_wrap_pos(0 if wraps else -1)
    imgui.text_unformatted(_worded(words))
    imgui.pop_text_wrap_pos()
    imgui.pop_style_color()
    imgui.pop_font()


def heading(words: str, colour: Colour = WHITE, size: int = 20) -> None:
    text(words, colour, size, is_bold=True)


def note(words: str) -> None:
    text(words, MUTED, 14)


def caution(words: str, colour: Colour = CAUTION) -> None:
    with_icon(Icon.WARNING, colour, words, colour)


def with_icon(icon: str, accent: Colour, words: str, colour: Colour = WHITE) -> None:
    """Draws an icon and text, whose wrapped lines hang clear of the icon."""
    left = imgui.get_cursor_pos_x()
    text(icon, accent, 15)
    imgui.same_line(left + 22)
    text(words, colour, 15)


def section(title: str) -> None:
    imgui.push_font(bold_font(), 14)
    imgui.push_style_color(imgui.Col_.text, MUTED)
    imgui.separator_text(literal(_fitted(_worded(title), imgui.get_content_region_avail().x - 30)))
    imgui.pop_style_color()
    imgui.pop_font()


def button(label: str, is_on: bool = False, size: tuple[float, float] = (0, 0), tip: str = "") -> bool:
    """Draws a button, lit if `is_on`, and returns whether it was clicked. A width of -1 fills the row."""
    for part in (imgui.Col_.button, imgui.Col_.button_hovered) * is_on:
        imgui.push_style_color(part, ACCENT)
    was_clicked = imgui.button(literal(_wrapped(_worded(label))), size)
    imgui.pop_style_color(2 * is_on)
    tooltip(tip)
    return was_clicked


def _wrapped(label: str) -> str:
    """The label on as many lines as it needs to fit the window."""
    room, width = imgui.get_window_width() - 50, imgui.calc_text_size(label).x
    return textwrap.fill(label, max(int(0.9 * len(label) * room / width), 12)) if width > room > 100 else label


def _fitted(words: str, room: float) -> str:
    """The words, with an ellipsis in place of whatever does not fit so many pixels."""
    if (width := imgui.calc_text_size(words).x) <= room:
        return words
    words = words[: int(len(words) * room / width) + 1]
    while words and imgui.calc_text_size(f"{words}…").x > room:
        words = words[:-1]
    return f"{words}…"


def tooltip(words: str) -> None:
    if words and imgui.is_item_hovered(imgui.HoveredFlags_.allow_when_disabled) and imgui.begin_tooltip():
        imgui.push_text_wrap_pos(340)
        imgui.text_unformatted(_worded(words))
        imgui.pop_text_wrap_pos()
        imgui.end_tooltip()


def beside_if_room(width: float) -> None:
    """Puts the next control, so many pixels wide, beside the last one or else on a new row."""
    right = imgui.get_cursor_screen_pos().x + imgui.get_content_region_avail().x
    if imgui.get_item_rect_max().x + imgui.get_style().item_spacing.x + width <= right:
        imgui.same_line()


def chips(name: str, labels: Mapping[Choice, str], lit: object) -> Choice | None:
    """Draws buttons that flow onto more rows, and returns the one clicked. `lit` is a choice or a set of them."""
    clicked = None
    for index, (choice, label) in enumerate(labels.items()):
        if index:
            beside_if_room(imgui.calc_text_size(label).x + 2 * imgui.get_style().frame_padding.x)
        imgui.push_id(f"{name}{index}")
        if button(label, choice in lit if isinstance(lit, set | frozenset) else choice == lit):
            clicked = choice
        imgui.pop_id()
    return clicked


def switch(name: str, labels: Mapping[Choice, str], chosen: Choice) -> Choice:
    """Draws chips of which one is lit, and returns that one after any click."""
    clicked = chips(name, labels, chosen)
    return chosen if clicked is None else clicked


def toggles(name: str, offered: Iterable[str], held: Collection[str]) -> list[str] | None:
    """Draws chips that each turn on and off. After a click, returns those that are on, in the order offered."""
    labels = {each: each for each in offered}
    clicked = chips(name, labels, set(held))
    return [each for each in labels if (each in held) != (each == clicked)] if clicked else None


def buttons(name: str, commands: Mapping[str, Callable[[], object]]) -> None:
    """Draws a chip for each label, and runs the command of the one that is clicked."""
    if clicked := chips(name, {each: each for each in commands}, None):
        commands[clicked]()


def choose(name: str, labels: Mapping[Choice, str], chosen: Choice, width: float = -1) -> Choice:
    """Draws a drop-down list, and returns what is chosen."""
    imgui.set_next_item_width(width)
    if imgui.begin_combo(f"##{literal(name)}", literal(labels.get(chosen, "")), imgui.ComboFlags_.height_large):
        for index, (choice, label) in enumerate(labels.items()):
            if imgui.selectable(f"{literal(label)}##{index}", choice == chosen)[0]:
                chosen = choice
        imgui.end_combo()
    return chosen


def field(name: str, typed: str, hint: str = "", width: float = -1) -> str:
    imgui.set_next_item_width(width)
    return imgui.input_text_with_hint(f"##{literal(name)}", hint, shown(typed), imgui.InputTextFlags_.auto_select_all)[
        1
    ]


def row(name: str, is_lit: bool, *cells: tuple[float, str, Colour]) -> bool:
    """Draws a line of a list, and returns whether it was clicked. Each cell starts so many pixels from the left.

    What does not fit is shown whole under the mouse.
    """
    left, top = imgui.get_cursor_screen_pos()
    was_clicked = imgui.selectable(f"##{literal(name)}", is_lit)[0]
    ends = [*(start - 6 for start, _, _ in cells[1:]), imgui.get_item_rect_size().x]
    texts = [_worded(words) for _, words, _ in cells]
    fitted = [_fitted(words, max(end - start, 24)) for words, (start, *_), end in zip(texts, cells, ends, strict=True)]
    for words, (start, _, colour) in zip(fitted, cells, strict=True):
        imgui.get_window_draw_list().add_text((left + start, top), packed(colour), words)
    tooltip("\n".join(whole for whole, short in zip(texts, fitted, strict=True) if whole != short))
    return was_clicked


def cells(starts: Sequence[float], *contents: tuple[str, Colour]) -> None:
    """Draws a line of a table. Each cell starts so many pixels from the left, and is cut short at the next."""
    left, top = imgui.get_cursor_screen_pos()
    ends = [*(start - 6 for start in starts[1:]), imgui.get_content_region_avail().x]
    imgui.push_font(None, 15)
    for start, end, (words, colour) in zip(starts, ends, contents, strict=True):
        imgui.set_cursor_screen_pos((left + start, top))
        imgui.push_clip_rect((left + start, top), (left + end, top + 2 * TEXT_SIZE), True)
        imgui.push_style_color(imgui.Col_.text, colour)
        imgui.text_unformatted(shown(words))
        imgui.pop_style_color()
        imgui.pop_clip_rect()
    imgui.pop_font()


def picture(canvas: Canvas, size: tuple[float, float]) -> None:
    imgui.image(reference_to(canvas.texture), size, (0, 1), (1, 0))


@contextmanager
def recovering() -> Iterator[None]:
    """Ends whatever the block had begun or pushed if it raises, so that the frame can go on."""
    state = imgui.internal.ErrorRecoveryState()
    imgui.internal.error_recovery_store_state(state)
    try:
        yield
    except Exception:
        imgui.internal.error_recovery_try_to_recover_state(state)
        raise


def progress_bar(share: float, size: tuple[float, float] = (-1, 0)) -> None:
    """Draws a bar that is `share` full. While that is 0, a block slides along it instead."""
    imgui.progress_bar(share or -imgui.get_time() / 2, size, "")
