"""Tells of a failure to someone who double-clicked the app, and so has no terminal to read."""

import os
import sys
from contextlib import suppress

from .. import bundled


def give_somewhere_to_print() -> None:
    """A program with a window has no streams on Windows."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115 - open until exit


def show_failure(words: str) -> None:
    """Shows them in a box that needs no OpenGL, if this is the app and no terminal is showing them."""
    if bundled.IS_APP and not (sys.__stderr__ and sys.__stderr__.isatty()):
        import tkinter
        from tkinter import messagebox

        with suppress(tkinter.TclError):  # there is no screen at all
            tkinter.Tk().withdraw()
            messagebox.showerror("tabletop", "The window cannot be opened", detail=words)
