"""Shares out among friends the places where points are won."""

import numpy as np
import scipy
import shapely

from ..games import ruleset_of
from ..rules.turns import Table
from ..rules.turns.scoring_places import ScoringPlace
from ..scene import Model

# A place that is left to a friend counts for this share.
_TAKEN = 0.15
# A place is worth this share for each inch that is still to go.
_AN_INCH_AWAY = 0.94


def places_for(table: Table, model: Model) -> list[ScoringPlace]:
    """The places that score, each at its worth to this model, the best first. Each is left to one of the team."""
    turns = ruleset_of(table.scene).turns
    if not (places := [each for each in turns.scoring_places(table, model) if not each.shape.is_empty]):
        return []
    team = sorted((model, *table.scene.friends_of(model)), key=lambda each: each.id)
    inches = shapely.distance(shapely.points([each.at[:2] for each in team])[:, None], [it.shape for it in places])
    fitness = [1 - turns.tactics.setback_of(each.status) for each in team]
    claims = np.outer(fitness, [each.worth for each in places]) * _AN_INCH_AWAY**inches
    owners = {place: team[row] for row, place in zip(*scipy.optimize.linear_sum_assignment(claims, True), strict=True)}
    shared = (
        place if place.is_own or owners.get(number) is model else place._replace(worth=_TAKEN * place.worth)
        for number, place in enumerate(places)
    )
    return sorted(shared, key=lambda each: -each.worth)
