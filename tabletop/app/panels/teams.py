"""Who is on the table."""

from ...render.colours import team_colours
from ...render.marks import Icon
from ...rules.wording import counted
from ...scene import Scene
from ..gui import widgets


def team_list(scene: Scene) -> None:
    """Lists each team with its number of models, those in the tray included."""
    for team, colour in team_colours(scene).items():
        size = sum(model.team == team for model in scene.everyone)
        widgets.with_icon(Icon.DOT, colour, f"{team}: {counted(size, 'model')}")
