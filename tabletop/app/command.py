"""One thing that the player can ask for, by menu, button or key."""

from collections.abc import Callable
from dataclasses import dataclass

from .state import AppState
from .tools.tool import Tool


@dataclass(frozen=True)
class Command:
    title: str
    run: Callable[[AppState], object]
    keys: tuple[str, ...] = ()
    icon: str = ""
    tip: str = ""
    is_enabled: Callable[[AppState], bool] = lambda app: True
    is_on: Callable[[AppState], bool] = lambda app: False


def tool_command(kind: type[Tool], title: str, key: str, icon: str, tip: str) -> Command:
    """The command that switches to a tool, lit while that tool is in use."""
    return Command(title, lambda app: app.use_tool(kind), (key,), icon, tip, is_on=lambda app: type(app.tool) is kind)


def setting_command(setting: str, title: str, keys: tuple[str, ...] = (), icon: str = "", tip: str = "") -> Command:
    """The command that turns one of the `Settings` on and off, by its name."""

    def is_on(app: AppState) -> bool:
        return getattr(app.settings, setting)

    return Command(title, lambda app: setattr(app.settings, setting, not is_on(app)), keys, icon, tip, is_on=is_on)


def on_selected(title: str, run: Callable[[AppState], object], *keys: str) -> Command:
    return Command(title, run, keys, is_enabled=has_selected)


def has_selected(app: AppState) -> bool:
    return app.selected is not None
