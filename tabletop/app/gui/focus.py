"""Puts the cursor in a field, so that the player can type straight away."""

from dataclasses import dataclass

from imgui_bundle import imgui


@dataclass
class Focus:
    is_wanted: bool = True

    def give(self) -> None:
        """To the next field, once. It waits for the mouse's button, whose click would take the cursor away again."""
        if self.is_wanted and not imgui.is_mouse_down(0):
            imgui.set_keyboard_focus_here()
            self.is_wanted = False
