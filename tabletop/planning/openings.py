"""Three deployments, judged by their first turn: a cautious one, a balanced one and a bold one."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from ..games import referee_of
from ..progress import steps
from ..rules.setup.zones import with_zones_drawn
from ..rules.wording import listed
from ..scene import Model, Scene, SceneError
from ..scene.names import pick
from .deployment import Suggestion
from .deployment_spots import deployment_spots, free_spots, steady_spots
from .first_turn import FirstTurn, Forecast, Prospects

STYLES = CAUTIOUS, BALANCED, BOLD = "cautious", "balanced", "bold"
# The searches that are made, by how much a wound dealt is worth against one taken. Each style takes the best for it.
_WORTHS = 0.02, 0.3, 1.0, 3.0, 50.0
_ROUNDS, _STEP = 3, 1.0
# Small terms, in wounds, that choose among equals: an objective in reach, room against blasts, and risk to each model.
_OBJECTIVE, _ROOM, _SHARED_RISK = 0.03, 0.03, 0.02
_SPACING = 4.0
_ESTIMATE = "The wounds are estimates: those done after one move, and those taken before it."
_ALL_ONE = "Here one deployment is both the safest and the strongest, so the three are alike."

Rows = dict[str, int]  # for each model, the row of its spot


class Opening(NamedTuple):
    style: str
    suggestion: Suggestion
    first_turn: FirstTurn

    def to_dict(self) -> dict[str, Any]:
        return self.suggestion.to_dict() | {"style": self.style, "first_turn": self.first_turn._asdict()}


def openings(scene: Scene, team: str, enemies_deployed: bool = True) -> list[Opening]:
    """One deployment in each style. Models that are `locked` stay where they are."""
    team = pick(team, scene.teams, "team")
    force = sorted((each for each in scene.models if each.team == team), key=lambda it: (not it.locked, -it.base[0]))
    if not force or not scene.enemies_of(force[0]):
        raise SceneError(f"{scene.title}: a first turn needs models of {team}, and enemies to meet")
    drawn = with_zones_drawn(referee_of(scene))
    forecast, prospects = Forecast(drawn, force[0], enemies_deployed), {}
    for model in steps(force, "Weighing each place in the zone"):
        spots = (
            np.array([model.at]) if model.locked else steady_spots(drawn, model, deployment_spots(drawn, model, _STEP))
        )
        if not len(spots):
            raise SceneError(f"{scene.title}: there is no room for {model.id} in its zone")
        prospects[model.id] = forecast.prospects(model, spots)
    searches = (_searched(drawn, force, prospects, worth) for worth in _WORTHS)
    found = [(rows, FirstTurn.of([prospects[id].at(row) for id, row in rows.items()])) for rows in searches]
    best = {
        CAUTIOUS: min(found, key=lambda each: (round(each[1].taken, 6), -each[1].dealt)),
        BALANCED: max(found, key=lambda each: round(each[1].trade, 6)),
        BOLD: max(found, key=lambda each: (round(each[1].dealt, 6), -each[1].taken)),
    }
    where = "each make one move from where they are" if enemies_deployed else "be anywhere in their zones"
    are_alike = np.allclose(best[CAUTIOUS][1][:2], best[BOLD][1][:2])
    assumption = " ".join((f"The enemies may {where}.", _ESTIMATE, *[_ALL_ONE] * are_alike, *forecast.problems))

    def opening(style: str, rows: Rows, first_turn: FirstTurn) -> Opening:
        reasons = {it.id: _reason(it, prospects[it.id].at(rows[it.id]), forecast) for it in scene.models if it in force}
        placed = scene.with_models(*(_placed(each, prospects, rows) for each in force))
        return Opening(style, Suggestion(placed, team, reasons, assumption), first_turn)

    return [opening(style, *each) for style, each in best.items()]


def _placed(model: Model, prospects: Mapping[str, Prospects], rows: Rows) -> Model:
    return replace(model, at=tuple(prospects[model.id].spots[rows[model.id]].tolist()))


def _searched(scene: Scene, force: list[Model], prospects: Mapping[str, Prospects], worth: float) -> Rows:
    """Gives each model in turn its best free spot, given where the others are, and goes round again."""
    rows: Rows = {each.id: 0 for each in force if each.locked}
    others = [each for each in scene.models if each not in force]
    for model in [each for each in force if not each.locked] * _ROUNDS:
        own, friends = prospects[model.id], [it for it in force if it.id in rows and it is not model]
        placed, theirs = (
            [_placed(it, prospects, rows) for it in friends],
            [prospects[it.id].at(rows[it.id]) for it in friends],
        )
        is_free = free_spots(scene, model, own.spots, [*others, *placed])
        if not is_free.any():
            if model.id not in rows:
                raise SceneError(
                    f"{scene.title}: {model.team}'s force does not fit its zone, with no room for {model.id}"
                )
            continue
        worst, reached, room = (
            np.zeros(own.taken.shape[1]),
            np.zeros(own.reaches.shape[1], bool),
            np.full(len(own.spots), _SPACING),
        )
        for each in theirs:
            worst, reached = np.maximum(worst, each.taken[0]), reached | each.reaches[0]
            room = np.minimum(room, np.linalg.norm(own.spots - each.spots, axis=1))
        taken = np.maximum(own.taken, worst).sum(axis=1) + _SHARED_RISK * own.taken.sum(axis=1)
        extras = _OBJECTIVE * (own.reaches & ~reached).sum(axis=1) + _ROOM * room / _SPACING
        rows[model.id] = int(np.where(is_free, worth * own.dealt - taken + extras, -np.inf).argmax())
    return rows


def _reason(model: Model, own: Prospects, forecast: Forecast) -> str:
    threats = [each.label for each in compress(forecast.enemies, own.taken[0])]
    by = listed(threats) if len(threats) < 3 else f"{len(threats)} enemies"
    clauses = [
        f"Can do about {own.dealt[0]:.1f} wounds" if own.dealt[0] else "Has no shot this turn",
        f"can be hit by {by}, for up to {own.taken.max():.1f} from one" if threats else "no enemy can wound it",
        *[f"it can reach {listed([*compress(forecast.objectives, own.reaches[0])])}"] * bool(own.reaches.any()),
    ]
    return "Pinned in place. " * model.locked + "; ".join(clauses) + "."
