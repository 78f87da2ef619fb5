"""What floats over the table during a game: the score, the dice, and the banner of a new turn."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from imgui_bundle import imgui

from ...explain.palette import MUTED
from ...explain.story import ShownRoll
from ...games import ruleset_of
from ...play.game import Game
from ...render.colours import INK, WHITE, Colour
from ...rules.turns.scoring import ROUNDS
from ..gui import widgets
from ..state import AppState
from ..viewpoint import PANEL_WIDTH
from .controls import capitalised, colour_of_team

_TOOL_BAR, _BARS, _DIE = 80, 34, 26  # pixels
_MOST_ROLLS = 4
_FLAGS = imgui.WindowFlags_.no_decoration | imgui.WindowFlags_.no_inputs | imgui.WindowFlags_.always_auto_resize


@contextmanager
def _floating(app: AppState, name: str, across: float, top: float = _BARS) -> Iterator[None]:
    """A window that takes no clicks, at that share of the way across. Perspective leaves the top corners empty."""
    room = app.viewpoint.size[0] - PANEL_WIDTH - _TOOL_BAR - 16
    imgui.set_next_window_pos((_TOOL_BAR + across * room, top), pivot=(across, 0))
    imgui.begin(name, None, _FLAGS | widgets.QUIET)
    yield
    corner, size = imgui.get_window_pos(), imgui.get_window_size()
    app.covered.append((round(corner.x), round(corner.y), round(size.x), round(size.y)))
    imgui.end()


def _words(words: str, colour: Colour = WHITE, size: int = 15, is_bold: bool = False) -> None:
    widgets.text(words, colour, size, is_bold, wraps=False)


def score_overlay(app: AppState, game: Game) -> None:
    state = game.shown.game or game.state
    rounds, scored = state.counters.get(ROUNDS), {each.label for each in game.scores}
    with _floating(app, "score", 1.0):
        _words(f"Round {state.round}{f' of {rounds}' * bool(rounds)}" if state.round else "Setting up", MUTED, 14)
        for team in state.teams:
            _words(f"{capitalised(team)}  {game.points(team)}", colour_of_team(app, team), 18, is_bold=True)
            models = [each for each in game.shown.everyone if each.team == team]
            held = [f"{sum(not each.off_table for each in models)} of {len(models)} on the table"]
            held += [f"objectives: {count}" for count in [sum(team in side for side in game.holders.values())] if count]
            own = (each for each in ruleset_of(game.scene).turns.team_counters if each not in scored)
            held += [
                f"{name.rpartition(': ')[2]} ×{n}" for name in own if (n := state.team_counters[team].get(name, 0))
            ]
            imgui.same_line()
            _words(" · ".join(held), MUTED, 14)


def dice_overlay(app: AppState, rolls: Sequence[ShownRoll]) -> None:
    with _floating(app, "dice", 0.0):
        for roll in rolls[-_MOST_ROLLS:]:
            for face in roll.faces:
                _die(face)
            imgui.align_text_to_frame_padding()
            _words(": ".join(filter(None, (capitalised(roll.label), roll.words))))


def _die(face: int) -> None:
    (left, top), pen, size = (
        imgui.get_cursor_screen_pos(),
        imgui.get_window_draw_list(),
        imgui.calc_text_size(str(face)),
    )
    pen.add_rect_filled((left, top), (left + _DIE, top + _DIE), widgets.packed(WHITE), 5)
    pen.add_text((left + (_DIE - size.x) // 2, top + (_DIE - size.y) // 2), widgets.packed(INK), str(face))
    imgui.dummy((_DIE, _DIE))
    imgui.same_line(0, 5)


def banner_overlay(app: AppState, words: str, team: str) -> None:
    with _floating(app, "banner", 0.5, 2.5 * _BARS):
        _words(capitalised(words), colour_of_team(app, team), 30, is_bold=True)
