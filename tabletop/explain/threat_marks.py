"""A threat map, drawn on the table."""

from dataclasses import replace
from itertools import compress

import numpy as np

from ..geometry import Flags, Floats
from ..planning.threat_map import COVERED, HIDDEN, OPEN, OUT_OF_RANGE, SEEN, STATES, UNPROVED, Danger, ThreatMap
from ..render.camera import Size
from ..render.colours import WHITE, Colour, colour_of, faded
from ..render.marks import FloorColours, Glow, Icon, Label, Mark
from ..render.view import View
from ..rules.wording import listed
from ..scene import Scene
from .odds_text import rough_percent
from .palette import BAD, CAUTION, MUTED
from .pictures import table_view, tall_areas
from .ruling_marks import ghost_at

_SAFE, _AFAR, _ASSAULT = colour_of("#1f8fe8"), colour_of("#b5e3f5"), colour_of("#9e33d9")
_FEW, _ALL = colour_of("#f2707a"), colour_of("#8c0a24")
# Nearly opaque, so that a colour is the same on every mat.
_OPACITY = 0.85
# Blue against amber and red, so that the map reads without telling red from green.
_LOOKS: dict[int, tuple[Colour, Icon, str]] = {
    HIDDEN: (_SAFE, Icon.CROSS, "hidden"),
    COVERED: (CAUTION, Icon.SHIELD, "in cover"),
    SEEN: (BAD, Icon.EYE, "seen (darker: by more)"),
    UNPROVED: (MUTED, Icon.QUESTION, "not proved"),
    OPEN: (BAD, Icon.EYE, "in the open (darker: seen by more)"),
    OUT_OF_RANGE: (_AFAR, Icon.RULER, "seen, but out of range"),
}
# By the chance of dying: the most that each band takes in, its colour and its words.
_DANGERS = (
    (0.05, colour_of("#fbe98c"), "dies under 1 time in 20"),
    (0.25, colour_of("#f5a23b"), "dies up to 1 time in 4"),
    (0.6, colour_of("#d93a3a"), "dies up to 3 times in 5"),
    (np.inf, colour_of("#4d0a2e"), "dies more often"),
)


def threat_colours(found: ThreatMap) -> FloorColours:
    states = found.states
    colours: Floats = np.array([_LOOKS[state][0] for state in range(len(STATES))])[states]
    is_exposed = np.isin(states, (SEEN, OPEN))
    shares = (found.counts[is_exposed, None] - 1) / max(len(found.viewers) - 1, 1)
    colours[is_exposed] = _FEW + shares * np.subtract(_ALL, _FEW)
    if found.danger:
        colours[states != HIDDEN] = _AFAR
        for (_, colour, _), is_in_band in zip(_DANGERS, _bands(found.danger), strict=True):
            colours[is_in_band] = colour
    if found.assaulted is not None:
        colours[found.assaulted.any(axis=1)] = _ASSAULT
    colours[:, 3] = _OPACITY
    # A coarse map's spots are a little off the middles of its squares.
    middles = (np.floor(found.at[:, :2] / found.cell) + 0.5) * found.cell
    return FloorColours(np.c_[middles, found.at[:, 2]], found.cell, colours)


def _bands(danger: Danger) -> list[Flags]:
    bands = np.searchsorted([most for most, *_ in _DANGERS], danger.death)
    return [(bands == band) & (danger.wounds > 0) for band in range(len(_DANGERS))]


def _danger_shares(found: ThreatMap, danger: Danger) -> list[tuple[tuple[Colour, Icon, str], float]]:
    is_hidden = found.states == HIDDEN
    parts = [
        (_LOOKS[HIDDEN], is_hidden),
        ((_AFAR, Icon.RULER, "seen, but no shot can wound"), ~is_hidden & (danger.wounds == 0)),
    ]
    for (_, colour, words), band in zip(_DANGERS, _bands(danger), strict=True):
        if band.any():
            parts.append(
                (
                    (colour, Icon.DOT, f"where it {words}: about {danger.wounds[band].mean():.1f} wounds (estimate)"),
                    band,
                )
            )
    return [(look, float(flags.mean())) for look, flags in parts if flags.any()]


def threat_legend(found: ThreatMap, is_reversed: bool = False) -> list[tuple[Colour, Icon, str]]:
    """What each colour that is on the map means, and the share of the spots that it is true of."""
    looks = _LOOKS | {HIDDEN: (_SAFE, Icon.CROSS, "blind spots")} if is_reversed else _LOOKS
    if found.question.cover:
        looks = looks | {SEEN: (BAD, Icon.EYE, "seen, with cover not yet known")}
    states = found.states
    shares = [(looks[state], float(np.mean(states == state))) for state in np.unique(states).tolist()]
    shares = _danger_shares(found, found.danger) if found.danger else shares
    if found.assaulted is not None and len(states):
        shares.append(((_ASSAULT, Icon.WARNING, "within assault reach"), found.assaulted.any(axis=1).mean()))
    return [(colour, icon, f"{rough_percent(share)} {words}") for (colour, icon, words), share in shares]


def _named(scene: Scene, found: ThreatMap, flags: Flags) -> list[str]:
    """The names of the flagged viewers. A stand-in is not on the table, so it goes by its id."""
    ids = compress(found.viewers, flags)
    return [model.label if (model := scene.find_model(id)) else id for id in ids]


def spot_sentence(scene: Scene, found: ThreatMap, row: int) -> str:
    how = {COVERED: "Seen, in cover, by", OPEN: "In the open, and seen by"}.get(found.states[row], "Seen by")
    lists = {how: found.seen, "Not proved for": found.unproved, "Could be assaulted by": found.assaulted}
    sentences = [
        f"{words} {listed(_named(scene, found, flags[row]))}."
        for words, flags in lists.items()
        if flags is not None and flags[row].any()
    ]
    if found.danger and found.danger.wounds[row]:
        sentences.append(
            f"About {found.danger.wounds[row]:.1f} wounds, and {rough_percent(found.danger.death[row])} to die."
        )
    unreached = {HIDDEN: ["Hidden from all."], OUT_OF_RANGE: ["It may be seen, but is out of everyone's range."]}
    return " ".join(unreached.get(found.states[row], []) + sentences)


def spot_marks(scene: Scene, found: ThreatMap, row: int) -> list[Mark]:
    """The marks of the model imagined on one spot, with those who would see it lit up."""
    (x, y, z), model, who = found.at[row].tolist(), found.model, _named(scene, found, found.seen[row])
    colour, icon, words = _LOOKS[found.states[row]]
    text = f"seen by {listed(who) if len(who) < 4 else len(who)}" if who else words
    return [
        ghost_at(model, (x, y, z), WHITE),
        Label((x, y, z + model.height), text, icon, colour),
        *(Glow(id, faded(WHITE, 0.7)) for id in compress(found.viewers, found.seen[row])),
    ]


def threat_view(scene: Scene, found: ThreatMap, size: Size, is_reversed: bool = False) -> View:
    """A view of the map on the whole table, with the legend and the assumptions above its far edge."""
    view, at = table_view(scene, size), (scene.board.width / 2, scene.board.depth + 1.0, 3.0)
    meanings = threat_legend(found, is_reversed)
    legend = [Label((0.0, *at[1:]), text, icon, colour, size=14) for colour, icon, text in meanings[::-1]]
    notes = [Label(at, sentence, size=14) for sentence in found.assumptions[::-1]]
    return replace(view, marks=(*view.marks, threat_colours(found), *notes, *legend), see_through=tall_areas(scene))
