"""A threat map, drawn on the table."""

from dataclasses import replace

import numpy as np

from ..geometry.arrays import Floats
from ..planning.threat_map import COVERED, HIDDEN, OPEN, SEEN, STATES, UNPROVED, ThreatMap
from ..render.camera import Size
from ..render.colours import Colour, faded
from ..render.marks import Icon, Label, Wash
from ..render.view import View
from ..scene.scene import Scene
from .pictures import table_view
from .verdict import BAD, CAUTION, MUTED

_SAFE, _ASSAULT = (0.15, 0.62, 0.95, 1.0), (0.62, 0.2, 0.85, 1.0)
# Blue against amber and red, so that the map reads without telling red from green.
_LOOKS: dict[int, tuple[Colour, Icon, str]] = {
    HIDDEN: (_SAFE, Icon.CROSS, "hidden"),
    COVERED: (CAUTION, Icon.SHIELD, "in cover"),
    SEEN: (BAD, Icon.EYE, "seen: the deeper, the more see it"),
    UNPROVED: (MUTED, Icon.QUESTION, "not proved"),
    OPEN: (BAD, Icon.EYE, "in the open: the deeper, the more see it"),
}


def threat_wash(found: ThreatMap) -> Wash:
    states = found.states
    colours: Floats = np.array([faded(_LOOKS[state][0], 0.55) for state in range(len(STATES))])[states]
    is_exposed = np.isin(states, (SEEN, OPEN))
    colours[is_exposed, 3] = 0.2 + 0.55 * found.counts[is_exposed] / max(len(found.viewers), 1)
    if found.assaulted is not None:
        colours[found.assaulted.any(axis=1)] = faded(_ASSAULT, 0.6)
    # A coarse map's spots are a little off the middles of its squares.
    middles = (np.floor(found.at[:, :2] / found.cell) + 0.5) * found.cell
    return Wash(np.c_[middles, found.at[:, 2]], found.cell, colours)


def threat_legend(found: ThreatMap) -> list[tuple[Colour, Icon, str]]:
    """What each colour that is on the map means."""
    assaults = [(_ASSAULT, Icon.WARNING, "within assault reach")] * (found.assaulted is not None)
    return [*(_LOOKS[state] for state in np.unique(found.states).tolist()), *assaults]


def threat_view(scene: Scene, found: ThreatMap, size: Size) -> View:
    """The whole table, with the legend and the assumptions above its far edge."""
    view, at = table_view(scene, size), (scene.board.width / 2, scene.board.depth + 1.0, 3.0)
    legend = [Label((0.0, *at[1:]), text, icon, colour, size=14) for colour, icon, text in threat_legend(found)[::-1]]
    notes = [Label(at, sentence, size=14) for sentence in found.assumptions[::-1]]
    return replace(view, marks=(*view.marks, threat_wash(found), *notes, *legend))
