"""Commands for moving and for planning a deployment."""

from collections import deque
from dataclasses import replace
from typing import Annotated

import typer

from ..errors import SceneError
from .arguments import AsJson, ModelId, Png, Rules, SavedResult, SceneName, aim_of
from .files import PICTURE, draw_view, opened, write
from .terminal import report

Team = Annotated[str, typer.Argument(metavar="TEAM", help="A team's name.")]
Step = Annotated[str, typer.Option(metavar="LENGTH", help="Between the spots.")]
Viewers = Annotated[
    str,
    typer.Option("--from", metavar="WHERE", help="Viewers look from where they are standing, moved or in their zone."),
]
InRange = Annotated[bool, typer.Option("--in-range", help="Count only those whose longest weapon reaches.")]
Cover = Annotated[bool, typer.Option("--cover", help="Tell cover from open ground.")]
Assault = Annotated[bool, typer.Option("--assault", help="Also find who could get into close combat.")]
DeployingFirst = Annotated[bool, typer.Option("--first", help="The enemies are yet to deploy.")]


def route(
    scene: SceneName,
    a: ModelId,
    at: Annotated[list[str], typer.Argument(metavar="TO", help="X Y or X Y Z, a cube such as C4, or an enemy's id.")],
    mode: Annotated[str | None, typer.Option(metavar="NAME", help="Such as run. Else the ordinary move.")] = None,
    via: Annotated[list[str] | None, typer.Option(metavar="X,Y[,Z]", help="A waypoint, or a cube. May repeat.")] = None,
    careful: Annotated[bool, typer.Option("--careful", help="Take no fall that could hurt.")] = False,
    rules: Rules = None,
    as_json: AsJson = False,
    png: Png = None,
) -> None:
    """Find A's cheapest legal move to a spot, and who sees it on the way."""
    from ..api import find_route
    from ..explain.pictures import table_view
    from ..explain.planning_text import route_text
    from ..explain.route_marks import route_marks
    from ..games import layout_of
    from ..rules.movement.first_sightings import first_sightings_along

    table = opened(scene, rules)
    found = find_route(table, a, aim_of(at), mode, via=[aim_of(each.split(",")) for each in via or ()], careful=careful)
    first_sightings = first_sightings_along(layout_of(table), found) if png or not as_json else ()
    if png:
        view = table_view(table, PICTURE)
        draw_view(png, replace(view, marks=(*view.marks, *route_marks(table, found, first_sightings))))
    report(found.to_dict, as_json, lambda: route_text(found, first_sightings))


def firing(
    scene: SceneName,
    a: ModelId,
    move: Annotated[
        str | None, typer.Option(metavar="MODE", help="How it moves. Else the longest move after which it may shoot.")
    ] = None,
    step: Step = "0.5",
    as_json: AsJson = False,
    png: Png = None,
) -> None:
    """Find where A can go this turn to shoot well, and what would shoot back."""
    from ..api import firing_positions
    from ..explain.firing_marks import firing_text, firing_view

    found = firing_positions(opened(scene), a, move, step)
    if png:
        draw_view(png, firing_view(found, PICTURE))
    report(found.to_dict, as_json, lambda: firing_text(found))


def threat(
    scene: SceneName,
    a: ModelId,
    step: Step = "0.5",
    viewers: Viewers = "standing",
    in_range: InRange = False,
    cover: Cover = False,
    assault: Assault = False,
    wounds: Annotated[bool, typer.Option("--wounds", help="Estimate the wounds and the chance of dying.")] = False,
    reverse: Annotated[bool, typer.Option("--reverse", help="Map what A's team sees, and its blind spots.")] = False,
    rules: Rules = None,
    as_json: AsJson = False,
    png: Png = None,
) -> None:
    """Map which enemies would see A, wherever it stood."""
    from ..api.planning import question_of
    from ..explain.planning_text import threat_text
    from ..explain.threat_marks import threat_view
    from ..planning.threat_builder import coverage_maps, threat_maps

    table, question = opened(scene, rules), question_of(step, viewers, in_range, cover, assault, wounds)
    model = table.model(a)
    (found,) = deque(coverage_maps(table, model.team, question) if reverse else threat_maps(table, model, question), 1)
    if png:
        draw_view(png, threat_view(table, found, PICTURE, reverse))
    report(found.to_dict, as_json, lambda: threat_text(found))


def suggest(
    scene: SceneName,
    team: Team,
    output: SavedResult = None,
    plan: Annotated[str | None, typer.Option(metavar="NAME", help="Also keep it there as a named plan.")] = None,
    pin: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Leave this model where it is. May repeat.")
    ] = None,
    hidden: Annotated[float, typer.Option(metavar="WEIGHT", help="For being seen by few.")] = 1.0,
    fire: Annotated[float, typer.Option(metavar="WEIGHT", help="For lines of fire.")] = 0.25,
    objectives: Annotated[float, typer.Option(metavar="WEIGHT", help="For being near an objective.")] = 0.25,
    first: DeployingFirst = False,
    rules: Rules = None,
    as_json: AsJson = False,
    style: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Judge by the first turn, not by weights: cautious, balanced or bold."),
    ] = None,
    goes_first: Annotated[
        bool | None, typer.Option("--goes-first/--goes-second", help="With --style, if it is known who plays first.")
    ] = None,
) -> None:
    """Suggest where a team should deploy."""
    from ..explain.planning_text import opening_text, suggestion_text
    from ..planning.deployment import Priorities, suggest_deployment
    from ..planning.openings import STYLES, openings
    from ..scene.editing.plans import with_plan
    from ..scene.names import pick

    if plan and not output:
        raise SceneError("a plan is kept in a scene file, so --plan needs -o SCENE")
    table = opened(scene, rules)
    pinned = [table.model(id) for id in pin or ()]
    table = table.with_models(*(replace(model, locked=True) for model in pinned))
    if style:
        chosen = STYLES.index(pick(style, STYLES, "style"))
        three = openings(table, team, not first, goes_first)
        suggestion, data, figures = three[chosen].suggestion, three[chosen].to_dict, [*map(opening_text, three)]
    else:
        suggestion = suggest_deployment(table, team, Priorities(hidden, fire, objectives), enemies_deployed=not first)
        data, figures = suggestion.to_dict, []
    if output:
        deployed = suggestion.scene.with_models(*pinned)
        write(with_plan(deployed, plan, suggestion.reasons) if plan else deployed, output)
    report(data, as_json, lambda: "\n".join([suggestion_text(suggestion), *figures]))


def plans(
    scene: SceneName, team: Team, first: DeployingFirst = False, rules: Rules = None, as_json: AsJson = False
) -> None:
    """Compare a team's named plans."""
    from ..explain.planning_text import plans_text
    from ..planning.plan_summaries import compare_plans

    summaries = compare_plans(opened(scene, rules), team, enemies_deployed=not first)
    report(lambda: [each.to_dict() for each in summaries], as_json, lambda: plans_text(summaries))
