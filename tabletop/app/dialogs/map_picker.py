"""Chooses one of the bundled maps."""

from collections.abc import Callable
from pathlib import Path

from ... import bundled
from ...games import schemas
from ..gui import widgets
from ..state import AppState
from .dialog import Dialog


class MapPicker(Dialog):
    title = "Bundled maps"

    def __init__(self, then: Callable[[Path], None]) -> None:
        self._then, self._maps = then, bundled.map_headings()

    def fill(self, app: AppState) -> None:
        for rules, schema in schemas().items():
            widgets.section(schema.title)
            titles = {each.path: each.title for each in self._maps if each.rules == rules}
            if path := widgets.chips(rules, titles, None):
                self.close(app)
                self._then(path)
        self.answer(app)
