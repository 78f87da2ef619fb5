"""The abilities that need more than figures. Each is named by its entry in the table of rules."""

import math
from dataclasses import replace

import shapely

from ...files.rosters.catalogue import recruit
from ...geometry.volume import outer_radius
from ...rules.attacks.attack_sheet import template_of
from ...rules.base_contact import are_in_contact
from ...rules.places import rounded_point
from ...rules.setup.zones import area_covered_by, deployment_zones
from ...rules.sight import sighting_of
from ...rules.targets import point_place
from ...rules.turns import Table, moves, pushes, triggers
from ...rules.turns.combat import pick_model
from ...rules.turns.reinforcements import borrow, enlist, put_near
from ...rules.turns.triggers import Use
from ...scene import Piece, Weapon
from ...scene.keywords import keywords_of
from ...scene.shapes import Cylinder
from ...scene.vocabulary import ABSENT
from . import constants, damage, dice, moving
from .attack_actions import unopposed_damage
from .attacks import striking
from .combat import fight_on_contact, quality_roll, stand
from .constants import is_first
from .keywords import (
    ACTIVE,
    DISINTEGRATED,
    HACKED,
    MASTER,
    OF_AN_ACTIVATION,
    POINTS_LEFT,
    STANDING_UP,
    TO_BE_PINNED,
    is_lying,
    is_standing,
)
from .move_actions import move_under_fire
from .named_rules import hivemind_of, portals_beside
from .spending import stop
from .survey import forbids_entry

PORTAL_WIDTH, SHOVE_INCHES, RUSH_MOVES, RAGE_POINTS = 3.0, 5.0, 2, 2
INFERNO = Weapon("Inferno", {"firepower": 1, "damage": 1, "blast": 8}, traits=("triple-impact",))

# Coming on


def _arrive(table: Table, use: Use, unseen: bool) -> None:
    id = use.id
    table.put(id, moves.ask_spot(table, id, f"Where does {id} enter?"))
    enemies = table.scene.enemies_of(table[id])
    bars = [why for is_bar, why in (forbids_entry(table.layout, table[id], unseen, each) for each in enemies) if is_bar]
    needs = f'{id} must enter over {constants.ENTRY_INCHES:g}" from every enemy{", and unseen" * unseen}.'
    table.require(not bars, f"{needs} {' '.join(bars)} ({use.held.rule.name})")
    table.say(f"{id} enters the battlefield.")


def shock_entry(table: Table, use: Use) -> None:
    _arrive(table, use, unseen=False)


def infiltrate(table: Table, use: Use) -> None:
    _arrive(table, use, unseen=True)
    table.mark(use.id, "stunned")


def flank_entry(table: Table, use: Use) -> None:
    id, board = use.id, table.scene.board
    zones = area_covered_by([*deployment_zones(table.referee)])
    edges = board.outline.boundary.difference(zones.buffer(0.01))
    near = (
        None if edges.is_empty else rounded_point((*shapely.shortest_line(edges, board.outline.centroid).coords[0], 0))
    )
    table.put(id, spot := moves.ask_spot(table, id, f"Where does {id} enter?", near=near))
    is_on_a_flank = moves.touches_edge(table[id], edges) and not zones.contains(shapely.Point(spot[:2]))
    table.require(is_on_a_flank, f"{id} must touch an edge, outside the deployment zones. (Flank entry)")
    moving.keep_distance(table, id, spot)
    table.say(f"{id} enters from the flank.")
    fight_on_contact(table, id)


def rush(table: Table, use: Use) -> None:
    id = use.id
    table.update(active=(id,), turn=table[id].team)
    table.mark(id, ACTIVE)
    for _ in range(RUSH_MOVES):
        if is_standing(table[id]):
            move_under_fire(table, id, moving.plan_move(table, id, triggers.stat_now(table, id, "move")))
    table.unmark(id, ACTIVE)
    table.update(active=())
    for name in OF_AN_ACTIVATION:
        table.remember(name, ())


def name_master(table: Table, use: Use) -> None:
    team = table[use.id].team
    hive = hivemind_of(table.scene, team)
    if MASTER not in keywords_of(hive[0]):
        master = pick_model(table, team, "Which model is the hivemind master?", hive)
        table.change(master, keywords=(*table[master].keywords, MASTER))
        table.say(f"{master} is the hivemind master.")


def may_not_turn_up(table: Table, use: Use) -> None:
    if not dice.standing(quality_roll(table, use.id, f"quality, {use.id}"), ()):
        table.take_off(use.id, ABSENT)
        table.say(f"{use.id} does not turn up.")


# Moving


def teleport(table: Table, use: Use) -> None:
    id, model = use.id, table[use.id]
    spot = moves.ask_spot(table, id, f"Where does {id} teleport to?")
    is_seen = sighting_of(table.layout, model, point_place(table.layout, spot)).line
    table.require(is_seen, f"{id} does not see that point. (Teleport)")
    moving.keep_distance(table, id, spot)
    table.put(id, spot)
    table.say(f"{id} teleports to {moves.spot_name(table, spot)}.")
    fight_on_contact(table, id)


def open_portals(table: Table, use: Use) -> None:
    id, (x, y, z) = use.id, table[use.id].at
    towards = triggers.ask_place(table, id, "the portal that touches it", None).at
    angle, apart = math.atan2(towards[1] - y, towards[0] - x), outer_radius(table[id].volume) + PORTAL_WIDTH / 2
    beside = x + apart * math.cos(angle), y + apart * math.sin(angle), z
    portal = Piece("portal", Cylinder(PORTAL_WIDTH, constants.VOLUME_HEIGHT), beside, traits=("portal",))
    far = triggers.ask_place(table, id, "the other portal", None).at
    first = table.add_piece(portal)
    table.say(f"{id} opens {first} and {table.add_piece(replace(portal, at=far, paired_with=first))}.")


def close_portals(table: Table, use: Use) -> None:
    portals = {each.id: each for each in portals_beside(table.layout, table[use.id])}
    if portals:
        portal = portals[table.pick(table[use.id].team, "Which portal?", portals)]
        table.remove_pieces([each.id for each in (portal, table.scene.terrain.other_end(portal)) if each])
        table.say(f"{use.id} closes {portal.id}, and its pair.")


# Getting up


def reconstruct(table: Table, use: Use) -> None:
    table.mark(use.id, STANDING_UP)
    stop(table, use.id)


def reform(table: Table, use: Use) -> None:
    id, friends = use.id, table.scene.friends_of(table[use.id])
    table.require(friends, f"{id} has no friend to appear beside.")
    if friends:
        friend = table[pick_model(table, table[id].team, f"Beside whom does {id} appear?", friends)]
        towards = triggers.ask_place(table, id, f"the side of {friend.id} that it takes", None).at
        angle = math.atan2(towards[1] - friend.at[1], towards[0] - friend.at[0])
        apart = outer_radius(friend.volume) + outer_radius(table[id].volume)
        put_near(
            table, id, (friend.at[0] + apart * math.cos(angle), friend.at[1] + apart * math.sin(angle), friend.at[2])
        )
        table.require(are_in_contact(table[id], friend), f"There is no room on that side of {friend.id}.")
    stand(table, id)


def help_up(table: Table, use: Use) -> None:
    for id in use.touched:
        if is_lying(table[id]) and DISINTEGRATED not in table[id].status:
            stand(table, id)


# On enemies


def rage(table: Table, use: Use) -> None:
    table.count(use.id, POINTS_LEFT, RAGE_POINTS)


def hack(table: Table, use: Use) -> None:
    for id in use.touched:
        table.append(TO_BE_PINNED if is_first(table.scene) else HACKED, id)
        table.say(f"{use.id} hacks {id}.")
    stop(table, use.id)


def facehug(table: Table, use: Use) -> None:
    id, victim, team = use.id, use.touched[0], table[use.id].team
    if table.pick(team, f"What becomes of {victim}?", ["a zombie", "taken over"]) == "a zombie":
        at = table[victim].at
        damage.take_out(table, victim, team)
        zombie = enlist(table, recruit(table.ruleset.schema, "Renegades", "Zombie"), team)
        put_near(table, zombie, at)
        table.say(f"{victim} rises as {zombie}.")
    else:
        table.change(victim, team=team)
        table.say(f"{victim} now belongs to {team}.")
        damage.take_out(table, id, None)


def _wins_the_contest(table: Table, id: str, other: str) -> bool:
    ours, theirs = quality_roll(table, id, f"quality, {id}"), quality_roll(table, other, f"opposing quality, {other}")
    return bool(dice.standing(ours, theirs))


def confuse(table: Table, use: Use) -> None:
    if _wins_the_contest(table, use.id, use.touched[0]):
        damage.pin_down(table, use.touched[0])


def control_mind(table: Table, use: Use) -> None:
    victim, team = use.touched[0], table[use.id].team
    if not is_first(table.scene) or _wins_the_contest(table, use.id, victim):
        borrow(table, victim, team)
        table.say(f"{victim} plays for {team} until the turn ends.")


def shove(table: Table, use: Use) -> None:
    team = table[use.id].team
    for id in use.touched:
        damage.after_push(table, id, pushes.push_freely(table, id, team, SHOVE_INCHES), team)


def inferno(table: Table, use: Use) -> None:
    model = table[use.id]
    hits, striker = unopposed_damage(table, model.id, INFERNO), striking(model, INFERNO, False)
    near = (each for each in table.scene.models if table.are_within(model, each, INFERNO.figures["blast"]))
    caught = [each for each in near if hits and each.id != model.id and DISINTEGRATED not in each.status]
    blows = []
    for each in caught:
        placed = template_of(table.referee, "blast", model, INFERNO, each.id)
        effects = next(one.effects for one in placed.caught if one.model == each.id)
        blows.append(damage.caught_by(table, striker, each.id, hits, effects))
    damage.land(table, blows)
