"""What a soldier suffers as its health runs out."""

from ...rules.keywords import keywords_of
from ...rules.profiles import health_left, stat_of
from ...scene import Model, Scene
from .keywords import is_mech

WALKING_WOUNDED = 3
DRIVE_TRAIN_FAILS = 4


def slowed(scene: Scene, model: Model, move: float) -> float:
    """The inches left of a move: 2 fewer for the walking wounded, or a mech whose drive train has failed."""
    return max(move - 2 * is_down_to(scene, model, DRIVE_TRAIN_FAILS if is_mech(model) else WALKING_WOUNDED), 0)


def move_of(scene: Scene, model: Model) -> float | None:
    """The soldier's move in inches, after its wounds. None if its profile gives none."""
    unhurt = stat_of(scene, model, "move")
    return unhurt and slowed(scene, model, unhurt)


def is_down_to(scene: Scene, model: Model, health: int) -> bool:
    """Whether it has no more than that much health left, and is not numb to it."""
    left = health_left(scene, model)
    return left is not None and left <= health and "numb" not in keywords_of(model)
