"""The score, and every counter to edit."""

from imgui_bundle import imgui

from ...explain.palette import MUTED
from ...play.counters import Counter
from ...play.game import Game
from ...render.colours import WHITE
from ..gui import forms, widgets
from .controller import GameController

_FIELD = 52


def scoreboard(controller: GameController) -> None:
    game = controller.game
    imgui.push_style_var(imgui.StyleVar_.frame_padding, (6, 1))
    imgui.push_style_var(imgui.StyleVar_.item_spacing, (5, 3))
    owners = [*(Counter("team", team, "") for team in game.state.teams), Counter("game", "", "")]
    if controller.focus:
        owners.insert(0, Counter("model", controller.focus, ""))
    changes = [_counters(game, owner) for owner in owners]
    imgui.pop_style_var(2)
    if not controller.focus:
        widgets.note("Click a model for its wounds and counters.")
    for counter, value in filter(None, changes):
        controller.play(game.with_counter(counter, value))


def _counters(game: Game, owner: Counter) -> tuple[Counter, object] | None:
    """Draws one owner's counters and scores, and returns a change that has just been made."""
    change: tuple[Counter, object] | None = None
    counters = [each for each in game.counters if each[:2] == owner[:2]]
    scores = {each.label: each for each in game.scores if ("team", each.team) == owner[:2]}
    widgets.section(owner.owner or "The game")
    for counter in counters:
        is_scored = counter.name in scores and scores.pop(counter.name).counts
        if (value := _counter_row(counter, is_scored)) is not None:
            change = counter, value
    for score in scores.values():
        widgets.text(f"From the table, {score.label}: {score.amount}", WHITE if score.counts else MUTED, 14)
    name = widgets.field(f"new counter of {owner.scope} {owner.owner}", "", "Name a new counter")
    if imgui.is_item_deactivated_after_edit() and name.strip():
        change = owner._replace(name=name.strip()), 0
    return change


def _counter_row(counter: Counter, is_scored: bool) -> object:
    name = f"{counter.owner or 'the game'}'s {counter.name}"
    value: object = forms.entry(name, counter.value, _FIELD)
    for sign, more in (("-", -1), ("+", 1)):
        imgui.same_line()
        if imgui.button(f"{sign}##{widgets.literal(name)} {sign}", (22, 0)):
            value = counter.value + more
    imgui.same_line()
    widgets.text(counter.name, WHITE if is_scored else MUTED, 15)
    return value
