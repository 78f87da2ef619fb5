"""Asks which team a new model or zone belongs to."""

from ...scene.scene import Scene
from ..form_choices import teams_on_offer
from ..gui import forms, widgets


def team_row(scene: Scene, team: str, may_be_none: bool = False) -> str:
    """One that is not on offer is typed."""
    labels = {each: each for each in teams_on_offer(scene)} | ({"": "nobody"} if may_be_none else {})
    team = forms.text_row("Team", team, "nobody" * may_be_none)
    forms.label("")
    clicked = widgets.chips("team", labels, team)
    return team if clicked is None else clicked
