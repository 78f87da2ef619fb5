"""Lists a game's named rules, with a search."""

from imgui_bundle import imgui, imgui_ctx

from ...explain.palette import CAUTION, GOOD, MUTED, TAPE
from ...explain.rule_list import description_of, kind_of, matching, tally_text
from ...files.rule_files import own_rules_folder
from ...games import RULESETS
from ...scene.named_rule import NamedRule
from ..form_choices import GAMES
from ..gui import forms, widgets
from ..state import AppState
from .dialog import Dialog

_COLOURS = {"applied": GOOD, "offered": TAPE, "left": CAUTION}
_AROUND_LIST, _AT_A_TIME = 250, 60


class RuleBook(Dialog):
    title, width = "Named rules", 860

    def __init__(self, rules: str) -> None:
        self._game, self._words, self._shown = rules, "", _AT_A_TIME
        self._found: tuple[tuple[str, str], list[NamedRule]] | None = None

    def fill(self, app: AppState) -> None:
        self._game = widgets.choose("game", GAMES, self._game, 240)
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        self._words = forms.text_row("Search", self._words)
        if self._found is None or self._found[0] != (self._game, self._words):
            every = RULESETS[self._game].named.index_for(app.scene).rules
            self._found, self._shown = ((self._game, self._words), matching(every, self._words)), _AT_A_TIME
        found = self._found[1]
        widgets.note(f"{tally_text(found)}." if found else "No rule mentions that.")
        size = imgui.ImVec2(0, max(app.viewpoint.size[1] - _AROUND_LIST, 120))
        with imgui_ctx.begin_child("rules", size, imgui.ChildFlags_.borders):
            for rule in found[: self._shown]:
                _entry(rule)
            # Wrapped text is slow to lay out, so more is added only as the end comes into view.
            if self._shown < len(found) and imgui.is_item_visible():
                self._shown += _AT_A_TIME
        widgets.note(f"Rules of your own go in a scene, a roster or {own_rules_folder()}.")
        if self.answer(app, "Close", can_cancel=False):
            self.close(app)


def _entry(rule: NamedRule) -> None:
    widgets.heading(rule.name, size=17)
    imgui.same_line()
    widgets.text(rule.status, _COLOURS[rule.status], 15)
    keywords = f"written as {' or '.join(rule.keywords)}" if rule.keywords else ""
    widgets.text(" · ".join(filter(None, (kind_of(rule), rule.section, keywords))), MUTED, 13)
    widgets.text(description_of(rule), size=15)
    imgui.spacing()
