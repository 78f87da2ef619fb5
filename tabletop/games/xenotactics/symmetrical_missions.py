"""The first edition's missions in which both players have the same goal, and the table that picks a mission."""

import shapely

from ...rules.turns import Table, scoring
from ...rules.turns.combat import pick_model
from ...scene import Model, Piece, Zone
from ...scene.shapes import EVERY_HEIGHT, Cylinder
from .mission import COUNTDOWN, Mission

ZONES_TO_HOLD, ZONE_WIDTH, SECRET_TARGETS, CHAMPION_COUNTDOWN = 2, 3.0, 3, 3
CHAMPION, _LAST_CHAMPION = "champion", "the last champion"
_SYMMETRICAL = ("encounter", "secret-targets", "assassination", "capture")
_ASYMMETRICAL = ("rescue", "sabotage", "raid")
_ROLLED = ("encounter", "assassination", "capture", *_ASYMMETRICAL)


class MissionTable(Mission):
    def open(self) -> None:
        table = self.table
        face = table.die("the mission table", 10)
        if face <= len(_ROLLED):
            name = _ROLLED[face - 1]
        else:
            name = table.pick(
                table.game.teams[face >= 9], "Which mission?", _ASYMMETRICAL if face % 2 else _SYMMETRICAL
            )
        table.remember(scoring.MISSION, [name])
        table.say(f"The mission is {name.replace('-', ' ')}.")
        scoring.mission_of(table, Mission).open()


class Objectives(Mission):
    """Holding two objectives scores. This is also how a table with no scenario is played."""

    def turn_begins(self, team: str) -> None:
        table = self.table
        if scoring.objectives_held(table)[team] >= ZONES_TO_HOLD:
            scoring.award(table, team, 1, "holding the objectives")
        if scoring.is_winning_score(table, table.tally(team, scoring.POINTS)):
            table.finish([team], "The winning score is reached.")


class Capture(Objectives):
    def open(self) -> None:
        self.lay_out("capture", "capture-zone")
        for zone in self.objectives("capture-zone"):
            if isinstance(zone, Zone):
                _hide(self.table, zone)
        super().open()


def _hide(table: Table, zone: Zone) -> None:
    """Makes the zone hiding terrain, unless the players have put terrain of their own there."""
    middle = shapely.Polygon(zone.outline).centroid
    if not any(piece.footprint.contains(middle) for piece in table.scene.terrain):
        shape = Cylinder(ZONE_WIDTH, EVERY_HEIGHT)
        table.add_piece(Piece(f"{zone.id}-cover", shape, (middle.x, middle.y, 0.0), traits=("hiding",)))


def _warband(table: Table, team: str) -> list[Model]:
    return [each for each in table.scene.everyone if each.team == team and scoring.is_alive(each)]


def _targets_of(team: str) -> str:
    return f"{Table.secret_of(team)} targets"


class SecretTargets(Mission):
    def begin(self) -> None:
        table = self.table
        for team in table.game.teams:
            for _ in range(min(SECRET_TARGETS, len(_warband(table, team)))):
                among = [each for each in _warband(table, team) if each.id not in table.recall(_targets_of(team))]
                text = f"For {team}'s eyes only: which of your models is noted?"
                table.append(_targets_of(team), pick_model(table, team, text, among))

    def settle(self) -> None:
        table = self.table
        if len(sides := self.sides_standing()) > 1:
            return
        for team in (team for side in sides for team in side):
            scoring.award(table, team, 3, "being the last warband standing")
            noted = [each for each in table.scene.everyone if each.id in table.recall(_targets_of(team))]
            for model in (each for each in noted if not self.fights_on(each)):
                scoring.award(table, table.rivals_of(team)[0], 1, f"the secret target {model.id}")
        self.end_on_points("A warband has nobody left standing.")


class Assassination(Mission):
    def begin(self) -> None:
        for team in (team for team in self.table.game.teams if _warband(self.table, team)):
            champion = pick_model(self.table, team, "Who is your champion?", _warband(self.table, team))
            self.table.mark(champion, CHAMPION)
            self.table.say(f"{champion} is {team}'s champion.")

    def settle(self) -> None:
        table = self.table
        champions = [each for each in table.scene.everyone if CHAMPION in each.status]
        left, last = [*filter(scoring.is_alive, champions)], table.recall(_LAST_CHAMPION)
        if not champions:
            super().settle()
        elif not left:
            for team in last:
                scoring.award(table, table.rivals_of(team)[0], 1, "taking out the last champion")
            self.end_on_points("Both champions are out of action.")
        elif len(left) == 1 and not last:
            table.remember(_LAST_CHAMPION, [team := table.owner_of(left[0].id)])
            scoring.award(table, team, 1, "having the only champion")
            table.set_setting(COUNTDOWN, CHAMPION_COUNTDOWN)

    def turn_ends(self, team: str) -> None:
        if team in self.table.recall(_LAST_CHAMPION) and self.counts_down():
            if any(CHAMPION in each.status for each in self.table.scene.models):
                scoring.award(self.table, team, 2, "keeping its champion")
            self.end_on_points("The countdown is over.")
