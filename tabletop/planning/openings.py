"""Three deployments, judged by their first turn: a cautious one, a balanced one and a bold one."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, compress, product
from typing import Any, NamedTuple

import numpy as np

from ..games import referee_of, ruleset_of
from ..geometry import Floats
from ..progress import steps, stop_if_asked
from ..rules.setup.zones import with_zones_drawn
from ..rules.wording import listed
from ..scene import Model, Scene, SceneError
from ..scene.names import pick
from .deployment import Suggestion
from .deployment_spots import deployment_spots, free_spots, steady_spots
from .first_turn import STEP, FirstTurn, Forecast, Outlook, Prospects
from .spot_ratings import distances_to

STYLES = CAUTIOUS, BALANCED, BOLD = "cautious", "balanced", "bold"
_ROUNDS = 2
# So many spots are worked out for one choice, before it settles for the best of those.
_MOST_REFINED = 8
# Small terms, in wounds: an objective in reach, a friend's aura, a friend under the same blast, and elbow room.
_OBJECTIVE, _AURA, _BLAST, _ROOM, _ELBOW_ROOM = 0.05, 0.05, 0.1, 0.01, 3.0
# Two deployments really differ if their models stand this many inches from each other's places, in all.
_DIFFERENT = 6.0
_ORDER = {
    True: "You shoot first, at them where they stand.",
    False: "They go first, so you shoot at them once they have advanced.",
    None: "Either side may go first, so they may have advanced when you shoot.",
}
_ALL_ONE = "Here the first turn is much the same in all three, since one place is both safe and strong."


class _Taste(NamedTuple):
    """What a search counts, against a wound that the force takes."""

    dealt: float
    risk: float  # each model's own wounds, though an enemy can shoot only one
    forward: float  # being near an objective


_TASTES = (
    _Taste(0.0, 0.3, -0.3),
    _Taste(0.01, 0.3, -0.02),
    _Taste(1.0, 0.02, 0.005),
    _Taste(1.0, 0.2, 0.0),
    _Taste(100.0, 0.0, 0.2),
    _Taste(100.0, 0.0, 20.0),
)


class Opening(NamedTuple):
    style: str
    suggestion: Suggestion
    first_turn: FirstTurn

    def to_dict(self) -> dict[str, Any]:
        return self.suggestion.to_dict() | {"style": self.style, "first_turn": self.first_turn._asdict()}


def openings(scene: Scene, team: str, enemies_deployed: bool = True, goes_first: bool | None = None) -> list[Opening]:
    """One deployment in each style. Models that are `locked` stay where they are."""
    team = pick(team, scene.teams, "team")
    force = sorted((each for each in scene.models if each.team == team), key=lambda it: (not it.locked, -it.base[0]))
    if not force or not scene.enemies_of(force[0]):
        raise SceneError(f"{scene.title}: a first turn needs models of {team}, and enemies to meet")
    drawn = with_zones_drawn(referee_of(scene))
    search = _Search(drawn, force, forecast := Forecast(drawn, team, enemies_deployed, goes_first))
    placed = [search.best_for(taste) for taste in steps(_TASTES, "Trying out deployments")]
    outlooks = [forecast.judge(each) for each in steps(placed, "Playing out the first turn")]
    hardest = max(range(len(placed)), key=lambda each: FirstTurn.of(outlooks[each]).dealt)
    placed.append(search.pushed_forward(placed[hardest], placed[-1]))
    outlooks.append(forecast.judge(placed[-1]))
    turns = [*map(FirstTurn.of, outlooks)]
    chosen = _three_of(placed, turns)
    are_alike = np.allclose(turns[chosen[0]][:2], turns[chosen[2]][:2], atol=0.05)
    assumption = " ".join(
        (*_assumed(enemies_deployed, goes_first), *[_ALL_ONE] * are_alike, *forecast.marksman.problems)
    )

    def opening(style: str, number: int) -> Opening:
        why = {
            it.id: search.reason(it, own, placed[number])
            for it, own in zip(placed[number], outlooks[number], strict=True)
        }
        reasons = {each.id: why[each.id] for each in scene.models if each.id in why}
        return Opening(style, Suggestion(scene.with_models(*placed[number]), team, reasons, assumption), turns[number])

    return [*map(opening, STYLES, chosen)]


def _three_of(placed: list[list[Model]], turns: list[FirstTurn]) -> tuple[int, ...]:
    """The safest, the best trade and the hardest hitting. Of equals, those that stand furthest from each other."""
    merits = np.round([(-each.taken, each.trade, each.dealt) for each in turns], 6)
    places = np.array([[model.at for model in force] for force in placed])
    apart = np.linalg.norm(places[:, None] - places, axis=3).sum(axis=2)

    def worth(three: tuple[int, ...]) -> tuple[float, ...]:
        gaps = [apart[pair] for pair in combinations(three, 2)]
        # The cautious one should still shoot if it can, and the bold one should be the one that goes forward.
        return sum(gap >= _DIFFERENT for gap in gaps), merits[three[0], 2], three[2], sum(gaps)

    return max(product(*(np.flatnonzero(each == each.max()).tolist() for each in merits.T)), key=worth)


def _assumed(enemies_deployed: bool, goes_first: bool | None) -> tuple[str, ...]:
    grid = f'Shots are tried from spots {STEP:g}" apart.'
    if enemies_deployed:
        return "Each enemy may move once, and shoots at whoever it hurts most.", _ORDER[goes_first], grid
    return "Each enemy shoots from the worst place in its zone, and is shot at near the front of it.", grid


class _Search:
    """Gives each model in turn its best free spot, given where the others are, and goes round again."""

    def __init__(self, scene: Scene, force: list[Model], forecast: Forecast) -> None:
        self._scene, self._force, self._forecast = scene, force, forecast
        self._prospects: dict[str, Prospects] = {}
        alike: dict[Model, Prospects] = {}
        for model in steps(force, "Weighing each place in the zone"):
            build = model if model.locked else replace(model, id="", name="", at=(0.0, 0.0, 0.0))
            if build not in alike:
                alike[build] = Prospects(forecast, model, self._spots_for(model))
            self._prospects[model.id] = alike[build]
        attacks, referee = ruleset_of(scene).attacks, referee_of(forecast.table)
        guns = ((enemy, gun) for enemy in forecast.enemies for gun in attacks.guns(referee, enemy))
        self._blast = max((attacks.blast_width(referee, *each) for each in guns), default=0.0)

    def _spots_for(self, model: Model) -> Floats:
        if model.locked:
            return np.array([model.at])
        if not len(spots := steady_spots(self._scene, model, deployment_spots(self._scene, model, STEP))):
            raise SceneError(f"{self._scene.title}: there is no room for {model.id} in its zone")
        return spots

    def best_for(self, taste: _Taste) -> list[Model]:
        rows: dict[str, int] = {}
        for model in self._force * _ROUNDS:
            rows[model.id] = self._best_row(model, {id: row for id, row in rows.items() if id != model.id}, taste)
        return self._placed(rows)

    def pushed_forward(self, force: list[Model], forward: list[Model]) -> list[Model]:
        """The force with each model at its forward spot instead, if the force then does no less harm."""
        dealt = self._forecast.harm_done(force)
        for number, model in enumerate(forward):
            others, trial = [*force[:number], *force[number + 1 :]], [*force[:number], model, *force[number + 1 :]]
            is_free = model not in force and free_spots(self._scene, model, np.array([model.at]), others)[0]
            if is_free and (more := self._forecast.harm_done(trial)) >= dealt - 1e-9:
                force, dealt = trial, more
        return force

    def _placed(self, rows: dict[str, int]) -> list[Model]:
        placed = (each for each in self._force if each.id in rows)
        return [replace(it, at=tuple(self._prospects[it.id].spots[rows[it.id]].tolist())) for it in placed]

    def _best_row(self, model: Model, rows: dict[str, int], taste: _Taste) -> int:
        own, friends, scene = self._prospects[model.id], self._placed(rows), self._scene
        is_free = free_spots(scene, model, own.spots, [*self._forecast.table.models, *friends]) | model.locked
        if not is_free.any():
            raise SceneError(f"{scene.title}: {model.team}'s force does not fit its zone, with no room for {model.id}")
        worst, reached = np.zeros(own.taken.shape[1]), np.zeros(own.reaches.shape[1], bool)
        for theirs, row in ((self._prospects[id], row) for id, row in rows.items()):
            worst, reached = np.maximum(worst, theirs.taken[row]), reached | theirs.reaches[row]
        to_go = distances_to(self._forecast.objectives, own.spots).min(axis=1) / scene.board.depth
        fixed = np.where(is_free, self._spacing(model, own.spots, friends) - taste.forward * to_go, -np.inf)

        def scores() -> Floats:
            taken = np.maximum(own.taken, worst).sum(axis=1) + taste.risk * own.taken.sum(axis=1)
            return fixed + taste.dealt * own.dealt - taken + _OBJECTIVE * (own.reaches & ~reached).sum(axis=1)

        for _ in range(_MOST_REFINED):
            stop_if_asked()
            if own.is_final[row := int(scores().argmax())]:
                break
            own.refine(row)
        return int(np.where(own.is_final, scores(), -np.inf).argmax())

    def _spacing(self, model: Model, spots: Floats, friends: list[Model]) -> Floats:
        """What each spot is worth for keeping out of one blast with these friends, and within their auras."""
        worth = np.zeros(len(spots))
        for friend in friends:
            gaps = np.linalg.norm(spots - friend.at, axis=1) - (model.base[0] + friend.base[0]) / 2
            worth += _ROOM * np.minimum(gaps / _ELBOW_ROOM, 1) - _BLAST * (gaps < self._blast)
            for _, reach in (*self._auras(friend, model), *self._auras(model, friend)):
                worth += _AURA * (gaps <= reach * (self._scene.board.cube or 1) - 0.1)
        return worth

    def _auras(self, bearer: Model, friend: Model) -> Iterator[tuple[str, float]]:
        """The name and range of each aura of the bearer's that is meant for that friend."""
        referee = referee_of(self._scene)
        named = referee.ruleset.named
        on, them = (named.on(referee, self._scene.model(each.id)) for each in (bearer, friend))
        for held in named.auras_of(referee, bearer):
            if held.effect.on == "friends" and (reach := on.reach_of(held)) and on.is_meant_for(held, them):
                yield held.rule.name, reach

    def reason(self, model: Model, outlook: Outlook, force: list[Model]) -> str:
        threats = [each.label for each in compress(self._forecast.enemies, outlook.taken)]
        by, referee = listed(threats) if len(threats) < 3 else f"{len(threats)} enemies", referee_of(self._scene)
        auras = {
            f"{friend.label}'s {name}": None
            for friend in force
            for name, reach in self._auras(friend, model)
            if friend is not model and referee.ruleset.named.is_within(referee, friend, model, reach)
        }
        reached = [*compress(self._forecast.objectives, outlook.reaches)]
        clauses = [
            f"Can do {outlook.dealt:.2f} wounds" if outlook.dealt else "Has no shot this turn",
            f"can be hit by {by}, for up to {outlook.taken.max():.2f} from one"
            if threats
            else "no shot at it was found",
            *[f"it can reach {listed(reached)}"] * bool(reached),
            *[f"it is within {listed([*auras])}"] * bool(auras),
        ]
        return "Pinned in place. " * model.locked + "; ".join(clauses) + "."
