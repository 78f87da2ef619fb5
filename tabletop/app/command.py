"""One thing that the player can ask for, by menu, button or key."""

from collections.abc import Callable
from dataclasses import dataclass

from .state import Desk
from .tools.tool import Tool


@dataclass(frozen=True)
class Command:
    title: str
    run: Callable[[Desk], object]
    keys: tuple[str, ...] = ()
    icon: str = ""
    tip: str = ""
    is_enabled: Callable[[Desk], bool] = lambda desk: True
    is_on: Callable[[Desk], bool] = lambda desk: False


def taking_up(kind: type[Tool], title: str, key: str, icon: str, tip: str) -> Command:
    return Command(
        title, lambda desk: desk.take_up(kind), (key,), icon, tip, is_on=lambda desk: type(desk.tool) is kind
    )


def toggling(option: str, title: str, keys: tuple[str, ...] = (), icon: str = "", tip: str = "") -> Command:
    def is_on(desk: Desk) -> bool:
        return getattr(desk.options, option)

    return Command(title, lambda desk: setattr(desk.options, option, not is_on(desk)), keys, icon, tip, is_on=is_on)


def on_selected(title: str, run: Callable[[Desk], object], *keys: str) -> Command:
    return Command(title, run, keys, is_enabled=has_selected)


def has_selected(desk: Desk) -> bool:
    return desk.selected is not None
