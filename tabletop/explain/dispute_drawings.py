"""A dispute from the side and from above, with every reading on it, for the opponent to check."""

import numpy as np
import shapely
from PIL import Image

from ..geometry.footprint import rim
from ..render.camera import Size
from ..render.colours import INK, Colour, colour_of, team_colours
from ..render.drafting import Drafting
from ..rules.sight import Ruling
from ..scene import Scene
from ..scene.dispute import SHOOTER, TARGET
from .palette import MUTED, TAPE
from .readings import distance_text, inch_text, tape_ends, taped_obstacles
from .verdict import verdict_of

_TERRAIN: Colour = colour_of("#5d6673")


def side_view(scene: Scene, ruling: Ruling, size: Size) -> Image.Image:
    obstacles, (low, high), (start, end) = list(taped_obstacles(scene)), _bounds(scene), tape_ends(scene)
    drawing = Drafting(size, (low[0], 0), (high[0], high[2]), "From the side", 1 + len(obstacles))
    drawing.line((low[0] - 1, 0), (high[0] + 1, 0), MUTED)
    for piece in scene.terrain:
        near, far = piece.placed.bounds[:, ::2].tolist()
        drawing.box(near, far, _TERRAIN)
    for each in obstacles:
        if each.sill is not None and each.opening_height:
            top = min(each.sill + each.opening_height, each.height)
            drawing.box((start + each.along, each.sill), (start + each.along + each.depth, top), INK)
    for model in scene.models:
        (x, _, z), half = model.at, model.base[0] / 2
        drawing.box((x - half, z), (x + half, z + model.height), team_colours(scene)[model.team])
    if ruling.line:
        drawing.line(ruling.line[0][::2], ruling.line[1][::2], verdict_of(scene, ruling).colour, 2)
    drawing.dimension_below(start, end, distance_text(scene), TAPE)
    for model, side in ((scene.model(SHOOTER), -1), (scene.model(TARGET), 1)):
        x, z = model.at[0] + side * model.base[0] / 2, model.at[2]
        for bottom, top in ((z, z + model.height), (0.0, z))[: 1 + bool(z)]:
            drawing.upright_dimension(x, bottom, top, inch_text(top - bottom), TAPE, side)
    for each in obstacles:
        near, side = start + each.along, 1 if each.along < (end - start) / 2 else -1
        face = near + each.depth * (side > 0)
        drawing.dimension_below(start, near, f"{each.piece.id}: {each.text_of('along')} along", TAPE)
        drawing.upright_dimension(face, each.height, each.height, f"top {each.text_of('height')}", TAPE, side)
        if each.sill is not None and each.opening_height:
            top = each.sill + each.opening_height
            drawing.upright_dimension(face, each.sill, top, f"opening {each.text_of('opening_height')}", TAPE, side)
            drawing.upright_dimension(face, 0, each.sill, f"sill {each.text_of('sill')}", TAPE, side)
    return drawing.image()


def plan_view(scene: Scene, ruling: Ruling, size: Size) -> Image.Image:
    obstacles, (low, high), (start, end) = list(taped_obstacles(scene)), _bounds(scene), tape_ends(scene)
    drawing, tape = Drafting(size, (low[0], low[1]), (high[0], high[1]), "From above"), scene.model(SHOOTER).at[1]
    for piece in scene.terrain:
        for part in shapely.get_parts(piece.footprint):
            drawing.shape(part.exterior.coords, _TERRAIN)
    for each in obstacles:
        if each.opening_width:
            near, middle, half = start + each.along, tape - each.side, each.opening_width / 2
            drawing.box((near, middle - half), (near + each.depth, middle + half), INK)
    for model in scene.models:
        drawing.shape(shapely.Polygon(rim(model.volume, 32)).exterior.coords, team_colours(scene)[model.team])
    drawing.line((start, tape), (end, tape), MUTED)
    if ruling.line:
        drawing.line(ruling.line[0][:2], ruling.line[1][:2], verdict_of(scene, ruling).colour, 2)
    for each in obstacles:
        middle, side = tape - each.side, 1 if each.along < (end - start) / 2 else -1
        face, words = start + each.along + each.depth * (side > 0), each.text_of
        spans = {f"wide {words('width')}, thick {words('depth')}": (middle - each.width / 2, middle + each.width / 2)}
        if each.opening_width:
            spans[f"opening {words('opening_width')}"] = (
                middle - each.opening_width / 2,
                middle + each.opening_width / 2,
            )
        if abs(each.side) > 0.005:
            spans[f"{words('side')} to the {'right' if each.side > 0 else 'left'}"] = middle, tape
        for text, span in spans.items():
            drawing.upright_dimension(face, *span, text, TAPE, side)
    return drawing.image()


def _bounds(scene: Scene) -> tuple[list[float], list[float]]:
    corners = [corner for piece in scene.terrain for corner in piece.placed.bounds]
    for model in scene.models:
        x, y = np.divide(model.base, 2)
        corners += np.add(model.at, (-x, -y, 0)), np.add(model.at, (x, y, model.height))
    return np.min(corners, axis=0).tolist(), np.max(corners, axis=0).tolist()
