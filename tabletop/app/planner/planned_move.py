"""A move that is being thought about, and what is worked out about it off the main thread."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...explain.route_marks import reach_colours
from ...games import layout_of, referee_of
from ...geometry import Vec
from ...render.marks import FloorColours
from ...rules.movement.first_sightings import FirstSighting, first_sightings_along
from ...rules.movement.route import Route
from ...rules.movement.routes import reach_of, route_to
from ...rules.sight import Layout
from ...scene import Model, Scene


class PlannedMove(NamedTuple):
    scene: Scene  # before the move. Its searches are kept with it, so only the first route is slow
    model: Model
    mode: str
    careful: bool = False
    via: tuple[Vec, ...] = ()
    to: Vec | str | None = None  # a spot, or an enemy to close with

    @property
    def end(self) -> Vec | str | None:
        return self.via[-1] if self.to is None and self.via else self.to


@dataclass(frozen=True, eq=False)
class MovePreview:
    move: PlannedMove
    reach: FloorColours
    route: Route | None
    first_sightings: tuple[FirstSighting, ...] | None = None  # None until they are known


def move_previews(move: PlannedMove) -> Iterator[MovePreview]:
    """Yields the route, then who sees it. One thread must do all this, since reach and route share a search."""
    scene, model, mode, careful, via, to = move
    reach = layout_of(scene).once(_reach, model.id, mode, careful)
    if move.end is None:
        yield MovePreview(move, reach, None)
        return
    route = route_to(referee_of(scene), model, move.end, mode, via[:-1] if to is None else via, careful)
    yield (preview := MovePreview(move, reach, route))
    yield replace(preview, first_sightings=first_sightings_along(layout_of(scene), route))


def _reach(layout: Layout, id: str, mode: str, careful: bool) -> FloorColours:
    return reach_colours(reach_of(referee_of(layout.scene), layout.scene.model(id), mode, careful=careful))
