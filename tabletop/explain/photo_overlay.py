"""A table and a ruling drawn in lines over the photo that they were traced from."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from ..geometry import Floats
from ..geometry.footprint import rim
from ..render.camera import Size
from ..render.colours import INK, Colour, as_bytes, team_colours
from ..render.marks import Lines
from ..render.terrain_meshes import creases_of
from ..rules.sight import Ruling
from ..scene import Model, Piece, Scene
from ..scene.board import Picture
from ..scene.perspective import Camera
from .palette import BAD, TAPE
from .ruling_marks import ruling_marks

_MOST_EDGES, _SMOOTHING = 1500, 2


class Strokes(NamedTuple):
    segments: Floats  # (n, 2, 2), in the photo's pixels
    colour: Colour
    width: float


def overlay(scene: Scene, camera: Camera, ruling: Ruling | None = None) -> list[Strokes]:
    def strokes(segments: Floats, colour: Colour, width: float) -> Strokes:
        pixels = camera.pixels_of(np.asarray(segments, float))
        return Strokes(pixels[np.isfinite(pixels).all(axis=(1, 2))], colour, width)

    blockers = ruling.blocked_by if ruling else ()
    lines = [mark for mark in ruling_marks(scene, ruling) if isinstance(mark, Lines)] if ruling else []
    return [
        *(strokes(_edges(piece), BAD if piece.id in blockers else TAPE, 1.5) for piece in scene.terrain),
        *(strokes(np.array(list(_cage(model))), team_colours(scene)[model.team], 1.5) for model in scene.models),
        *(strokes(np.array(it.segments), it.colour, it.width) for it in lines if it.through),
    ]


def _edges(piece: Piece) -> Floats:
    """Its sharp edges: the longest, if there are too many to draw."""
    edges = creases_of(piece.placed.solid.to_trimesh(is_simplified=True))
    longest = np.argsort(-np.linalg.norm(edges[:, 0] - edges[:, 1], axis=1))[:_MOST_EDGES]
    return piece.placed.to_table(edges[longest])


def _cage(model: Model) -> Iterator[tuple[tuple[float, ...], ...]]:
    """The volume that the rules use for it."""
    ring, bottom, top = np.array(rim(model.volume, 24)).tolist(), model.at[2], model.at[2] + model.height
    for index, point in enumerate(ring):
        yield from (((*ring[index - 1], z), (*point, z)) for z in (bottom, top))
        if index % 6 == 0:
            yield (*point, bottom), (*point, top)


def drawn_over(picture: Picture, strokes: list[Strokes], size: Size) -> Image.Image:
    """The part of the photo that has the strokes, with them on it."""
    points = np.concatenate([each.segments.reshape(-1, 2) for each in strokes]).clip(0, picture.size)
    low, high = points.min(axis=0), points.max(axis=0)
    fine = size[0] * _SMOOTHING, size[1] * _SMOOTHING
    scale = max(0.75 * (fine / np.maximum(high - low, 100)).min(), np.divide(fine, picture.size).min())
    span = np.divide(fine, scale)
    spare = np.subtract(picture.size, span)
    corner = np.where(spare > 0, ((low + high - span) / 2).clip(0, spare), spare / 2)
    box = (np.r_[corner, corner + span] * picture.image.width / picture.size[0]).tolist()
    image = picture.image.transform(
        fine, Image.Transform.EXTENT, box, Image.Resampling.BICUBIC, fillcolor=as_bytes(INK)[:3]
    )
    pen = ImageDraw.Draw(image)
    for segments, colour, width in strokes:
        for ink, extra in ((INK, 2), (colour, 0)):
            for segment in ((segments - corner) * scale).reshape(-1, 4).tolist():
                pen.line(segment, as_bytes(ink), round((width + extra) * _SMOOTHING))
    return image.resize(size, Image.Resampling.LANCZOS)
