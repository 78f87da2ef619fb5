"""Usual sizes of miniatures, so that nobody has to measure one."""

from typing import Any, NamedTuple

from .names import pick


class Preset(NamedTuple):
    title: str
    base: str | tuple[str, str]
    height: float  # table to top of head
    look: str = "trooper"


MODEL_PRESETS = {
    "small": Preset("Small, 25mm base", "25mm", 1.0),
    "light": Preset("Light trooper, 25mm base", "25mm", 1.3),
    "infantry": Preset("Infantry, 30mm base", "30mm", 1.4),
    "trooper": Preset("Trooper, 32mm base", "32mm", 1.4),
    "kneeling": Preset("Kneeling trooper, 32mm base", "32mm", 1.0),
    "heavy": Preset("Heavy trooper, 40mm base", "40mm", 1.8),
    "beast": Preset("Beast, 40mm base", "40mm", 1.2, "creature"),
    "monster": Preset("Monster, 50mm base", "50mm", 2.4, "creature"),
    "mech": Preset("Mech, 50mm base", "50mm", 2.6, "mech"),
    "large-mech": Preset("Large mech, 60mm base", "60mm", 3.4, "mech"),
    "bike": Preset("Bike or rider, 75 x 42mm oval", ("75mm", "42mm"), 1.7),
}


def preset_keys(name: str | None) -> dict[str, Any]:
    """The [[model]] keys of that preset. There are none for None, which is the game's usual model."""
    if not name:
        return {}
    preset = MODEL_PRESETS[pick(name, MODEL_PRESETS, "preset")]
    base = {"base": preset.base} if isinstance(preset.base, str) else {"base": list(preset.base), "base_shape": "oval"}
    return {**base, "height": preset.height, "look": preset.look}
