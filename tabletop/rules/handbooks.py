"""For each game, how its models move and how its table is set up."""

from typing import NamedTuple

from ..scene.scene import Scene
from .games import EachGame
from .moving.movement import Movement
from .setting_up.set_up import SetUp


class Handbook(NamedTuple):
    movement: Movement
    set_up: SetUp


HANDBOOKS = EachGame(lambda book: Handbook(book.make(book.movement), book.make(book.set_up)))


def movement_of(scene: Scene) -> Movement:
    return HANDBOOKS[scene.rules].movement


def set_up_of(scene: Scene) -> SetUp:
    return HANDBOOKS[scene.rules].set_up
