"""For each game, how its models move and how its table is set up."""

from collections.abc import Mapping
from typing import NamedTuple

from ..scene.scene import Scene
from .breachstorm import book as breachstorm
from .breachstorm.movement import BreachstormMovement
from .breachstorm.setting_up import BreachstormSetUp
from .halo_flashpoint import book as halo
from .halo_flashpoint.movement import HaloMovement
from .halo_flashpoint.setting_up import HaloSetUp
from .moving.movement import Movement
from .setting_up.set_up import SetUp
from .star_breach import book as star_breach
from .star_breach.movement import StarBreachMovement
from .star_breach.setting_up import StarBreachSetUp
from .xenotactics import book as xenotactics
from .xenotactics.movement import XenotacticsMovement
from .xenotactics.setting_up import FirstSetUp, SecondSetUp


class Handbook(NamedTuple):
    movement: Movement
    set_up: SetUp


HANDBOOKS: Mapping[str, Handbook] = {
    star_breach.SCHEMA.name: Handbook(StarBreachMovement(), StarBreachSetUp()),
    xenotactics.FIRST.name: Handbook(XenotacticsMovement(is_first_edition=True), FirstSetUp()),
    xenotactics.SECOND.name: Handbook(XenotacticsMovement(is_first_edition=False), SecondSetUp()),
    breachstorm.SCHEMA.name: Handbook(BreachstormMovement(), BreachstormSetUp()),
    halo.SCHEMA.name: Handbook(HaloMovement(), HaloSetUp()),
}


def movement_of(scene: Scene) -> Movement:
    return HANDBOOKS[scene.rules].movement


def set_up_of(scene: Scene) -> SetUp:
    return HANDBOOKS[scene.rules].set_up
