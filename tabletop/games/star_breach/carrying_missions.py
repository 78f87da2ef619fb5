"""The scenarios that are won by reaching something, and by carrying it away."""

import math
from collections import Counter
from collections.abc import Iterator

import shapely

from ...rules.profiles import longest_weapon
from ...rules.spots import resting_spots, size_of
from ...rules.turns import Offer, moves, scoring
from ...rules.turns.scoring_places import ScoringPlace
from ...rules.turns.triggers import roll, stat_now
from ...scene import Marker, Model
from ...scene.positions import standing_point
from ...scene.vocabulary import RESERVE
from . import dice
from .arrivals import own_edge
from .attacks import DOWN_BONUS
from .hatchery import can_strike
from .keywords import is_alpha
from .missions import Battle
from .orders import WITHDRAWN

CARRYING_THE_PILOT = "carrying-the-pilot"


class _Carrying(Battle):
    prize: str  # what its markers' ids start with

    def moved(self, id: str) -> None:
        for marker in self.touched(id, self.prize):
            self.table.change_marker(marker.id, carried_by=id)
            self.table.say(f"{id} picks up {marker.id}.")
        if held := [each for each in self.markers(self.prize) if each.carried_by == id]:
            self.carried(self.table[id], held)

    def carried(self, model: Model, held: list[Marker]) -> None:
        """After a move by a soldier that holds those."""

    def way_out(self, model: Model) -> shapely.Geometry:
        return own_edge(self.table, model.team)

    def is_home(self, model: Model) -> bool:
        return moves.touches_edge(model, self.way_out(model))

    def places(self, model: Model) -> list[ScoringPlace]:
        is_carrier = any(each.carried_by == model.id for each in self.markers(self.prize))
        return [ScoringPlace("the edge", self.way_out(model), 3, True)] if is_carrier else super().places(model)

    def held_by_team(self) -> Counter[str]:
        return Counter(self.table[each.carried_by].team for each in self.markers(self.prize) if each.carried_by)


class Rescue(_Carrying):
    prize = "pilot"
    rescued, captured, killed_in_action, first_turn_to_kill = 75, 60, 15, 4

    @property
    def rescuer(self) -> str:
        return self.table.game.teams[-1]

    def begin(self) -> None:
        """Has the pilot wander: towards the enemy on a 1, left, right, or on a 6 towards his friends."""
        table = self.table
        for pilot in self.markers(self.prize):
            face = table.die("the pilot's wandering", 6)
            edge = own_edge(table, self.rescuer).centroid
            ahead = math.atan2(pilot.at[1] - edge.y, pilot.at[0] - edge.x)
            quarters, inches = {1: (0, 3), 2: (1, 2), 3: (1, 2), 4: (-1, 2), 5: (-1, 2), 6: (2, 3)}[face]
            angle = ahead + quarters * math.pi / 2
            x, y = pilot.at[0] + inches * math.cos(angle), pilot.at[1] + inches * math.sin(angle)
            at = standing_point(table.scene.board, table.scene.terrain, pilot.as_model, (round(x, 6), round(y, 6)))
            table.change_marker(pilot.id, at=at)

    def carried(self, model: Model, held: list[Marker]) -> None:
        self.table.mark(model.id, CARRYING_THE_PILOT)
        if self.is_home(model):
            is_rescue = model.team == self.rescuer
            self.decide(
                model.team,
                self.rescued if is_rescue else self.captured,
                f"{'rescuing' if is_rescue else 'capturing'} the pilot",
            )

    def killed(self, id: str, by: str) -> None:
        self.table.unmark(id, CARRYING_THE_PILOT)

    def offers(self, model: Model) -> Iterator[Offer]:
        table = self.table
        may_kill = is_alpha(model) and model.team != self.rescuer and table.game.round >= self.first_turn_to_kill
        for pilot in self.markers(self.prize) if may_kill else ():
            if not pilot.carried_by and can_strike(table, model, pilot):
                is_near = table.are_within(model, pilot.as_model, 2 * stat_now(table, model.id, "move"))
                how = "assault" if is_near else "fire"
                yield Offer("kill-the-pilot", f"Kill the pilot ({how})", model.id, details={"how": how})

    def act(self, id: str, how: str) -> None:
        """Kills the pilot: surely by an assault, or by a shot that beats his dodge, which is only for being down."""
        table, (pilot, *_) = self.table, self.markers(self.prize)
        if how == "fire":
            gun = longest_weapon(table.scene, table[id])
            is_close = gun is not None and table.are_within(table[id], pilot.as_model, gun.figures["range"] / 2)
            attack = stat_now(table, id, "initiative") + is_close + roll(table, dice.two_dice("attack"), id, "acting")
            if attack <= DOWN_BONUS + table.roll(dice.two_dice("dodge")):
                table.say(f"{id} misses the pilot.")
                return
        table.remove_markers([pilot.id])
        scoring.award(table, table[id].team, self.killed_in_action, "killing the pilot")


class Intel(_Carrying):
    prize, centerpiece = "intel", "intel-1"
    enough, for_enough, for_a_piece, for_the_centerpiece = 3, 45, 10, 25
    _SECURED = "intel secured"

    def carried(self, model: Model, held: list[Marker]) -> None:
        table = self.table
        if self.is_home(model) and table.confirm(model.team, f"Does {model.id} leave the battle with the intel?", True):
            for piece in held:
                points = self.for_the_centerpiece if piece.id == self.centerpiece else self.for_a_piece
                scoring.award(table, model.team, points, f"carrying off {piece.id}")
            table.add_tally(model.team, self._SECURED, len(held))
            table.remove_markers(each.id for each in held)
            table.take_off(model.id, RESERVE)
            table.mark(model.id, WITHDRAWN)

    def standing(self) -> Counter[str]:
        held, table = self.held_by_team(), self.table
        enough = (team for team in table.game.teams if held[team] + table.tally(team, self._SECURED) >= self.enough)
        return Counter(dict.fromkeys(enough, self.for_enough))


class Beacon(_Carrying):
    prize = "beacon"
    retrieved, still_held = 50, 10

    def way_out(self, model: Model) -> shapely.Geometry:
        return self.table.scene.board.outline.exterior

    def carried(self, model: Model, held: list[Marker]) -> None:
        if self.is_home(model):
            self.table.remove_markers(each.id for each in held)
            self.decide(model.team, self.retrieved, "retrieving the beacon")

    def standing(self) -> Counter[str]:
        return Counter(dict.fromkeys(self.held_by_team(), self.still_held))


class Solstice(Battle):
    is_of_uncertain_length = True
    first_shard, later_shard = 30, 15
    _SHARDS = "shards secured"

    def moved(self, id: str) -> None:
        table, team = self.table, self.table[id].team
        for shard in self.touched(id, "sunstone"):
            is_first = not any(table.tally(each, self._SHARDS) for each in table.game.teams)
            table.remove_markers([shard.id])
            table.add_tally(team, self._SHARDS)
            scoring.award(table, team, self.first_shard if is_first else self.later_shard, "a shard of sunstone")
            for _ in range(table.die("new shards", 3)):
                # In place of a die dropped on the table, any spot where a shard can lie.
                spots = resting_spots(table.layout, size_of(shard.as_model), 1.0)
                table.add_marker(scoring.OBJECTIVE, spots[table.draw(range(len(spots)))], id="sunstone")
