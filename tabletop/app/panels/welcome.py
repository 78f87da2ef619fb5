"""The side panel while nothing is selected: what this table is, and the ways to another."""

from ...games import ruleset_of
from ..commands import STARTERS
from ..gui import widgets
from ..state import AppState
from .teams import team_list


def welcome_panel(app: AppState) -> None:
    scene = app.scene
    widgets.heading(scene.name, size=24)
    widgets.note(f'{ruleset_of(scene).schema.title} · {scene.board.width:g}" x {scene.board.depth:g}"')
    team_list(scene)
    if scene.notes:
        widgets.note(scene.notes)
    if scene.models:
        widgets.text("Click a model to see what it sees. Drag it, and the rulings follow.")
    widgets.section("What next")
    for command in STARTERS:
        if widgets.button(f"{command.icon}  {command.title}", size=(-1, 0), tip=command.tip):
            command.run(app)
