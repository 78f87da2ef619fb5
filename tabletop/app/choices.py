"""The lists of games and of usual models that forms offer."""

from ..rules.games import SCHEMAS
from ..scene.presets import MODEL_PRESETS

GAMES = {name: schema.title for name, schema in SCHEMAS.items()}
PRESETS = {"": "The game's usual model", **{name: preset.title for name, preset in MODEL_PRESETS.items()}}
