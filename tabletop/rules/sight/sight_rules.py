"""What a game must supply for rulings, templates and surveys."""

from typing import Protocol

from ...scene.model import Model
from ..survey import Survey
from ..templates.template import Template
from ..wording import verdict_sentence
from .findings import Findings
from .layout import Layout, LineRules
from .ruling import Reason, Ruling
from .sighting import PlaceSighting, Sighting


class SightRules(LineRules, Protocol):
    """What a line of sight, once found, means for an attack. The lines themselves follow its `LineRules`."""

    templates: tuple[Template, ...]
    statuses: tuple[str, ...] = ("down",)  # those that a player can put on a model
    sight_section: str  # where the book defines line of sight

    def range_text(self, ruling: Ruling) -> str:
        """The range as this game's players would say it."""
        return f'{ruling.distance:.1f}"'

    def cover_text(self, ruling: Ruling) -> str:
        """What its players call the way that the target is protected."""
        return "In cover"

    def judge(self, sighting: Sighting) -> Findings: ...

    def judge_place(self, sighting: PlaceSighting) -> Findings:
        return Findings([Reason(verdict_sentence(sighting), self.sight_section)])

    def survey(self, layout: Layout, model: Model) -> Survey:
        """What a player wants to know on selecting the model."""
