"""Paintball, a small game of our own: all that a new game has to write.

Teams take turns. Each player dashes or shoots once a round. A shot is a d6 for each pellet, and hits on the
shooter's aim or more, one harder if any tenth of the target is hidden. The most tagged out after three rounds loses.
"""

from functools import partial
from types import MappingProxyType

from tabletop.dice import Pool
from tabletop.rules.attacks.attack import Harm, Outcome, dice_in
from tabletop.rules.attacks.attack_rules import AttackRules
from tabletop.rules.attacks.attack_sheet import AttackSheet
from tabletop.rules.costing import Costing
from tabletop.rules.movement.modes import Charge, MovementRules
from tabletop.rules.movement.tape_mover import TapeMode
from tabletop.rules.movement.tape_terms import on_foot
from tabletop.rules.named import NamedRules
from tabletop.rules.profiles import stat_of
from tabletop.rules.ruleset import Ruleset
from tabletop.rules.setup.scenario import Scenario, facing_strips
from tabletop.rules.setup.setup_rules import SetupRules, TerrainRecipe
from tabletop.rules.sight import Blocking, Findings, Reason
from tabletop.rules.sight.cover import covered_unless_seen
from tabletop.rules.sight.sight_rules import SightRules
from tabletop.rules.survey import Survey
from tabletop.rules.turns import Offer, moves, scoring
from tabletop.rules.turns.activations import ACTIVATED, next_to_activate
from tabletop.rules.turns.combat import KILLS, agree, pick_target, pick_weapon
from tabletop.rules.turns.deployment import open_deployment, roll_off
from tabletop.rules.turns.turn_rules import TurnRules
from tabletop.rules.turns.wounds import wound
from tabletop.rules.wording import verdict_sentence
from tabletop.scene.schema import Schema

SCHEMA = Schema(
    name="paintball",
    title="Paintball",
    board=(24.0, 24.0),
    base=1.0,
    height=1.5,
    stats={"move": "length", "aim": "number", "health": "number"},
    weapon_keys={"range": "length", "pellets": "number"},
)
ZONE_DEPTH, HURDLE, IN_THE_OPEN = 3.0, 1.0, 0.9


class Sight(SightRules):
    schema, templates, sight_section = SCHEMA, (), "Seeing"

    def blocking(self, layout, viewers, targets):
        return Blocking(layout.counting(layout.scene.terrain.bodies, False, viewers, targets))

    def blocking_towards(self, layout, viewer, place):
        return Blocking(layout.counting(layout.scene.terrain.bodies, False, viewer))

    def cover(self, layout, viewers, targets, counted, spread):
        ends = viewers.select(layout.eyes), targets.select(layout.targets)
        return covered_unless_seen(IN_THE_OPEN, layout, counted, *ends, spread)

    def judge(self, sighting):
        findings = Findings([Reason(verdict_sentence(sighting), self.sight_section)])
        if sighting.line:
            findings.view = sighting.best_view(sighting.counted, of=sighting.looks_at)
            if findings.view.seen < IN_THE_OPEN:
                reason = Reason(f"{sighting.target.id} is partly hidden, and harder to hit.", "Bunkers")
                findings.add_cover("cover", sighting.layout.named(findings.view.hiders), reason)
        return findings

    def survey(self, layout, model):
        return Survey()


class Movement(MovementRules):
    charge, usual_stats = Charge("dash"), MappingProxyType({"move": 6.0})

    def modes(self, where, model):
        def passage(piece):
            return on_foot(piece, HURDLE, rate=1.0) if piece.is_body else None

        return (
            TapeMode(name="dash", section="Dashing", allowance=stat_of(where.scene, model, "move"), passage=passage),
        )


class Setup(SetupRules):
    scenarios = (Scenario("last-team-standing", "Last team standing", facing_strips(ZONE_DEPTH)),)
    recipe = TerrainRecipe(pairs=("barricade", "crate"), gap=2.0)

    def deployment_depth(self, board):
        return ZONE_DEPTH


def volley(figures):
    pellets = Pool.of("shot", dice_in(figures, "pellets"), 6, lambda face: int(face >= figures["needs"]))
    return pellets.map(lambda hits: Outcome(Harm(sum(hits), any(hits))))


class Attacks(AttackRules):
    modes = standing_shots = moving_shots = ("shoot",)

    def attack(self, referee, attacker, target, weapon, mode):
        sheet = AttackSheet(referee, attacker, target, weapon, mode, "Shooting")
        ruling = sheet.sighted()
        sheet.within_range(ruling.distance)
        sheet.of_weapon("pellets", "pellets")
        sheet.stat("needs", attacker, "aim")
        sheet.add("needs", "cover" in ruling.effects, "cover", "Bunkers")
        return sheet.finished(volley, wording={})


def dash(table, id):
    moves.follow(table, id, moves.ask_path(table, id, table.stat(id, "move")))


def shoot(table, id):
    weapon = pick_weapon(table, id, table[id].weapons)
    target = pick_target(table, id, Attacks().attack, weapon, "shoot")
    shot = Attacks().attack(table.referee, table[id], table[target], weapon, "shoot")
    wound(table, target, table.roll(agree(table, shot).chance).target.wounds, table[id].team)


def take_turn(table, id, play):
    table.mark(id, ACTIVATED)
    play(table, id)
    table.update(turn=next_to_activate(table, [table[id].team], ready) or "")


def ready(table, team):
    return [model for model in table.models_of(team) if ACTIVATED not in model.status]


class Turns(TurnRules):
    counters, team_counters, statuses = MappingProxyType({scoring.ROUNDS: 3}), (KILLS,), (ACTIVATED,)

    def open_game(self, table):
        open_deployment(table, roll_off(table, table.game.teams, 6))

    def begin(self, table):
        table.begin_round("play")
        table.unmark_all(ACTIVATED)
        table.update(turn=table.game.teams[0])

    def offers(self, table):
        for model in ready(table, table.game.turn):
            yield Offer("dash", "Dash", model.id, "path")
            yield Offer("shoot", "Shoot", model.id, "model")

    def actions(self):
        return {"dash": partial(take_turn, play=dash), "shoot": partial(take_turn, play=shoot)}

    def prompt(self, table):
        return "Dash or shoot."

    def settle(self, table):
        if scoring.last_standing(table, "A team is all out.") or table.game.turn:
            return
        if scoring.is_time_up(table):
            table.finish(scoring.leaders(table, self.scores(table))[0], "Time is up.")
        else:
            self.begin(table)

    def scores(self, table):
        return scoring.counter_scores(table, KILLS)


class Players(Costing):
    unit, usual_limit = "points", None


class Paintball(Ruleset):
    schema, named = SCHEMA, NamedRules(SCHEMA)
    sight, movement, setup, attacks, turns, costing = Sight(), Movement(), Setup(), Attacks(), Turns(), Players()
