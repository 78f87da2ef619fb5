"""What a game must supply for its models to move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
import shapely

from ...geometry import AT_LIMIT, Flags, Floats, Vec, Volume
from ...geometry.bases import HALF_DEPTH, HALF_WIDTH
from ...scene import Model
from ..named import OnTable
from ..sight import Layout, Reason
from .route import Reach, Remark, Route, length_text

# Inches between the spots of a reach.
STEP = 0.5


class Mover(Protocol):
    """Finds one model's routes on one table in one mode. It keeps its searches, so only the first is slow."""

    def route(self, to: Vec, via: Sequence[Vec] = ()) -> Route:
        """The cheapest legal move to `to` that passes the waypoints in order, however long; or else a refusal."""

    def route_to_enemy(self, enemy: Model, furthest: float = np.inf) -> Route:
        """The cheapest move that ends in close combat with it. One that costs over `furthest` may be given up."""

    def reach(self, limit: float) -> Reach:
        """Where a move that costs at most `limit`, in the mode's unit, may end."""

    def within(self, limit: float) -> shapely.Geometry:
        """An area that holds the centre of the base after any move that costs at most `limit`."""

    def costs_to(self, spots: Floats, enough: float, limit: float) -> Floats:
        """For each spot where the base can rest, the cost of a legal move that ends there, as `route` would allow it.

        A cost of `enough` or less may not be the least, and one over `limit` may be given as infinity.
        """


@dataclass(frozen=True, kw_only=True)
class Mode:
    """One way of moving, such as a walk or a push. A game that measures with a tape uses `TapeMode`."""

    name: str
    section: str  # of the printed book
    allowance: float | None = None  # how far one move goes, in `unit`; None if the stats do not say
    unit: str = "inches"  # or "cubes"
    needs: tuple[str, ...] = ()  # keywords that allow it, if the model has none of them
    may_then_shoot: bool = False  # in the same activation
    allowance_into_contact: float | None = None  # if a move that ends against an enemy may go further

    def mover(self, layout: Layout, model: Model, careful: bool) -> Mover:
        """The route finder for the model in this mode. A `careful` one takes no fall that could hurt it."""
        raise NotImplementedError

    def refusal(self, model: Model, to: Vec, why: str) -> Route:
        return Route(model.id, to, self.name, self.unit, self.allowance, cited=(Reason(why, self.section),))

    def success(
        self,
        model: Model,
        cost: float,
        path: Sequence[Vec],
        steps: Sequence[str],
        remarks: Sequence[Remark],
        falls: Sequence[float],
    ) -> Route:
        if self.needs:
            sentence = f"To {self.name} takes the keyword {' or '.join(self.needs)}, which {model.id} lacks."
            remarks = [*remarks, Remark("lacks-keyword", Reason(sentence, self.section))]
        is_contact = any(each.effect == "contact" for each in remarks)
        allowance = (is_contact and self.allowance_into_contact) or self.allowance
        return Route(
            model.id,
            path[-1],
            self.name,
            self.unit,
            allowance,
            cost=cost,
            path=tuple(path),
            steps=tuple(steps),
            effects=tuple(dict.fromkeys(each.effect for each in remarks)),
            damage=sum(each.damage for each in remarks),
            cited=(Reason(self._summary(model, cost, allowance), self.section), *(each.reason for each in remarks)),
            falls=tuple(falls),
        )

    def _summary(self, model: Model, cost: float, allowance: float | None) -> str:
        spent = f"It costs {model.id} {length_text(cost, self.unit)} to {self.name} there"
        if allowance is None:
            return f"{spent}."
        verdict = "within" if cost <= allowance + AT_LIMIT else "more than"
        return f"{spent}: {verdict} its {length_text(allowance, self.unit)}."


class Charge(NamedTuple):
    """How a model gets into close combat in one activation."""

    mode: str
    moves: float = 1.0  # how many allowances of that mode
    extra: float = 0.0  # inches beyond them, such as the reach of its arms
    needs_sight: bool = False  # from the model or a friend, before it moves
    highest: float = np.inf  # a target this far above it is safe


class MovementRules(Protocol):
    """Says how a game's models move and charge. A game gives `charge`, `usual_stats` and `modes`."""

    charge: Charge  # for working out threat ranges
    usual_stats: Mapping[str, Any]  # ours, for planning against a model whose own are not given

    def modes(self, where: OnTable, model: Model) -> tuple[Mode, ...]:
        """Every way in which the model might move, the game's ordinary move first."""

    def are_in_range(self, layout: Layout, shooters: Floats, targets: Floats, limit: float) -> Flags:
        """For each pair of volumes, whether a weapon of range `limit` reaches. By default it is in inches."""
        apart = np.linalg.norm(shooters[:, :3] - targets[:, :3], axis=1)
        rims = sum(np.hypot(each[:, HALF_WIDTH], each[:, HALF_DEPTH]) for each in (shooters, targets))
        found = apart <= limit
        for row in np.flatnonzero(~found & (np.hypot(*(shooters - targets)[:, :2].T) - rims <= limit)):
            gap = layout.sight.gap(Volume(*shooters[row].tolist()), Volume(*targets[row].tolist()))
            found[row] = gap <= limit + AT_LIMIT
        return found
