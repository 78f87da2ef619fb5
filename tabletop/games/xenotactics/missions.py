"""Finds the mission that a table is playing."""

from ...rules.turns import Table, scoring
from .area_control import AreaControl
from .constants import is_first
from .mission import Mission
from .symmetrical_missions import Objectives


def mission(table: Table) -> Mission:
    return scoring.mission_of(table, Objectives if is_first(table.scene) else AreaControl)
