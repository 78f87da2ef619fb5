"""The side panel's account of a way of moving, and of a route."""

import math

from imgui_bundle import imgui

from ...explain.palette import BAD, CAUTION, MUTED
from ...explain.route_marks import colour_of_route, cost_of
from ...games import referee_of, ruleset_of
from ...render.colours import WHITE, team_colours
from ...render.marks import Icon
from ...rules.movement.first_sightings import FirstSighting, PathPoint
from ...rules.movement.route import Route, length_text
from ...rules.movement.routes import modes_of, usual_allowance
from ...scene import Scene
from ..gui import widgets
from ..panels.odds import not_applied
from .planned_move import MovePreview, PlannedMove

_COLUMNS = 0, 140, 215


def mode_chips(move: PlannedMove) -> dict[str, object]:
    """Draws the ways of moving. Returns whichever of the move's fields the player has just changed."""
    scene, model = move.scene, move.model
    widgets.heading(model.label, team_colours(scene)[model.team], 24)
    modes = {mode.name: mode for mode in modes_of(referee_of(scene), model) if not mode.needs}
    labels = {
        name: name.capitalize() + ("" if mode.allowance is None else f" {length_text(mode.allowance, mode.unit)}")
        for name, mode in modes.items()
    }
    clicked = widgets.chips("mode", labels, move.mode)
    mode, usual = modes[move.mode], usual_allowance(referee_of(scene), model, move.mode)
    if mode.allowance is None and math.isfinite(usual):
        widgets.note(f"Its stats give no move, so the shading assumes {length_text(usual, mode.unit)}.")
    can_fall = not ruleset_of(scene).schema.is_flat
    has_changed, careful = imgui.checkbox("Take no fall that could hurt", move.careful) if can_fall else (False, False)
    return {"mode": clicked} if clicked else {"careful": careful} if has_changed else {}


def route_section(preview: MovePreview, route: Route, is_made: bool) -> None:
    widgets.section("The move just made" if is_made else "Route")
    widgets.heading(cost_of(route), colour_of_route(route), 24)
    for reason in route.reasons:
        widgets.text(reason, size=15)
    for warning in route.warnings:
        widgets.caution(warning)
    not_applied(route.not_applied)
    if preview.first_sightings:
        _sightings(preview.move.scene, [each for each in preview.first_sightings if each.first_seen])


def _sightings(scene: Scene, first_sightings: list[FirstSighting]) -> None:
    widgets.section("Who sees it on the way")
    if not first_sightings:
        widgets.with_icon(Icon.CROSS, MUTED, "No enemy sees the move.")
        return
    widgets.cells(_COLUMNS, ("Enemy", MUTED), ("First sees", MUTED), ("Sees all", MUTED))
    for each in sorted(first_sightings, key=lambda each: each.first_seen.along if each.first_seen else 0.0):
        seen, whole = (_when(each.first_seen), CAUTION), (_when(each.first_seen_whole), BAD)
        widgets.cells(_COLUMNS, (scene.model(each.enemy).label, WHITE), seen, whole)


def _when(point: PathPoint | None) -> str:
    return "-" if point is None else f'at {point.along:.1f}"' if point.along else "at once"
