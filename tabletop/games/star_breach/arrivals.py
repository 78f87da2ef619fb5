"""Soldiers that come onto the table with an order: from their edge in the first turn, or out of a burrow."""

from dataclasses import replace

import shapely

from ...rules.setup.zones import deployment_area, nearest_edge
from ...rules.targets import point_place
from ...rules.turns import Question, Table, moves
from ...rules.turns.deployment import DEPLOYMENT, lined_up
from ...rules.turns.triggers import Use
from ...scene import Marker, Model, Zone
from ...scene.editing.things import fresh_id
from ...scene.vocabulary import RESERVE
from . import constants
from .order_dice import CROWD, DRAWN
from .orders import ARRIVING, in_play
from .table_setup import zone_on_edge

BURROW, LANDED = "burrow", "have landed"
BURROW_INCHES, LANDING_WIDTH, LANDINGS_APART = 6.0, 6.0, 12.0


def do_all_arrive_late(table: Table) -> bool:
    """Whether there is no deployment before the first turn. Models that stand on the table have been deployed."""
    return not table.scene.models and (len(table.game.teams) >= CROWD or bool(table.scene.setting(constants.WALK_ON)))


def _burrow_of(table: Table, id: str) -> Marker | None:
    return next((each for each in table.scene.markers if each.kind == BURROW and each.name == id), None)


def is_walking_on(table: Table, model: Model) -> bool:
    return bool(model.off_table) and ARRIVING in model.status and not _burrow_of(table, model.id)


def own_edge(table: Table, team: str) -> shapely.LineString:
    return nearest_edge(table.scene.board, deployment_area(table.referee, team).centroid)[1]


def walk_on(table: Table, id: str) -> float:
    """Puts a soldier that is still to come on against its own edge. Returns the inches of its move that this takes."""
    if not is_walking_on(table, table[id]):
        return 0.0
    edge = own_edge(table, table[id].team)
    spot = moves.ask_spot(
        table, id, f"Where on its edge does {id} come on?", near=(edge.centroid.x, edge.centroid.y, 0.0)
    )
    table.require(moves.touches_edge(replace(table[id], at=spot), edge), f"{id} must touch its own edge of the table.")
    table.put(id, spot)
    table.unmark(id, ARRIVING)
    return max(table[id].base)


def land(table: Table, team: str) -> None:
    """Deploys a whole warband of a crowded battle, as its first die is drawn."""
    waiting = [each.id for each in in_play(table, team) if is_walking_on(table, each)]
    if len(table.game.teams) < CROWD or not waiting or team in table.recall(LANDED):
        return
    x, y, _ = point_place(table.layout, table.ask(Question("place", team, f"On which edge does {team} land?"))).at
    zone = zone_on_edge(table.scene.board, shapely.Point(x, y), LANDING_WIDTH)
    others = (deployment_area(table.referee, each) for each in table.recall(LANDED))
    table.require(
        all(zone.distance(each) >= LANDINGS_APART for each in others), f'Warbands land {LANDINGS_APART:g}" apart.'
    )
    _set_zone(table, team, tuple(zone.exterior.coords[:-1]))
    table.scene = lined_up(table.referee, waiting)
    for id in filter(table.is_on, waiting):
        table.unmark(id, ARRIVING)
    table.append(LANDED, team)
    table.say(f"{team} lands.")


def _set_zone(table: Table, team: str, outline: tuple[tuple[float, float], ...]) -> None:
    zones = table.scene.zones
    own = next((zone for zone in zones if (zone.kind, zone.team) == (DEPLOYMENT, team)), None)
    new = replace(own, outline=outline) if own else Zone(fresh_id(table.scene, "landing"), DEPLOYMENT, outline, team)
    table.scene = replace(table.scene, zones=tuple(new if it is own else it for it in zones) if own else (*zones, new))


def why_not_first(table: Table, model: Model, order: str) -> str:
    """Why that cannot be the first order of a warband that has just landed, or "" if it can."""
    is_first = (
        table.game.round == 1 and model.team in table.recall(LANDED) and table.recall(DRAWN).count(model.team) == 1
    )
    return "A warband's first order after it lands is Run or Down." * (is_first and order not in ("run", "down"))


def burrow(table: Table, use: Use) -> None:
    (id,) = use.touched
    table.add_marker(BURROW, table[id].at, name=id, team=table[id].team)
    table.take_off(id, RESERVE)
    table.mark(id, ARRIVING)
    table.say(f"{id} burrows.")


def surface(table: Table, id: str) -> None:
    """Brings a burrowed soldier up near its token."""
    if token := _burrow_of(table, id):
        place = point_place(table.layout, token.at)
        spot = moves.ask_spot_near(table, id, place, BURROW_INCHES, f"Where does {id} come up?")
        moves.require_distance(table, id, spot, constants.ASSAULT)
        table.put(id, spot)
        table.unmark(id, ARRIVING)
        table.remove_markers([token.id])
