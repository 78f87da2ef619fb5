"""A team's battle plan: where each model starts, its first move, and its line of fire."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from ..games import referee_of
from ..geometry import Vec
from ..planning.firing import FiringMap, FiringSpot, firing_maps
from ..progress import steps
from ..render.camera import Size, whole_table
from ..render.marks import Label, Mark
from ..render.view import View
from ..rules.movement.route import Route, length_text
from ..rules.movement.routes import route_to
from ..scene import Scene, SceneError
from ..scene.names import pick
from .firing_marks import lines_of_fire, spot_sentence
from .pictures import table_view, tall_areas
from .route_marks import route_marks
from .tape_list import TapedPlace, in_eighths, tape_list

_STEP = 1.0


class Order(NamedTuple):
    taped: TapedPlace
    found: FiringMap
    spot: FiringSpot  # its best firing position, or where it stands if it has none
    route: Route | None  # to there

    @property
    def words(self) -> str:
        if not self.spot.targets:
            return "No shot within one move."
        cost = self.route and self.route.cost
        move = f"{self.found.move.capitalize()} {length_text(cost, self.route.unit)}. " if self.route and cost else ""
        return f"{move}{spot_sentence(self.found, self.spot)}."

    @property
    def line_of_fire(self) -> tuple[Vec, Vec] | None:
        return (self.spot.at, self.found.scene.model(shot.id).at) if (shot := self.spot.shot()) else None


def orders_for(scene: Scene, team: str) -> list[Order]:
    """An order for each of the team's models. Each is planned as if it moved first."""
    team, places = pick(team, scene.teams, "team"), {each.thing.id: each for each in tape_list(scene)}
    orders = []
    for model in steps([each for each in scene.models if each.team == team], "Planning each first move"):
        (found,) = deque(firing_maps(scene, model, step=_STEP), 1)
        (spot,) = found.best(1) or [found.staying]
        route = route_to(referee_of(scene), model, spot.at, found.move) if spot.cost else None
        orders.append(Order(places[model.id], found, spot, route))
    if not orders:
        raise SceneError(f"{scene.title}: {team} has no models on the table")
    return orders


def battle_plan_view(scene: Scene, orders: list[Order], size: Size) -> View:
    """The table from above on the left, with each model's tape readings and order on the right."""
    camera, marks = whole_table(scene, size, True, (30, size[0] - size[1] + 30)).camera, list[Mark]()
    for row, order in enumerate(orders):
        marks += route_marks(scene, order.route)[1:-1] if order.route else ()
        marks += lines_of_fire(order.found, order.spot) if order.spot.targets else ()
        readings = ", ".join(
            f"{in_eighths(inches)} from {edge}" for inches, edge in (order.taped.across, order.taped.along)
        )
        for line, words in enumerate((f"{order.found.model.label}: {readings}", order.words)):
            pixel = (size[0] + size[1]) / 2, 40 + (2.6 * row + line) * min(24, (size[1] - 60) / (2.6 * len(orders)))
            x, y, z = (camera.eye + camera.direction_at(pixel, size) * camera.eye[2]).tolist()
            marks.append(Label((x, y, z), words, size=13, is_fixed=True))
    view = table_view(scene, size, from_above=True)
    return replace(view, camera=camera, marks=(*view.marks, *marks), see_through=tall_areas(scene))
