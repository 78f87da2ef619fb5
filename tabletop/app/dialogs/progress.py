"""Slow work behind a progress bar."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from ...games import layout_of
from ...scene import Scene, SceneError
from ...scene.model import Miniature
from ...scene.shapes import Mesh
from ..background import Background
from ..gui import widgets
from ..state import AppState
from .dialog import Dialog, Message

Result = TypeVar("Result")


def wait_for(
    app: AppState, title: str, work: Callable[[], Result], then: Callable[[Result], None], goes_back: bool = False
) -> None:
    """Runs `work` on a thread, and `then` on the main one. That ends the dialogs under it, unless `then` asks more.

    If it fails or is cancelled, the table is as it was, and the dialog under it comes back. With `goes_back`
    it does so in any case.
    """
    dialog = _ProgressDialog(app, title, work, then)
    dialog.goes_back = goes_back
    dialog.open(app)


def precomputed(scene: Scene) -> Scene:
    """Returns the scene, having worked out what its first ruling and first frame need."""
    layout_of(scene)
    for piece in scene.terrain:
        _ = piece.footprint, piece.placed.solid.simplified
    for user in (*(piece.shape for piece in scene.terrain), *(model.miniature for model in scene.models)):
        if isinstance(user, Mesh | Miniature):
            user.skin()
    _ = scene.terrain.obstacles
    return scene


class _ProgressDialog(Dialog, Generic[Result]):
    goes_back = False

    def __init__(self, app: AppState, title: str, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        self.title, self._then = title, then
        self._worker: Background[Future[Result]] = Background(app.wake)
        self._worker.ask(title, lambda: [_outcome_of(work)])

    def fill(self, app: AppState) -> None:
        share, words, _ = self._worker.progress or (0.0, "", 0.0)
        widgets.text(words or "Working…")
        widgets.progress_bar(share)
        self.answer(app)
        if (outcome := self._worker.result) and app.dialog is self:
            self._finish(app, outcome)

    def cancel(self, app: AppState) -> None:
        self._worker.forget()
        self.close(app)

    def _finish(self, app: AppState, outcome: Future[Result]) -> None:
        self.close(app)
        try:
            self._then(outcome.result())
        except SceneError as error:
            if self.under:
                self.under.problem = str(error)
            else:
                Message("That did not work", f"{error}\n\nThe table is as it was.").open(app)
        else:
            if app.dialog is self.under and not self.goes_back:
                app.dialog = None


def _outcome_of(work: Callable[[], Result]) -> Future[Result]:
    outcome: Future[Result] = Future()
    try:
        outcome.set_result(work())
    except Exception as failure:  # raised again on the main thread
        outcome.set_exception(failure)
    return outcome
