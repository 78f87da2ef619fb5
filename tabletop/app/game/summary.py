"""How a game came out."""

from ...explain.story import losses_of
from ...rules.wording import counted
from ..gui import widgets
from .controller import GameController
from .controls import capitalised, colour_of_team
from .starting import before_the_game, start_game


def summary_section(controller: GameController) -> None:
    app, game = controller.app, controller.game
    widgets.text(game.lines[-1] if game.lines else "")
    widgets.note(f"{counted(game.state.round, 'round')}, {counted(len(game.log), 'action')}.")
    for team in sorted(game.state.teams, key=lambda each: -game.points(each)):
        widgets.heading(f"{capitalised(team)}: {counted(game.points(team), 'point')}", colour_of_team(app, team), 18)
        if scores := [f"{each.label} {each.amount}" for each in game.scores if each.team == team and each.amount]:
            widgets.text(capitalised(", ".join(scores)), size=15)
        widgets.note(losses_of(game.scene, team))
    if widgets.button("Play again", True, (-1, 30), "The same table, forces and players, with new dice."):
        start_game(app, before_the_game(game.scene), controller.computer.levels(game), game.state.real_dice)
