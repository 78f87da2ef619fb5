"""Whom a named rule is asked about, and on which table."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

from ...scene import Model, Scene, Weapon
from ..sight.layout import Layout


class OnTable(Protocol):
    """A referee, a layout or a table in play."""

    @property
    def scene(self) -> Scene: ...

    @property
    def layout(self) -> Layout: ...


class Party(NamedTuple):
    """A model, with what it is doing and with which weapon."""

    model: Model
    when: Collection[str] = ()
    weapon: Weapon | None = None
