"""What forms offer to choose from: games, usual models and teams."""

from ..games import schemas
from ..scene import Scene
from ..scene.presets import MODEL_PRESETS
from ..scene.vocabulary import COLOURS
from .gui import forms, widgets

GAMES = {name: schema.title for name, schema in schemas().items()}
PRESETS = {"": "The game's usual model", **{name: preset.title for name, preset in MODEL_PRESETS.items()}}
_USUAL_TEAMS = "red", "blue"


def teams_on_offer(scene: Scene) -> list[str]:
    """The table's teams, made up to two with red and blue. Their order does not depend on who is on the table."""
    teams = [*dict.fromkeys((*scene.teams, *_USUAL_TEAMS))][: max(len(scene.teams), 2)]
    return sorted(teams, key=lambda team: ([*COLOURS, team].index(team), team))


def team_row(scene: Scene, team: str, may_be_none: bool = False) -> str:
    """Asks for a team, by a click or by typing, and returns it."""
    labels = {each: each for each in teams_on_offer(scene)} | ({"": "nobody"} if may_be_none else {})
    team = forms.text_row("Team", team, "nobody" * may_be_none)
    forms.label("")
    return widgets.switch("team", labels, team)
