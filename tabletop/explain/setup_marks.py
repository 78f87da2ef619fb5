"""What a check of the set-up finds, drawn on the table."""

from collections.abc import Iterator

import shapely

from ..render.colours import Colour, faded
from ..render.marks import Area, Glow, Icon, Label, Mark
from ..rules.setup.report import SetupIssue
from ..scene import Scene

ROOM = (0.05, 0.62, 0.3, 1.0)
_MARGIN = 0.35  # inches round a thing at fault


def issue_marks(scene: Scene, issue: SetupIssue, colour: Colour, is_lit: bool = False) -> Iterator[Mark]:
    """A ring round each thing that an issue names. One that is lit is stronger, and labelled."""
    shapes = [(issue.where, 0.0)] if issue.where is not None else []
    models = (model for model in scene.models if model.id in issue.ids)
    shapes += [(shapely.Point(each.at[:2]).buffer(max(each.base) / 2 + _MARGIN), each.at[2]) for each in models]
    pieces = (piece for piece in scene.terrain if piece.id in issue.ids)
    shapes += [(piece.footprint.convex_hull.buffer(_MARGIN), piece.at[2]) for piece in pieces]
    for shape, z in shapes:
        ground = shape if shape.area else shape.buffer(0.05)
        yield Area(ground, faded(colour, 0.45 if is_lit else 0.15), colour, z, width=2.0, through=0.4)
    if is_lit:
        yield from (Glow(id, faded(colour, 0.6)) for id in issue.ids)
        for shape, z in shapes[:1]:
            yield Label((shape.centroid.x, shape.centroid.y, z), issue.code.replace("-", " "), Icon.WARNING, colour)


def room_marks(room: shapely.Geometry | None) -> tuple[Mark, ...]:
    return () if room is None or room.is_empty else (Area(room, faded(ROOM, 0.45), ROOM),)
