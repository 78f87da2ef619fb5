"""What a game must supply for rulings, templates and surveys."""

from collections.abc import Iterable
from typing import Protocol

import numpy as np

from ...geometry import Flags, Ints
from ...geometry.spread import Spread
from ...scene import Model
from ..survey import Survey
from ..templates.template import Template
from ..wording import verdict_sentence
from .findings import Findings
from .layout import Layout, LineRules, ModelBatch
from .ruling import Reason, Ruling
from .sighting import AnySighting, PlaceSighting, Sighting
from .weapon_rules import WeaponRules

UNIQUE = -1


class SightRules(LineRules, Protocol):
    """What a line of sight, once found, means for an attack. The lines themselves follow its `LineRules`."""

    templates: tuple[Template, ...]  # its attacks on an area
    statuses: tuple[str, ...] = ("down",)  # those that a player can put on a model
    sight_section: str  # where the book defines line of sight
    weapons: WeaponRules = WeaponRules()

    def range_text(self, ruling: Ruling) -> str:
        """The ruling's range as this game's players would say it."""
        return f'{ruling.distance:.1f}"'

    def cover_text(self, ruling: Ruling) -> str:
        """What this game's players call the way that the target is protected."""
        return "In cover"

    def judge(self, sighting: Sighting) -> Findings:
        """What the sighting of a model means in this game: the reasons, any cover, and whether it may be attacked."""

    def cover(self, layout: Layout, viewers: ModelBatch, targets: ModelBatch, counted: Flags, spread: Spread) -> Ints:
        """For each pair, whether `judge` would find cover if the target is seen: OPEN, UNPROVED or COVERED.

        `counted` are the obstacles that stop sight. COVERED must hold wherever in its spread the viewer stands.
        """

    def circumstances(self, layout: Layout, viewers: ModelBatch, targets: ModelBatch) -> Ints:
        """A number for each pair that tells apart whatever else `judge` goes by, or UNIQUE if no other pair is alike.

        Sight, cover, heights, base contact, the terrain that each base touches and noted ranges are told apart already.
        """
        return np.zeros(len(viewers.models), np.int64)

    def judge_place(self, sighting: PlaceSighting) -> Findings:
        """What the sighting of a point or a cube means. By default, only whether it is seen."""
        return Findings([Reason(verdict_sentence(sighting), self.sight_section)])

    def bystanders(self, sighting: AnySighting, accuracy: float) -> Iterable[str]:
        """The ids of the things away from the line that could change the ruling, if `accuracy` inches out of place."""
        return ()

    def survey(self, layout: Layout, model: Model) -> Survey:
        """The regions to draw and the questions to answer when a player selects the model."""
