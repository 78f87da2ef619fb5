"""Shares out among friends the places where points are won."""

import shapely

from ..games import ruleset_of
from ..rules.turns import Table
from ..rules.turns.scoring_places import ScoringPlace
from ..scene import Model

# A place that a friend will get to first counts for this share.
_TAKEN = 0.15
# A model goes this many inches further for a place that is worth one model more.
_FURTHER = 12.0


def places_for(table: Table, model: Model) -> list[ScoringPlace]:
    """The places that score, each at its worth to this model, the best first. The best placed friends choose first."""
    places = [each for each in ruleset_of(table.scene).turns.scoring_places(table, model) if not each.shape.is_empty]
    claims = sorted(
        (place.shape.distance(shapely.Point(each.at[:2])) - _FURTHER * place.worth, each.id, number)
        for each in (model, *table.scene.friends_of(model))
        for number, place in enumerate(places)
    )
    owners: dict[int, str] = {}
    for _, id, number in claims:
        if number not in owners and id not in owners.values():
            owners[number] = id
    shared = (
        place if place.is_own or owners.get(number) == model.id else place._replace(worth=_TAKEN * place.worth)
        for number, place in enumerate(places)
    )
    return sorted(shared, key=lambda each: -each.worth)
