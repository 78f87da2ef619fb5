"""The side panel before a game: who is playing, with what, and whose dice."""

from dataclasses import replace

from imgui_bundle import imgui

from ...explain.palette import BAD
from ...games import ruleset_of
from ...play.checks import teams_to_play
from ...play.game import Game
from ...play.log import at_start
from ...scene import SceneError
from ..forces.editor import edit_roster
from ..forces.muster_dialog import choose_roster
from ..gui import widgets
from ..panels.teams import team_list
from ..state import AppState
from .controls import usual_button


class Lobby:
    _real_dice = False

    def fill(self, app: AppState) -> None:
        scene = app.scene
        widgets.heading("Play a game", size=24)
        widgets.note(f"{ruleset_of(scene).schema.title} · {scene.name}")
        team_list(scene)
        self._real_dice = imgui.checkbox("We roll real dice, and type them in", self._real_dice)[1]
        try:
            teams_to_play(scene)
        except SceneError as error:
            widgets.caution(f"No game can start: {error}.", BAD)
        else:
            if usual_button(app, "Start the game"):
                self._start(app)
        widgets.section("Other forces")
        for title, run in (("Build a force…", edit_roster), ("Bring a saved force…", choose_roster)):
            if widgets.button(title, size=(-1, 0)):
                run(app)

    def _start(self, app: AppState) -> None:
        game = Game.start(app.document.settled, real_dice=self._real_dice)
        app.commit("the start of the game", game.scene)
        app.document.play(game.attempt(game.offers[0].option))


def put_game_away(app: AppState) -> None:
    """Drops the game, and puts the table back as it was before the first action."""
    app.document.cancel_action()
    start = at_start(app.document.settled)
    app.commit("putting the game away", replace(start, game=None, log=()))
