"""Rulings on sight: a `Layout` gives a `Sighting`, of which a game's `SightRules` make `Findings` for a `Ruling`."""

from .findings import Findings
from .layout import Blocking, Layout, ModelBatch
from .ruling import Reason, Ruling
from .sighting import AnySighting, PlaceSighting, Sighting, sighting_of
