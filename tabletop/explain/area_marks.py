"""Regions that a game points out, templates, and the shading of what a model sees."""

from dataclasses import replace

import numpy as np
import shapely

from ..geometry.sight.search import HIDDEN, UNPROVED, VISIBLE
from ..planning.shading import Shading
from ..render.colours import INK, Colour, colour_of, faded
from ..render.marks import Area, FloorColours, Glow, Icon, Label, Lines, Mark, level_lines
from ..rules.survey import Region, Survey, Tone
from ..rules.templates.template import Placement
from ..scene import Scene
from .palette import BAD, CAUTION, GOOD, MUTED, TAPE
from .table_marks import over_head

LIT, DARK = colour_of("#fff0b8", 0.11), colour_of("#060a1c", 0.6)
TONES: dict[Tone, Colour] = {"seen": LIT, "obscured": CAUTION, "danger": BAD, "support": TAPE, "smoke": MUTED}


def shading_colours(shading: Shading) -> FloorColours:
    palette = np.empty((3, 4))
    palette[[VISIBLE, HIDDEN, UNPROVED]] = LIT, DARK, faded(MUTED, 0.5)
    return FloorColours(shading.spots, shading.step, palette[shading.verdicts])


def shows_exact_sight(survey: Survey) -> bool:
    """Whether the game gives exact regions of sight, which then take the place of shading."""
    return any(region.tone == "seen" for region in survey.regions)


def survey_marks(scene: Scene, survey: Survey, is_shaded: bool = True) -> list[Mark]:
    """The marks of the regions that a game points out. Those of sight are shading, and go with it."""
    board = scene.board.outline
    seen = [region.shape for region in survey.regions if region.tone == "seen"]
    shading = [Area(board - shapely.union_all(seen), DARK), *(Area(shape, LIT) for shape in seen)] if seen else []
    wanted = [each for each in survey.regions if each.tone != "seen" and (is_shaded or each.tone != "obscured")]
    return [*shading * is_shaded, *(_on_board(region, board) for region in wanted)]


def _on_board(region: Region, board: shapely.Geometry) -> Mark:
    # A wide reach, such as a weapon's range, would tint the whole table, so only its edge is drawn.
    if region.tone == "support":
        return level_lines(region.shape.boundary & board, region.z, faded(TAPE, 0.55))
    return _area(replace(region, shape=region.shape & board))


def _area(region: Region) -> Area:
    colour = TONES[region.tone]
    return Area(region.shape, faded(colour, 0.2), faded(colour, 0.8), region.z, region.height, through=0.25)


def placement_marks(scene: Scene, placement: Placement) -> list[Mark]:
    marks: list[Mark] = [_area(region) for region in placement.outlines]
    if placement.line:
        marks.append(Lines([placement.line], GOOD if placement.allowed else BAD, 2.5))
    for caught in placement.caught:
        model = scene.model(caught.model)
        icon, colour = (Icon.SHIELD, CAUTION) if caught.in_cover else (Icon.BLAST, BAD)
        marks += [Glow(model.id, faded(colour, 0.5)), Label(over_head(model), model.label, icon, INK, INK, colour, 12)]
    return marks
