"""Rows of a form: a label, and fields that hand over their text when the player leaves them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from imgui_bundle import imgui

from ...explain.palette import MUTED
from ...scene.schema import Kind
from . import widgets
from .keys import was_pressed
from .widgets import Choice

_LABEL = 78
TURN = 15.0


@dataclass
class Focus:
    is_wanted: bool = True

    def give(self) -> None:
        """Focuses the next field, once. It waits for the mouse's button, whose click would take the cursor away."""
        if self.is_wanted and not imgui.is_mouse_down(0):
            imgui.set_keyboard_focus_here()
            self.is_wanted = False


def label(words: str, width: float = _LABEL) -> None:
    """Draws a row's label, so many pixels wide. The next control goes beside it."""
    left = imgui.get_cursor_pos_x()
    imgui.align_text_to_frame_padding()
    widgets.text(words, MUTED, 15)
    imgui.same_line()
    imgui.set_cursor_pos_x(left + width)


def shown(value: object) -> str:
    """A value as it is shown in a field: a number to three places, and None as nothing."""
    if isinstance(value, float | int):
        return f"{round(value, 3) + 0.0:g}"
    return "" if value is None else str(value)


def stat_text(value: object) -> str:
    """A stat as it is shown in a field: a pair is "1/2", and pairs are "2/6, 5/10"."""
    if not isinstance(value, list | tuple):
        return shown(value)
    has_pairs = any(isinstance(each, list | tuple) for each in value)
    return (", " if has_pairs else "/").join(map(stat_text, value))


def typed_stat(typed: str, kind: Kind) -> object:
    """A typed stat as a file would hold it, for the reader to check. Any usual sign may part the numbers."""
    if not typed or kind not in ("pair", "pairs"):
        return typed
    # A dash parts two numbers unless it is the minus of the second.
    numbers = [each for each in re.split(r"(?<=\d)-|[\s,;:/]+(?:-\s+)?", typed) if each]
    return numbers if kind == "pair" else [numbers[start : start + 2] for start in range(0, len(numbers), 2)]


def shared_width(count: int) -> float:
    """The width, in pixels, of each of so many controls that fill the rest of the row."""
    return (imgui.get_content_region_avail().x - (count - 1) * imgui.get_style().item_spacing.x) / count


def entry(name: str, value: object, width: float = -1) -> str | None:
    """Draws a field. Returns its new text once that is finished with Enter, Tab or a click elsewhere."""
    typed = widgets.field(name, shown(value), name, width)
    is_finished = imgui.is_item_deactivated_after_edit()
    widgets.tooltip("" if imgui.is_item_active() else name.capitalize())
    return typed.strip() if is_finished and typed != shown(value) else None


def entries(title: str, values: Mapping[str, object]) -> dict[str, str]:
    """Draws a row of entries, by name. Returns those that have just been finished."""
    if title:
        label(title)
    width, finished = shared_width(len(values)), {}
    for index, (name, value) in enumerate(values.items()):
        if index:
            imgui.same_line()
        if (typed := entry(name, value, width)) is not None:
            finished[name] = typed
    return finished


def text_row(title: str, typed: str, hint: str = "") -> str:
    """Draws a labelled field and returns its text, finished or not."""
    label(title)
    return widgets.field(title.lower(), typed, hint)


def choice_row(title: str, labels: Mapping[Choice, str], chosen: Choice) -> Choice:
    label(title)
    return widgets.choose(title.lower(), labels, chosen)


def turn_row(degrees: float, has_keys: bool = True) -> float:
    """Draws the buttons that turn a piece, and returns its degrees after any click or key."""
    way = widgets.chips("turn", {1: "Turn left  [", -1: "Turn right  ]"}, None)
    if way is None:
        way = was_pressed("[") - was_pressed("]") if has_keys else 0
    return (degrees + way * TURN) % 360
