"""Slow work behind a progress bar."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import Generic, TypeVar

from imgui_bundle import imgui

from ...games import layout_of
from ...progress import Stopped, watching
from ...scene import Scene, SceneError
from ..gui import widgets
from ..state import AppState
from .dialog import Dialog, Message

Result = TypeVar("Result")


def wait_for(app: AppState, title: str, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
    """Runs `work` on a thread, and `then` on the main one. That ends the dialogs under it, unless `then` asks more.

    If it fails or is cancelled, the table is as it was, and the dialog under it comes back.
    """
    _ProgressDialog(app, title, work, then).open(app)


def precomputed(scene: Scene) -> Scene:
    """Returns the scene, having worked out what its first ruling and first frame need."""
    layout_of(scene)
    for piece in scene.terrain:
        _ = piece.footprint, piece.placed.solid.simplified
    _ = scene.terrain.obstacles
    return scene


class _ProgressDialog(Dialog, Generic[Result]):
    def __init__(self, app: AppState, title: str, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        self.title, self._then, self._wake = title, then, app.wake
        self._share, self._doing, self._is_cancelled = 0.0, "", False
        self._outcome: Future[Result] = Future()
        Thread(target=self._run, args=[work], daemon=True).start()

    def fill(self, app: AppState) -> None:
        widgets.text(self._doing or "Working…")
        imgui.progress_bar(self._share, (-1, 0), "")
        self.answer(app)
        if self._outcome.done() and app.dialog is self:
            self._finish(app)

    def cancel(self, app: AppState) -> None:
        self._is_cancelled = True
        self.close(app)

    def _finish(self, app: AppState) -> None:
        self.close(app)
        try:
            self._then(self._outcome.result())
        except SceneError as error:
            if self.under:
                self.under.problem = str(error)
            else:
                Message("That did not work", f"{error}\n\nThe table is as it was.").open(app)
        else:
            if app.dialog is self.under:
                app.dialog = None

    def _run(self, work: Callable[[], Result]) -> None:
        try:
            with watching(self._report):
                self._outcome.set_result(work())
        except Stopped:
            return
        except Exception as failure:  # raised again on the main thread
            self._outcome.set_exception(failure)
        self._wake()

    def _report(self, share: float, doing: str) -> None:
        if self._is_cancelled:
            raise Stopped
        self._share, self._doing = share, doing
        self._wake()
