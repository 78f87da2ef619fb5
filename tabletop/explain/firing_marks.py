"""Firing positions, in words and on the table."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely

from ..games import referee_of
from ..geometry import Vec
from ..planning.firing import FiringMap, FiringSpot
from ..render.camera import Size
from ..render.colours import INK, WHITE, Colour, colour_of
from ..render.marks import FloorColours, Icon, Label, Lines, Mark
from ..render.view import View
from ..rules.movement.route import length_text
from ..rules.movement.routes import mode_named
from ..rules.places import point_text
from ..rules.wording import listed, not_applied_lines
from ..scene import Scene
from .odds_text import rough_wounds
from .palette import CAUTION, TAPE
from .pictures import table_view, tall_areas
from .ruling_marks import ghost_at

NUMBERED = 4
# Blue against orange, and light against dark, so that it reads without telling red from green.
_BEST, _MIDDLING, _WORST = colour_of("#35d0ff", 0.88), colour_of("#6f7fae", 0.88), colour_of("#b8500f", 0.88)
_NO_SHOT, _UNDER_FIRE = colour_of("#c9ccd2", 0.6), colour_of("#3a1c0c", 0.85)


def firing_colours(found: FiringMap, target: str | None = None) -> FloorColours:
    """The reach, coloured by the wounds dealt less the wounds taken, from the best such trade to the worst."""
    spots = np.reshape([each.at for each in found.found], (-1, 3))
    trades = np.array([each.dealt(target) - each.taken for each in found.found])
    has_shot = np.array([each.shot(target) is not None for each in found.found], bool)
    worst, best = _range_of_trades(found, target)
    shares = (trades - worst) / (best - worst) if best - worst > 1e-6 else np.ones(len(trades))
    colours = np.stack(
        [np.interp(shares, (0, 0.5, 1), levels) for levels in zip(_WORST, _MIDDLING, _BEST, strict=True)], 1
    )
    colours[~has_shot] = _NO_SHOT
    colours[~has_shot & (trades < 0)] = _UNDER_FIRE
    middles = (np.floor(spots[:, :2] / found.cell) + 0.5) * found.cell
    return FloorColours(np.c_[middles, spots[:, 2]], found.cell, colours, spreads=False)


def _range_of_trades(found: FiringMap, target: str | None) -> tuple[float, float]:
    trades = [each.dealt(target) - each.taken for each in (*found.found, found.staying) if each.shot(target)]
    return min(trades, default=0.0), max(trades, default=0.0)


def firing_legend(found: FiringMap, target: str | None = None) -> list[tuple[Colour, str]]:
    worst, best = _range_of_trades(found, target)
    kinds = {"shot" if each.shot(target) else "under fire" if each.return_fire else "quiet" for each in found.found}
    lines = (
        ("shot" in kinds, _BEST, f"Best trade: {rough_wounds(best, '+')} wounds"),
        (best - worst > 1e-6, _WORST, f"Worst trade: {rough_wounds(worst, '+')} wounds"),
        ("quiet" in kinds, _NO_SHOT, "No shot either way"),
        ("under fire" in kinds, _UNDER_FIRE, "No shot, and under fire"),
    )
    return [((*colour[:3], 1.0), words) for applies, colour, words in lines if applies]


def spot_sentence(found: FiringMap, spot: FiringSpot, target: str | None = None) -> str:
    """Such as "On fuel tank: 2.1 wounds on Howler, 0.4 back"."""
    shot, place = spot.shot(target), "Where it stands" if spot is found.staying else _place_name(found.scene, spot.at)
    dealt = f"{rough_wounds(shot.odds.expected)} wounds on {found.scene.model(shot.id).label}" if shot else "no shot"
    return f"{place}: {dealt}, {rough_wounds(spot.taken) if spot.return_fire else 'none'} back"


def _place_name(scene: Scene, at: Vec) -> str:
    point = shapely.Point(at[:2])
    near = [each for each in scene.terrain if each.footprint.distance(point) <= 1.5 and each.at[2] <= at[2] + 0.5]
    under = [each for each in near if each.is_body and at[2] > 0.3 and each.footprint.covers(point)]
    if piece := max(under, key=lambda each: each.at[2], default=None):
        return f"On {_words(piece.id)}"
    if piece := min(near, key=lambda each: each.footprint.distance(point), default=None):
        return f"{'In' if piece.footprint.covers(point) else 'By'} {_words(piece.id)}"
    return "In the open"


def _words(id: str) -> str:
    return id.replace("-", " ")


def shot_lines(found: FiringMap, spot: FiringSpot) -> Iterator[str]:
    """A sentence for each shot from the spot and at it."""
    for way, shots in (("At", spot.targets), ("From", spot.return_fire)):
        for id, odds in sorted(shots, key=lambda each: -each.odds.expected):
            how = f"{odds.weapon}, {odds.mode}"
            yield f"{way} {found.scene.model(id).label}: {odds.expected:.2f} wounds, {odds.kill:.0%} to kill ({how})"
    shooting = {each.id for each in spot.return_fire}
    if watching := [found.scene.model(id).label for id in spot.seen_by if id not in shooting]:
        yield f"Seen by {listed(watching)}, with no shot"


def numbers(found: FiringMap, target: str | None = None) -> list[Mark]:
    best = enumerate(found.best(NUMBERED, target), 1)
    return [
        Label(
            spot.at, str(rank), ink=INK, plate=WHITE if rank == 1 else TAPE, size=20 if rank == 1 else 14, is_fixed=True
        )
        for rank, spot in reversed([*best])
    ]


def lines_of_fire(found: FiringMap, spot: FiringSpot, target: str | None = None) -> Iterator[Mark]:
    """The model imagined at the spot, with a line for its best shot and a dashed one for each shot back."""

    def line(id: str, share: float) -> list[tuple[Vec, Vec]]:
        enemy, (x, y, z) = found.scene.model(id), spot.at
        return [((x, y, z + share * found.model.height), (*enemy.at[:2], enemy.at[2] + share * enemy.height))]

    yield ghost_at(found.model, spot.at, WHITE)
    yield from (Lines(line(each.id, 0.5), CAUTION, 2.0, dash=0.5, through=0.6) for each in spot.return_fire)
    if shot := spot.shot(target):
        yield Lines(line(shot.id, 0.85), TAPE, 3.5, through=0.7)


def firing_view(found: FiringMap, size: Size) -> View:
    """A view of the reach and of the best spot's shots, with the legend and the best spots above the far edge."""
    scene, best = found.scene, found.best(NUMBERED)
    view, far = table_view(scene, size), (scene.board.depth + 1.0, 3.0)
    legend = [Label((0.0, *far), words, Icon.DOT, colour, size=14) for colour, words in firing_legend(found)[::-1]]
    lines = [f"{rank}. {spot_sentence(found, spot)}" for rank, spot in enumerate(best, 1)] or found.notes
    words = [Label((scene.board.width / 2, *far), line, size=14) for line in lines[::-1]]
    shots = lines_of_fire(found, best[0]) if best else ()
    marks = *view.marks, firing_colours(found), *shots, *numbers(found), *words, *legend
    return replace(view, marks=marks, see_through=tall_areas(scene))


def firing_text(found: FiringMap) -> str:
    unit = mode_named(referee_of(found.scene), found.model, found.move).unit
    lines = [f"{found.model.label} can {found.move} to {len(found.found):,} spots."]
    for rank, spot in enumerate(found.best(NUMBERED), 1):
        lines.append(
            f"{rank}. {spot_sentence(found, spot)}. At {point_text(spot.at)}, {length_text(spot.cost, unit)} away."
        )
        lines += [f"     {line}" for line in shot_lines(found, spot)]
    if not found.best(1):
        lines.append(f"It would be seen at {sum(bool(each.seen_by) for each in found.found):,} of them.")
    return "\n".join([*lines, *found.notes, *(f"! {each}" for each in not_applied_lines(found.not_applied))])
