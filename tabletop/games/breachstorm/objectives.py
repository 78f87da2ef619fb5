"""Objective cards. The book prints one, Retrieve Intelligence."""

import shapely

from ...geometry import AT_LIMIT
from ...rules.setup.zones import deployment_area, nearest_edge
from ...rules.turns import Choice, Question, Table, scoring, triggers
from ...rules.turns.objectives import bring_to_the_side_of, objectives_named, touched_by
from ...rules.turns.scoring_places import shape_of
from ...scene import reading
from ...scene.keywords import keywords_of
from ...scene.positions import position
from . import constants
from .keywords import ASSETS, CARRIER, USED
from .named_rules import NEAR, is_near_a_carrier, is_within

_ZONE, _MARKER, _DELIVERED = "retrieval-zone", "intelligence", "intelligence delivered"
CARRIERS, FROM_OWN_EDGE, FROM_EDGES, FROM_TERRAIN = 2, 18.0, 6.0, 2.0


class Objective:
    """What a card adds to the game. Each method is called at the moment that it names."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def set_up(self) -> None:
        """Before the terrain is placed."""

    def before_deploying(self) -> None:
        """After the terrain is placed."""

    def interact(self, id: str) -> bool:
        """Returns whether the card has given the action an effect."""
        return False

    def destroyed(self, id: str, is_by_enemy: bool) -> None:
        """After the unit has left the table."""

    def score(self) -> None:
        """As the victory phase begins."""


def objective(table: Table) -> Objective:
    return scoring.mission_of(table, Objective)


class RetrieveIntelligence(Objective):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.attacker, self.defender = table.game.teams[0], table.game.teams[-1]

    def set_up(self) -> None:
        if zones := objectives_named(self.table, _ZONE):
            bring_to_the_side_of(self.table, self.defender, zones, self.attacker)

    def before_deploying(self) -> None:
        table = self.table
        for _ in range(CARRIERS):
            units = (each for each in table.scene.everyone if each.team == self.attacker and scoring.is_alive(each))
            regulars = [it for it in units if "contractor" not in keywords_of(it) and CARRIER not in it.status]
            choices = [*(Choice(each.id, each.label) for each in regulars), Choice("nobody")]
            if (id := table.pick(self.attacker, "Which regular is an intelligence carrier?", choices)) == "nobody":
                return
            table.mark(id, CARRIER)
            table.say(f"{id} carries intelligence.")

    def interact(self, id: str) -> bool:
        table, is_carrier = self.table, CARRIER in self.table[id].status
        touched = touched_by(table, id, _ZONE if is_carrier else _MARKER) if table[id].team == self.attacker else []
        if touched and is_carrier:
            if _DELIVERED not in table.recall(USED):
                table.append(USED, _DELIVERED)
                scoring.award(table, self.attacker, 3, "the round's first delivery")
            self._lose_intelligence(id)
        elif touched:
            table.remove_markers([touched[0].id])
            table.mark(id, CARRIER)
            table.say(f"{id} picks up {touched[0].id}.")
        return bool(touched)

    def destroyed(self, id: str, is_by_enemy: bool) -> None:
        table, unit = self.table, self.table[id]
        is_by_zone = any(is_within(unit, shape_of(zone), NEAR) for zone in objectives_named(table, _ZONE))
        if (
            is_by_enemy
            and unit.team == self.attacker
            and (is_by_zone or is_near_a_carrier(triggers.rules_on(table, id)))
        ):
            table.add_tally(self.attacker, ASSETS)
            table.say(f"{self.attacker} gains an asset point.")
        if CARRIER in unit.status:
            self._lose_intelligence(id)

    def _lose_intelligence(self, id: str) -> None:
        table, board = self.table, self.table.scene.board
        table.unmark(id, CARRIER)
        radius = constants.MARKER_RADIUS - AT_LIMIT
        _, own_edge = nearest_edge(board, deployment_area(table.referee, self.defender).centroid)
        far = board.outline.buffer(-FROM_EDGES - radius) - own_edge.buffer(FROM_OWN_EDGE + constants.MARKER_RADIUS)
        clear = far - shapely.union_all([it.footprint.buffer(FROM_TERRAIN + radius) for it in table.scene.terrain])
        room = (clear or far or board.outline).representative_point()
        asked = Question("place", self.defender, "Where is the new intelligence marker?", near=(room.x, room.y, 0.0))
        with reading("the intelligence marker"):
            x, y, _ = position(table.ask(asked))
        edges = f'It must be over {FROM_OWN_EDGE:g}" from your edge, and {FROM_EDGES:g}" from the others.'
        table.require(not far or far.covers(shapely.Point(x, y)), edges)
        table.require(not clear or clear.covers(shapely.Point(x, y)), f'It must be {FROM_TERRAIN:g}" from any terrain.')
        if not clear:
            table.say("The table has no place for the marker that keeps every distance.")
        table.add_marker(scoring.OBJECTIVE, (x, y, 0.0), _MARKER)

    def score(self) -> None:
        if carriers := sum(CARRIER in each.status for each in self.table.models_of(self.attacker)):
            scoring.award(self.table, self.attacker, carriers, "its intelligence carriers")
