"""What happens in an action, as values, for showing it and for counting. The log has the same in words."""

from typing import NamedTuple

from ...dice import Rolled
from ...geometry import Vec
from ..attacks.attack import Attack


class Moved(NamedTuple):
    id: str
    path: tuple[Vec, ...]


class Attacked(NamedTuple):
    attack: Attack  # as it was agreed
    ends: tuple[Vec, Vec]  # where the attacker and the target stood


class Wounded(NamedTuple):
    id: str
    wounds: int  # no more than it had left
    is_killed: bool


Event = Moved | Attacked | Rolled | Wounded
