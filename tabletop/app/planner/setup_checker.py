"""Checks the table as it changes, for the planner and for the editor."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from imgui_bundle import imgui

from ...explain.palette import BAD, CAUTION, GOOD
from ...explain.setup_marks import issue_marks, room_marks
from ...games import referee_of, ruleset_of
from ...render.colours import Colour
from ...render.marks import Icon, Mark
from ...rules.setup.checks import check, room_for_piece
from ...rules.setup.report import SetupIssue, SetupReport
from ...rules.wording import counted
from ...scene import Scene, Terrain
from ..background import LiveResult
from ..gui import widgets
from ..state import AppState


class SetupCheck(NamedTuple):
    scene: Scene
    report: SetupReport
    room: tuple[Mark, ...]  # for the next piece, in a game that limits where it may go


class SetupChecker:
    def __init__(self, app: AppState) -> None:
        self._app = app
        self.findings: LiveResult[SetupCheck] = LiveResult(app.wake)
        self._is_listing = False
        self._pointed_at: SetupIssue | None = None

    def follow(self) -> SetupCheck | None:
        """Checks the table as it is shown, in a drag too, and returns the latest findings."""
        shown, settled = self._app.scene, self._app.document.settled
        self._is_listing, self._pointed_at = False, None
        referee = referee_of(shown)
        self.findings.follow((shown, settled), lambda: [SetupCheck(shown, check(referee), _room(shown, settled))])
        return self.findings.result

    def marks(self, with_room: bool = True) -> Iterator[Mark]:
        """Marks the faults, and the advice only while it is listed, since a lane may cover much of the table."""
        if findings := self.findings.result:
            yield from findings.room if with_room else ()
            for issue, colour in _coloured(findings.report):
                if colour == BAD or self._is_listing:
                    yield from issue_marks(findings.scene, issue, colour, is_lit=issue == self._pointed_at)

    def listing(self, report: SetupReport) -> None:
        self._is_listing = True
        for issue, colour in _coloured(report):
            corner = imgui.get_cursor_screen_pos()
            widgets.with_icon(Icon.CROSS if colour == BAD else Icon.WARNING, colour, issue.message)
            if imgui.is_window_hovered() and imgui.is_mouse_hovering_rect(corner, imgui.get_item_rect_max()):
                self._pointed_at = issue

    def folded(self) -> None:
        """Draws the findings as one line, which opens into the list."""
        if not (self._app.settings.checking and self._app.kernels.is_ready):
            self.findings.forget()
            return
        findings = self.follow()
        words, colour = summary_of(findings.report) if findings else ("Checking the set-up…", GOOD)
        imgui.push_style_color(imgui.Col_.text, colour)
        is_open = imgui.collapsing_header(f"{words}###checks")
        imgui.pop_style_color()
        if is_open and findings:
            self.listing(findings.report)


def summary_of(report: SetupReport) -> tuple[str, Colour]:
    if report.faults:
        return f"The set-up has {counted(len(report.faults), 'fault')}", BAD
    return ("Legal, with some advice", CAUTION) if report.advice else ("The set-up is legal", GOOD)


def _coloured(report: SetupReport) -> list[tuple[SetupIssue, Colour]]:
    return [*((each, BAD) for each in report.faults), *((each, CAUTION) for each in report.advice)]


def _room(shown: Scene, settled: Scene) -> tuple[Mark, ...]:
    """The marks of where the next piece may go. A piece that is being dragged takes up no room."""
    if ruleset_of(shown).setup.terrain_room(replace(shown, terrain=Terrain())) is None:
        return ()
    resting = replace(shown, terrain=Terrain(tuple(each for each in shown.terrain if each in settled.terrain.pieces)))
    room = room_for_piece(referee_of(resting))
    return room_marks(room) if room is not None and ruleset_of(shown).setup.still_to_place(resting) else ()
