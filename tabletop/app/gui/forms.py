"""Rows of a form: a label, and fields that hand over their text when the player leaves them."""

from collections.abc import Mapping

from imgui_bundle import imgui

from ...explain.palette import MUTED
from . import widgets
from .widgets import Choice

_LABEL = 78


def label(words: str, width: float = _LABEL) -> None:
    """The next control goes beside it."""
    left = imgui.get_cursor_pos_x()
    imgui.align_text_to_frame_padding()
    widgets.text(words, MUTED, 15)
    imgui.same_line()
    imgui.set_cursor_pos_x(left + width)


def shown(value: object) -> str:
    if isinstance(value, float | int):
        return f"{round(value, 3) + 0.0:g}"
    return "" if value is None else str(value)


def shared_width(count: int) -> float:
    """Of each of so many controls that fill the rest of the row."""
    return (imgui.get_content_region_avail().x - (count - 1) * imgui.get_style().item_spacing.x) / count


def entry(name: str, value: object, width: float = -1) -> str | None:
    """What was typed in place of the value, once it is finished with Enter, Tab or a click elsewhere."""
    typed = widgets.field(name, shown(value), name, width)
    is_finished = imgui.is_item_deactivated_after_edit()
    widgets.tooltip("" if imgui.is_item_active() else name.capitalize())
    return typed.strip() if is_finished and typed != shown(value) else None


def entries(title: str, values: Mapping[str, object]) -> dict[str, str]:
    """A row of entries, by name. Returns those that have just been finished."""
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
    """For a setting that is only read when it is used."""
    label(title)
    return widgets.field(title.lower(), typed, hint)


def choice_row(title: str, labels: Mapping[Choice, str], chosen: Choice) -> Choice:
    label(title)
    return widgets.choose(title.lower(), labels, chosen)
