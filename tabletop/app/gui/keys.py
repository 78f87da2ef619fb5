"""Keys as people write them: "Ctrl+Shift+S", "Page Up", "?"."""

import sys

from imgui_bundle import imgui

_MODIFIERS = {"Ctrl": imgui.Key.mod_ctrl, "Shift": imgui.Key.mod_shift, "Alt": imgui.Key.mod_alt}
_NAMES = {
    "=": "equal",
    "-": "minus",
    "esc": "escape",
    **{side: f"{side}_arrow" for side in ("left", "right", "up", "down")},
}


def was_pressed(keys: str) -> bool:
    """Whether the keys were pressed in this frame. A sign is known by what it types, as keyboards differ."""
    if len(keys) == 1 and not keys.isalnum():
        return ord(keys) in imgui.get_io().input_queue_characters and not _is_chord()
    *modifiers, last = keys.split("+")
    name = f"_{last}" if last.isdigit() else last.lower().replace(" ", "_")
    is_held = imgui.get_io().key_mods == sum(_MODIFIERS[each].value for each in modifiers)
    return is_held and imgui.is_key_pressed(imgui.Key[_NAMES.get(name, name)], repeat=False)


def was_any_pressed() -> bool:
    """Whether any key or mouse button was pressed in this frame."""
    keys = range(imgui.Key.named_key_begin.value, imgui.Key.mouse_wheel_x.value)
    return any(imgui.is_key_pressed(imgui.Key(each), repeat=False) for each in keys)


def _is_chord() -> bool:
    """Whether Ctrl is held, other than as half of the AltGr that many keyboards need for a sign."""
    return imgui.get_io().key_ctrl and not imgui.get_io().key_alt


def as_shown(keys: str) -> str:
    return keys.replace("Ctrl", "Cmd") if sys.platform == "darwin" else keys
