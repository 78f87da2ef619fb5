"""The camera and the marks for a picture of a table, a ruling or a close-up."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from PIL import Image

from ..files.importers.dispute import is_as_read
from ..games import RULESETS, schemas
from ..geometry import Floats
from ..geometry.obstacles import box_corners
from ..geometry.rays import hits_along
from ..geometry.vectors import Vec, mix
from ..geometry.volume import centre_of, outer_radius
from ..render.camera import Camera, Orbit, Size, as_vec, whole_table
from ..render.colours import WHITE
from ..render.marks import Label, Lines
from ..render.poster import Poster
from ..render.view import NO_CUT, View
from ..rules.sight import Ruling
from ..scene import Model, Piece, Scene
from .dispute_drawings import plan_view, side_view
from .palette import CAUTION, MUTED
from .readings import reading_lines
from .ruling_marks import ghost_of, ruling_marks, target_volume
from .shooters_view import shooters_view, view_caption
from .table_marks import name_label, name_labels, table_marks
from .verdict import cautions_of, figures_of, question_of, share_text, verdict_of

_MARGIN = 2.5


def table_view(scene: Scene, size: Size, from_above: bool = False) -> View:
    return View(scene, whole_table(scene, size, from_above).camera, (*table_marks(scene), *name_labels(scene)))


def every_line_view(scene: Scene, rulings: list[Ruling], size: Size) -> View:
    """A view of the whole table, with each clear line."""
    view = table_view(scene, size)
    lines = (mark for each in rulings if each.visible for mark in ruling_marks(scene, each) if isinstance(mark, Lines))
    return replace(view, marks=(*view.marks, *lines))


def pieces_in_front(scene: Scene, eye: Vec, points: list[Vec], cut: float = NO_CUT) -> frozenset[str]:
    """The ids of the pieces that hide any of the points from a camera at `eye`."""
    terrain = scene.terrain
    drawn_tall = terrain.bodies | terrain.having("hiding", "smoke", "shroud")
    starts = (
        mix(point, eye, (cut - point[2]) / (eye[2] - point[2])) if point[2] < cut < eye[2] else eye for point in points
    )
    hits = (hits_along(terrain.obstacles, drawn_tall, *ends)["piece"] for ends in zip(starts, points, strict=True))
    return frozenset(terrain.pieces[index].id for indices in hits for index in indices.tolist())


def tall_areas(scene: Scene) -> frozenset[str]:
    """The ids of the woods and clouds, which are faded over a map."""
    return frozenset(
        piece.id for piece in scene.terrain if piece.has("hiding", "smoke", "shroud") and not piece.is_body
    )


def ruling_poster(scene: Scene, ruling: Ruling) -> Poster:
    verdict = verdict_of(scene, ruling)
    is_taped = is_as_read(scene, schemas()) and ruling.target in scene.model_index
    readings = [(line, MUTED) for line in reading_lines(scene)] if is_taped else []
    return Poster(
        table=_drawings(scene, ruling) if is_taped else _pair_view(scene, ruling, Poster.TABLE),
        inset=shooters_view(scene, ruling),
        inset_caption=f"{view_caption(scene, ruling)}. {share_text(ruling)}".strip(),
        question=question_of(scene, ruling),
        verdict=Label(scene.model(ruling.viewer).at, verdict.word, verdict.icon, verdict.colour),
        figures=figures_of(ruling),
        paragraphs=(
            *((each, WHITE) for each in ruling.reasons),
            *((each, CAUTION) for each in cautions_of(ruling)),
            *readings,
        ),
        footer=f"{scene.name} · {RULESETS[ruling.rules].schema.title} · ruled by tabletop",
    )


def _drawings(scene: Scene, ruling: Ruling) -> Image.Image:
    both, size = Image.new("RGB", Poster.TABLE), (Poster.TABLE[0], Poster.TABLE[1] // 2)
    for row, draw in enumerate((side_view, plan_view)):
        both.paste(draw(scene, ruling, size), (0, row * size[1]))
    return both


def _pair_view(scene: Scene, ruling: Ruling, size: Size) -> View:
    """A view of the viewer and the target, from the side on which less terrain is in the way."""
    viewer = scene.model(ruling.viewer)
    ends = [centre_of(viewer.volume), centre_of(target_volume(scene, ruling))]
    heading = math.degrees(math.atan2(ends[1][1] - ends[0][1], ends[1][0] - ends[0][0]))
    around = np.array([np.add(end, step) for end in ends for step in _MARGIN * np.r_[np.eye(3), -np.eye(3)[:2]]])
    orbits = (Orbit(mix(ends[0], ends[1], 0.5), 1.0, heading + yaw, 42.0) for yaw in (-25, 205, 25, 155))
    cameras = [orbit.framing(around, size).camera for orbit in orbits]
    camera = min(cameras, key=lambda each: len(pieces_in_front(scene, each.eye, ends)))
    both = (each for each in scene.models if each.id in (viewer.id, ruling.target))
    names = [replace(name_label(scene, each), size=15) for each in both]
    marks = *table_marks(scene), ghost_of(scene, viewer), *ruling_marks(scene, ruling), *names
    return View(scene, camera, marks, pieces_in_front(scene, camera.eye, ends))


def close_up(scene: Scene, size: Size, yaw: float, pitch: float) -> Camera:
    """A camera that frames all the pieces and models. Angles are in degrees."""
    things: Iterable[Piece | Model] = (*scene.terrain, *scene.models)
    points = np.concatenate([box_corners(_box_round(thing)) for thing in things])
    middle = as_vec((points.min(axis=0) + points.max(axis=0)) / 2)
    return Orbit(middle, 1.0, yaw, pitch).framing(points, size).camera


def _box_round(thing: Piece | Model) -> Floats:
    if isinstance(thing, Piece):
        return thing.placed.bounds
    reach = outer_radius(thing.volume)
    return np.add(thing.at, [(-reach, -reach, 0), (reach, reach, 1.4 * thing.height)])


def dispute_view(scene: Scene, ruling: Ruling, size: Size, yaw: float, pitch: float) -> View:
    marks = *table_marks(scene), *ruling_marks(scene, ruling), *name_labels(scene)
    return View(scene, close_up(scene, size, yaw, pitch), marks)
