"""A dispute's readings in full, with a number for each that was left as usual."""

from collections.abc import Iterator
from typing import NamedTuple

from ..scene import Model, Piece, Scene
from ..scene.dispute import SHOOTER, TARGET, Obstacle
from ..scene.shapes import Wall


class Taped(NamedTuple):
    """An obstacle as it came out, in inches. Its fields are named as the readings are."""

    piece: Piece
    given: Obstacle
    along: float
    side: float
    width: float
    depth: float
    height: float
    sill: float | None = None
    opening_width: float | None = None
    opening_height: float | None = None

    def text_of(self, reading: str) -> str:
        is_usual = reading not in ("along", "side") and getattr(self.given, reading) is None
        return inch_text(abs(getattr(self, reading))) + " (usual)" * is_usual


def inch_text(inches: float) -> str:
    return f'{round(inches, 2) + 0.0:g}"'


def tape_ends(scene: Scene) -> tuple[float, float]:
    """The x at which the tape leaves the shooter's base, and at which it meets the target's."""
    shooter, target = scene.model(SHOOTER), scene.model(TARGET)
    return shooter.at[0] + shooter.base[0] / 2, target.at[0] - target.base[0] / 2


def taped_obstacles(scene: Scene) -> Iterator[Taped]:
    """The obstacles of a table that is still just what its readings give."""
    given = scene.dispute.obstacles if scene.dispute else ()
    for piece, obstacle in zip(scene.terrain.pieces[len(scene.terrain) - len(given) :], given, strict=True):
        (near, right, _), (far, left, top) = piece.placed.bounds.tolist()
        side = scene.model(SHOOTER).at[1] - (left + right) / 2
        taped = Taped(piece, obstacle, near - tape_ends(scene)[0], side, left - right, far - near, top)
        if isinstance(piece.shape, Wall) and piece.shape.openings:
            _, width, sill, height = piece.shape.openings[0]
            taped = taped._replace(sill=sill, opening_width=width, opening_height=height)
        yield taped


def distance_text(scene: Scene) -> str:
    (start, end), rise = tape_ends(scene), scene.model(SHOOTER).at[2] - scene.model(TARGET).at[2]
    level, direct = f"{inch_text(end - start)} level", f"{inch_text(((end - start) ** 2 + rise**2) ** 0.5)} direct"
    if not rise:
        return level
    return f"{direct} (so {level})" if scene.dispute and scene.dispute.direct else f"{level} (so {direct})"


def reading_lines(scene: Scene) -> list[str]:
    """A sentence for the distance, for each model and for each obstacle."""
    figures = (scene.dispute.shooter, scene.dispute.target) if scene.dispute else ()
    models = (_model_text(model, each.height is None) for model, each in zip(scene.models, figures, strict=False))
    return [f"Distance: {distance_text(scene)}, base to base.", *models, *map(_obstacle_text, taped_obstacles(scene))]


def _model_text(model: Model, is_usual: bool) -> str:
    floor = f"a floor {inch_text(model.at[2])} up" if model.at[2] else "the table"
    tall = f"{inch_text(model.height)} tall{' (usual)' * is_usual}"
    return f"{model.id.capitalize()}: {tall}, on a {inch_text(model.base[0])} base, standing on {floor}."


def _obstacle_text(taped: Taped) -> str:
    text, touching = taped.text_of, taped.given.touching
    side = (
        f"its middle {text('side')} to the {'right' if taped.side > 0 else 'left'}"
        if abs(taped.side) > 0.005
        else "across the tape"
    )
    place = f"{text('along')} along{f' (touching the {touching})' if touching else ''}, {side}"
    sentence = f"{taped.piece.id}: {place}; {text('height')} tall, {text('width')} wide, {text('depth')} thick."
    if taped.sill is None:
        return sentence
    opening = f"{text('opening_width')} wide and {text('opening_height')} tall"
    return f"{sentence} Its opening is {opening}, with its sill {text('sill')} above the table."
