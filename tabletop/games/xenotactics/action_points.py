"""How many action points a model starts its activation with."""

from ...rules.turns.activations import ACTIVATED
from ...rules.turns.table import Table
from ...scene.model import Model
from .attacks import abilities_of
from .constants import is_first

FEWER, USUAL, MORE = 2, 3, 4
TELEPATHS_NEEDED = 2


def action_points(table: Table, model: Model) -> int:
    """For a model that is about to activate. Of the first edition's abilities, none is counted here."""
    abilities, friends = abilities_of(model), table.scene.friends_of(model)
    if is_first(table.scene) or model.off_table:
        return USUAL
    sees = table.layout.sees
    if "ai" in abilities:
        has_more = not any(ACTIVATED in each.status for each in table.scene.everyone if each.team == model.team)
    elif "rush" in abilities:
        has_more = not sees([model], table.scene.enemies_of(model)).any()
    elif "telepathic" in abilities:
        has_more = (
            sees([model], [each for each in friends if "telepathic" in abilities_of(each)]).sum() >= TELEPATHS_NEEDED
        )
    else:
        return USUAL
    return MORE if has_more else FEWER
