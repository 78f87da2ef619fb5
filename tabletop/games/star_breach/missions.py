"""A typical battle, which every scenario builds on: how long it lasts, and who wins."""

from collections import Counter
from collections.abc import Iterable

from ...geometry import Vec
from ...rules.turns import Offer, Table, scoring
from ...rules.turns.scoring_places import ScoringPlace, objectives_as_places
from ...scene import Marker, Model

# The game's list that says why the battle has ended early.
_DECIDED = "the battle is decided"
GRADES = {120: "a crushing victory", 90: "a decisive blow", 60: "a tactical success", 30: "a narrow advantage"}
NARROWEST_WIN = min(GRADES)
# After these turns, a battle of uncertain length goes on only with this roll or more.
_TO_GO_ON = {4: 3, 5: 5}


class Battle:
    """What a scenario adds to the game. Each method is called at the moment that it names."""

    is_of_uncertain_length = False

    def __init__(self, table: Table) -> None:
        self.table = table

    def set_up(self) -> None:
        """Before deployment."""

    def begin(self) -> None:
        """After deployment."""

    def require_allowed(self, id: str, spot: Vec) -> None:
        """Objects to a move that would end there, if the scenario does."""

    def moved(self, id: str) -> None:
        """After a Run or an Advance."""

    def went_down(self, id: str) -> None:
        """After a Down order of its own choosing."""

    def mends(self, id: str) -> bool:
        """Whether the soldier's mend is spent on something of the scenario's."""
        return False

    def wounded(self, id: str, wounds: int, by: str | None) -> None:
        """Before the wounds are dealt. `by` is a team."""

    def killed(self, id: str, by: str) -> None:
        """After the casualty is scored."""

    def offers(self, model: Model) -> Iterable[Offer]:
        """The scenario's own orders for the soldier, which `act` carries out."""
        return ()

    def act(self, id: str, how: str) -> None:
        """Carries out one of `offers`."""

    def secret_of(self, team: str) -> str:
        """What only that team may know."""
        return ""

    def end(self) -> None:
        """Before the last count."""

    def standing(self) -> Counter[str]:
        """The points that each team would add to its score, if the battle ended now."""
        return Counter()

    def places(self, model: Model) -> list[ScoringPlace]:
        """Where the scenario would reward the soldier for going."""
        return objectives_as_places(self.table)

    @property
    def is_decided(self) -> bool:
        return bool(self.table.recall(_DECIDED))

    def decide(self, team: str, points: int, deed: str) -> None:
        """Scores a deed that ends the battle at once."""
        scoring.award(self.table, team, points, deed)
        self.table.remember(_DECIDED, [team])

    def markers(self, name: str) -> list[Marker]:
        """The objective markers whose ids start with that name."""
        return [
            each for each in self.table.scene.markers if each.kind == scoring.OBJECTIVE and each.id.startswith(name)
        ]

    def touched(self, id: str, name: str) -> list[Marker]:
        """Those of `markers` that lie on the table against the soldier's base."""
        loose = (each for each in self.markers(name) if not each.carried_by)
        return [each for each in loose if scoring.is_on(self.table.referee, self.table[id], each)]


def mission(table: Table) -> Battle:
    return scoring.mission_of(table, Battle)


def is_cut_short(table: Table) -> bool:
    """Whether a die ends the battle with this turn."""
    needed = _TO_GO_ON.get(table.game.round) if mission(table).is_of_uncertain_length else None
    return needed is not None and table.die("to fight on", 6) < needed


def grade_of(lead: int) -> str:
    return next((grade for least, grade in GRADES.items() if lead >= least), "an entrenched stalemate")
