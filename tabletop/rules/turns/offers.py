"""The actions that a game offers, as data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...scene import Option
from ...scene.parsers import given
from .questions import Kind

# What carries out each action, by its name. It is given the `Table`, the model as `id`, and the offer's details.
Actions = Mapping[str, Callable[..., object]]


@dataclass(frozen=True)
class Offer:
    """An action that can be started now, if only by force."""

    action: str  # its name among the game's `Actions`
    text: str
    model: str | None = None
    # What it is mainly about. A drag stands for the one that needs a "path", and a click on an enemy for a "model".
    needs: Kind | None = None
    why_not: str = ""
    details: Mapping[str, Any] = field(default_factory=dict, hash=False)  # such as the item that it uses
    kind: str = "action"  # or "override", for what the players do outside the rules
    about: str = ""  # what it does and spends, if the game's `descriptions` cannot say
    is_scarce: bool = False  # it spends something that the next activation will not give back

    @property
    def title(self) -> str:
        """What the log calls it."""
        return f"{self.model}: {self.text}" if self.model else self.text

    @property
    def option(self) -> Option:
        """The option that starts it."""
        return given({"kind": self.kind, "action": self.action, "model": self.model}) | dict(self.details)
