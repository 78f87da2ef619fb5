"""Whether a table can be played on, and whether the game that a file holds still fits it."""

from ..games import ruleset_of
from ..scene import Scene, SceneError


def teams_to_play(scene: Scene) -> tuple[str, ...]:
    """The teams that have models. Raises SceneError if they cannot play a game on this table."""
    _check_rules(scene)
    fielded = {model.team for model in scene.everyone}
    teams = tuple(team for team in scene.teams if team in fielded)
    _check_teams(scene, teams)
    return teams


def check_game(scene: Scene) -> None:
    if scene.game is None:
        raise SceneError("it holds no game in progress")
    _check_rules(scene)
    for state in (vars(scene.game), *(entry.was for entry in scene.log)):
        if "teams" in state:
            _check_teams(scene, state["teams"])
        if state.get("turn") not in (None, "", *scene.game.teams):
            raise SceneError(f"game: turn: {state['turn']!r} is not one of its teams")


def _check_rules(scene: Scene) -> None:
    if scene.rules != scene.own_rules:
        raise SceneError(f"its models are for {scene.own_rules}. To play {scene.rules} on it, drop forces onto it")


def _check_teams(scene: Scene, teams: tuple[str, ...]) -> None:
    most = ruleset_of(scene).turns.most_teams
    if not all(any(scene.are_rivals(team, other) for other in teams) for team in teams) or not teams:
        raise SceneError("a game needs models of two teams that are enemies")
    if len(teams) > most:
        raise SceneError(f"{scene.rules} is for up to {most} teams, and this has {len(teams)}: {', '.join(teams)}")
