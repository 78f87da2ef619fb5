"""A sheet to print: the plan from above, and the tape distances that rebuild it."""

import io
import itertools
import math
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from xml.sax.saxutils import escape

import shapely
from reportlab.graphics import shapes
from reportlab.lib import colors
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.platypus import KeepInFrame, Paragraph, SimpleDocTemplate, Table

from .. import bundled
from ..files.safe_writing import write_whole
from ..games import RULESETS, referee_of
from ..geometry import Vec
from ..render.colours import team_colours
from ..render.fonts import REGULAR
from ..render.system_fonts import runs_of
from ..rules.setup.zones import deployment_zones
from ..scene import Model, Piece, Scene, reading
from ..scene.names import pick
from .battle_plan import orders_for
from .tape_list import TapedPlace, in_eighths, tape_list

PAPERS = {"a4": A4, "letter": LETTER}
_MARGIN, _BORDER, _TALLEST_PLAN = 36, 16, 540
_NUMBER_WIDTH = 11
_OWN_FONT = bundled.font(REGULAR)
_GOLD = colors.HexColor("#c99700")


def write_sheet(scene: Scene, path: Path, paper: str = "a4", team: str | None = None) -> None:
    """Writes the set-up sheet as a PDF, or a team's battle plan on one page.

    Raises SceneError if it cannot, and then any file there is unchanged.
    """
    page, taped, content = PAPERS[pick(paper, PAPERS, "paper")], tape_list(scene), io.BytesIO()
    width, board = page[0] - 2 * _MARGIN - 12, scene.board
    title = RULESETS[scene.rules].schema.title
    facts = [title, f'{board.width:g}" by {board.depth:g}"', *filter(None, [scene.scenario])]
    how = "Measure square from the edge named to the nearest part of the piece or base. "
    heading = _text(scene.name, 20), _text(" · ".join(facts), 10)
    if team is None:
        how += "Sizes are width, depth and height before turning, which is anticlockwise."
        story = [*heading, _plan(scene, taped, taped, width).drawing, _text(how, 9), _table(taped, width)]
    else:
        orders = orders_for(scene, team)
        listed = [each.taped._replace(remarks=each.words) for each in orders]
        plan = _plan(scene, taped, listed, width)
        for order in orders:
            plan.line(order.route.path if order.route else (), colors.black, 1.4)
            plan.line(order.line_of_fire or (), _GOLD, 0.8, is_dashed=True)
        how += "Solid lines are first moves, each as if that model moved first. Dashed ones are its best shot."
        story = [*heading, plan.drawing, _text(how, 9), _table(listed, width)]
        story = [KeepInFrame(width, page[1] - 2 * _MARGIN - 12, story, mode="shrink")]
    margins = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), _MARGIN)
    pdf = SimpleDocTemplate(content, pagesize=page, title=scene.name, creator="tabletop", invariant=True, **margins)
    pdf.build(story)
    with reading(str(path)):
        write_whole(path, content.getvalue())


@cache
def _font(file: Path = _OWN_FONT) -> str:
    """The name that ReportLab knows the font by, or ours if it is of a kind that ReportLab cannot embed."""
    try:
        pdfmetrics.registerFont(TTFont(name := re.sub(r"\W", "", file.stem), str(file)))
    except TTFError:
        return _font()
    return name


def _text(words: str, size: float) -> Paragraph:
    runs = runs_of(words, _OWN_FONT)
    style = ParagraphStyle("", fontName=_font(), fontSize=size, leading=1.25 * size, spaceAfter=4)
    return Paragraph("".join(f'<font name="{_font(file)}">{escape(run)}</font>' for run, file in runs), style)


def _table(taped: list[TapedPlace], width: float) -> Table:
    rows = [
        [
            str(number),
            _text(_name(each), 9),
            *(_distance(*edge) for edge in (each.across, each.along)),
            _text(each.remarks, 8),
        ]
        for number, each in enumerate(taped, 1)
    ]
    style = [
        ("FONT", (0, 0), (-1, -1), _font(), 8),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("LINEBELOW", (0, 0), (-1, 0), 0.7, colors.black),
        ("ROWBACKGROUNDS", (0, 1), (-1, -1), (colors.white, colors.whitesmoke)),
    ]
    widths = [share * width for share in (0.04, 0.21, 0.23, 0.22, 0.3)]
    return Table([["", "What", "Across", "Along", ""], *rows], widths, style=style, repeatRows=1)


def _name(each: TapedPlace) -> str:
    return f"{each.thing.label} ({each.thing.team})" if isinstance(each.thing, Model) else each.thing.id


def _distance(inches: float, edge: str) -> str:
    return f"{in_eighths(inches)} from {edge} ({2.54 * inches:.1f} cm)"


def _plan(scene: Scene, taped: list[TapedPlace], numbered: list[TapedPlace], width: float) -> "_Plan":
    board, teams = scene.board, {team: colors.Color(*colour[:3]) for team, colour in team_colours(scene).items()}
    plan = _Plan(min((width - 2 * _BORDER) / board.width, _TALLEST_PLAN / board.depth), board.width, board.depth)
    plan.grid(board.cube or 6.0)
    for zone in dict.fromkeys((*deployment_zones(referee_of(scene)), *scene.zones)):
        colour = teams.get(zone.team or "", _GOLD)
        plan.shape(shapely.Polygon(zone.outline), colour.clone(alpha=0.08), colour, is_dashed=True)
    for each in taped:
        if isinstance(each.thing, Piece):
            grey = colors.Color(0.85, 0.85, 0.85) if each.thing.has("low", "hill") else colors.Color(0.68, 0.68, 0.68)
            fill = grey.clone(alpha=0.8) if each.thing.is_body else colors.Color(0.3, 0.6, 0.3, 0.2)
            plan.shape(each.outline, fill, colors.black, is_dashed=not each.thing.is_body)
        else:
            colour = teams.get(each.thing.team or "", _GOLD)
            plan.shape(each.outline, colors.Whiter(colour, 0.35), colour)
    for number, each in enumerate(numbered, 1):
        middle = each.outline.point_on_surface()
        plan.number(middle.x, middle.y, number)
    return plan


class _Plan:
    """A drawing of the board from above. Its methods take inches on the board."""

    def __init__(self, scale: float, width: float, depth: float) -> None:
        self._scale, self._width, self._depth = scale, width, depth
        self._numbers: list[tuple[float, float]] = []  # where each is written, in points
        self.drawing = shapes.Drawing(width * scale + 2 * _BORDER, depth * scale + 2 * _BORDER)

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return _BORDER + x * self._scale, _BORDER + y * self._scale

    def grid(self, step: float) -> None:
        width, depth, outside = self._width, self._depth, 0.55 * _BORDER / self._scale
        for x in (step * n for n in range(1, math.ceil(width / step))):
            self.drawing.add(shapes.Line(*self._at(x, 0), *self._at(x, depth), strokeColor=colors.lightgrey))
        for y in (step * n for n in range(1, math.ceil(depth / step))):
            self.drawing.add(shapes.Line(*self._at(0, y), *self._at(width, y), strokeColor=colors.lightgrey))
        self.shape(shapely.box(0, 0, width, depth), None, colors.black)
        self.label(width / 2, -outside, f'near (lines are {step:g}" apart)')
        self.label(width / 2, depth + outside, "far")
        self.label(-outside, depth / 2, "left")
        self.label(width + 1.2 * outside, depth / 2, "right")

    def shape(
        self, outline: shapely.Geometry, fill: colors.Color | None, edge: colors.Color, is_dashed: bool = False
    ) -> None:
        dashes = [3, 2] if is_dashed else None
        drawn = shapes.Path(fillColor=fill, strokeColor=edge, strokeWidth=0.6, strokeDashArray=dashes)
        for ring in shapely.get_rings(shapely.get_parts(outline.simplify(0.01))):
            first, *rest = ring.coords
            drawn.moveTo(*self._at(*first))
            for point in rest:
                drawn.lineTo(*self._at(*point))
            drawn.closePath()
        self.drawing.add(drawn)

    def line(self, points: Sequence[Vec], colour: colors.Color, width: float, is_dashed: bool = False) -> None:
        if len(points) > 1:
            style = {"strokeColor": colour, "strokeWidth": width, "strokeDashArray": [3, 2] if is_dashed else None}
            self.drawing.add(shapes.PolyLine([each for x, y, _ in points for each in self._at(x, y)], **style))

    def number(self, x: float, y: float, number: int) -> None:
        """Writes it at the point or, if another is there, in the nearest free place, with a line to the point."""
        left, up = self._at(x, y)
        spiral = (
            (left + 4 * n**0.5 * math.cos(2.4 * n), up + 4 * n**0.5 * math.sin(2.4 * n)) for n in itertools.count()
        )
        place = next(it for it in spiral if all(math.dist(it, other) >= _NUMBER_WIDTH for other in self._numbers))
        self._numbers.append(place)
        if (gap := math.dist(place, (left, up))) > _NUMBER_WIDTH / 2:
            short = [
                end + (start - end) * _NUMBER_WIDTH / 2 / gap for start, end in zip((left, up), place, strict=True)
            ]
            self.drawing.add(shapes.Line(left, up, *short, strokeColor=colors.black, strokeWidth=0.3))
        self.label((place[0] - _BORDER) / self._scale, (place[1] - _BORDER) / self._scale, str(number))

    def label(self, x: float, y: float, text: str) -> None:
        left, up = self._at(x, y)
        self.drawing.add(shapes.String(left, up - 2.7, text, fontName=_font(), fontSize=7.5, textAnchor="middle"))
