"""The way in to a quick dispute."""

from imgui_bundle import icons_fontawesome_6 as icons

from ..command import Command
from .dialog import QuickDispute

QUICK_DISPUTE = Command(
    "Quick dispute…",
    lambda app: QuickDispute(app).open(app),
    ("Q",),
    icons.ICON_FA_SCALE_BALANCED,
    "About six readings of a tape give a ruling both ways.",
)
