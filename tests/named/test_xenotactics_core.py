"""The core rules and the terrain of both editions of Xenotactics."""

from dataclasses import replace

import pytest

import tabletop

from ..play.duels import soldier
from ..rosters import objections_to
from ..tables import box
from .switching_off import shows
from .trials import Book, figure, odds, opened, play
from .xenotactics import BLADE, FIRST, SECOND, TOUCHING, WALL, active, in_both, lying, points, reserves

one, two = Book(FIRST), Book(SECOND)


def ruling(scene):
    return tabletop.line_of_sight(scene, "a", "b")


@in_both("Base contact", "Line of sight")
def test_short_models_are_two_inches_tall_and_may_touch(book):
    assert ruling(book.duel({"height": 0.5}, {"height": 0.5}, box("fence", (0.2, 9, 1.5), (9, 10.5)))).visible
    assert "base-contact" in ruling(book.duel(b_at=TOUCHING)).effects


@in_both("Measuring")
def test_a_range_is_between_the_bases(book):
    found = ruling(book.duel())
    assert (found.clear_distance if book.rules == FIRST else found.distance) == pytest.approx(8, abs=0.05)


@in_both(
    "Dice and re-rolls", "Attack and defence rolls|Damage and defence rolls", "Attack and defence rolls|Attack rolls"
)
def test_two_dice_that_each_kill_24_times_in_100(book):
    assert odds(book.duel()).kill == pytest.approx(1 - (1 - 0.6 * 0.4) ** 2)


@in_both("Opposed attack rolls|Opposed rolls", "Reactive shoot|Attack reaction", "Shoot|Attack")
def test_a_higher_hit_cancels_a_lower(book):
    game = active(book.duel("", "", *reserves(book))).do("attack", dice="1 8,4,7", whom="b", b_react="attack")
    assert (lying(game, "a"), lying(game, "b")) == (True, False)


@in_both("Out of action|Stunned and killed")
def test_an_even_failure_kills(book):
    assert active(book.duel()).do("attack", dice="1 9,10")["b"].off_table == "killed"


@shows(FIRST, "Pinned down")
def test_a_pinned_model_has_no_defence():
    assert figure(one.duel("", {"status": ["pinned"]}), "defence") == 0


@in_both("Action points", "Move", "Quality rolls and turnover|Quality rolls and turnovers")
def test_two_moves_and_two_failed_quality_rolls(book):
    game = active(book.duel()).do("move", move=[4.5, 14]).do("move", move=[4.5, 18])
    assert (points(game), game["a"].at[1]) == (1, 18)
    assert [game.do("end-activation", dice=dice).game.team for dice in ("6 7", "7 10")] == ["red", "blue"]


@shows(SECOND, 'Re-roll for a friend within 3"')
def test_a_friend_gives_a_second_chance():
    game = active(two.duel("", "", two.friend())).do("move", move=[4.5, 11]).do("move", move=[4.5, 10.5])
    assert game.do("end-activation", dice="7 8,2").game.team == "red"


@in_both("Passing the turn")
def test_passing_makes_an_enemy_act(book):
    assert play(book.duel()).do("pass", None).game.state.active == ("b",)


@shows(FIRST, "Reactions, three at most")
def test_a_fourth_enemy_does_not_react():
    foes = (one.foe("", (13.5, y), f"e{y}") for y in (4, 7, 14))
    game = active(one.duel("", "", *foes)).do("move", move=[4.5, 12], react="spot")
    assert sum("react?" in each for each in game.asked) == 3


@in_both("Spot|Steal initiative")
def test_a_five_cancels_two_threes(book):
    watch = "spot" if book.rules == FIRST else "steal initiative"
    game = active(book.duel()).do("move", move=[4.5, 12], react=watch).do("move", move=[4.5, 14])
    assert game.do("end-activation", dice="3 3,5").game.team == "blue"


@shows(SECOND, "Order of actions and reactions", "Dodge")
def test_a_reaction_stops_a_move_unless_it_is_dodged():
    game = active(two.duel("", "", *reserves(two)))
    moved = (game.do("move", dice=dice, move=[4.5, 14], b_react="attack")["a"].at[1] for dice in ("2,3", "4,3,9"))
    assert list(moved) == [14, 10.5]


@in_both("Reactive move|Move reaction")
def test_an_enemy_moves_in_reaction(book):
    game = active(book.duel()).do("move", move_a=[4.5, 12], react="move", move_b=[13.5, 15])
    assert game["b"].at[1] == 15


@shows(FIRST, "Close combat and its push", "Balanced")
def test_a_reactive_move_into_contact_is_a_close_combat():
    scene = one.duel("", {"weapons": [BLADE | {"traits": ["melee", "balanced"]}]}, *reserves(one), b_at=(9.5, 10.5))
    game = active(scene).do("move", dice="5,2", move_a=[4.5, 10.5], b_react="move", move_b=[*TOUCHING])
    assert (game["a"].at[0], game["b"].at[0]) == (3.5, 5.5)
    assert odds(scene, by="b", at="a").not_applied == ()


def test_a_model_that_is_shot_at_may_charge_and_oppose_with_its_blade():
    scene = one.duel("", {"weapons": [BLADE]}, *reserves(one), b_at=(9.5, 10.5))
    game = active(scene).do("attack", dice="1 2,5,2", whom="b", b_react="charge")
    assert (game["a"].at[0], game["b"].at[0]) == pytest.approx((3.5, 5.5), abs=0.05)


@shows(FIRST, "Stand up")
def test_standing_up_with_a_friend_takes_two_good_rolls():
    game = active(one.duel({"status": ["pinned"]}, "", one.friend()))
    assert [lying(game.do("stand-up", dice=dice), "a") for dice in ("1 6", "1 7")] == [False, True]


@shows(SECOND, "Stand up")
def test_standing_up_takes_three_points():
    game = active(two.duel({"status": ["stunned"]}, "", *reserves(two)))
    assert not lying(game.do("stand-up", dice="1 2 3"), "a")


@shows(SECOND, "Capture enemy")
def test_a_stunned_enemy_is_captured():
    game = active(two.duel("", {"status": ["stunned"]}, *reserves(two), b_at=TOUCHING)).do("capture")
    assert (game["b"].off_table, points(game)) == ("killed", 1)


@shows(SECOND, "Facing and the rear arc", "Flanking")
def test_who_cannot_react():
    def is_asked(scene):
        return active(scene).do("move", move=[4.5, 11]).was_asked("How does b react")

    assert is_asked(two.duel())
    assert not is_asked(two.duel("", {"status": ["reacted"]}))
    assert not is_asked(two.duel("", "", two.friend("", (20, 10.5))))


TOWER = box("tower", (2, 2, 4), (6.2, 10.5), "climbable")


@shows(SECOND, "Climb", "Falling")
def test_a_climb_takes_two_actions_and_a_stunned_climber_falls():
    game = active(two.duel({"stats": {"move": 7, "health": 2}}, "", TOWER, *reserves(two), b_at=(4.5, 20)))
    assert (game.do("climb", move=[6.2, 10.5, 4])["a"].at[2], points(game.do("climb", move=[6.2, 10.5, 4]))) == (4, 1)
    fallen = game.do("climb", dice="2,9,9,10", move=[6.2, 10.5, 4], b_react=("none", "attack"))["a"]
    assert (fallen.at[2], fallen.wounds) == (0, 1)


@shows(SECOND, "Jump")
def test_a_jump_needs_a_move_roll():
    roofs = box("one", (3, 3, 4), (4.5, 10.5)), box("other", (3, 3, 4), (9, 10.5))
    game = active(two.duel({"stats": {"move": 7}}, "", *roofs, b_at=(30, 30)))
    assert [game.do("move", dice=dice, move=[8.5, 10.5, 4])["a"].at[2] for dice in ("7", "8,1")] == [4, 0]
    assert game.do("move", dice="7", move=[8.5, 10.5, 4]).shown_beside("move roll") == "needed 7 or less"


@in_both("Rift")
def test_a_failed_jump_over_a_rift_is_the_end(book):
    game = active(book.duel({"stats": {"move": 7}}, "", box("rift", (1.5, 30, 0.1), (6.5, 15), "rift")))
    assert [game.do("move", dice=dice, move=[8.5, 10.5])["a"].off_table for dice in ("7", "8")] == [None, "killed"]


@in_both("Hiding", "Cover", "High ground")
def test_terrain_hides_covers_and_lifts(book):
    assert not ruling(book.duel("", "", WALL | {"traits": ["hiding"]})).visible
    assert figure(book.duel("", "", box("kerb", (0.2, 3, 1), (12.9, 10.5), "low")), "defence re-rolls") == 1
    assert figure(book.duel("", "", box("roof", (2, 2, 3), (4.5, 10.5))), "attack re-rolls") == 1


MUD = box("mud", (3, 1, 0.1), (4.5, 12), "difficult")


@in_both("Difficult", "Pathfinder")
def test_difficult_ground_costs_a_point_or_the_rest(book):
    left = (points(active(book.duel(words, "", MUD)).do("move", move=[4.5, 14])) for words in ("", "pathfinder"))
    assert list(left) == [1 if book.rules == FIRST else None, 2]


@in_both("Impassable", "Ladder", "Climber")
def test_what_a_way_over_costs(book):
    def cost(words, *things, to=(6.2, 10.5, 4)):
        return tabletop.find_route(book.duel(words, "", *things), "a", to).cost

    assert cost("", box("moat", (1, 36, 1), (7, 18), "impassable"), to=(10, 10.5)) is None
    assert cost("", TOWER) - cost("climber", TOWER) == pytest.approx(4)
    assert cost("", TOWER | {"traits": ["ladder"]}) == pytest.approx(cost("climber", TOWER))


@in_both("Door")
def test_a_door_opens_for_a_point(book):
    game = active(book.duel("", "", box("door", (0.2, 9, 4), (5.1, 10.5), "door"))).do("use-door")
    assert (ruling(game.shown).visible, points(game)) == (True, 2)


@in_both("Destructible")
def test_a_cracked_wall_falls_to_an_even_eight(book):
    game = active(book.duel("", "", WALL | {"traits": ["destructible"]}))
    assert [len(game.do("attack-terrain", dice=f"1 9,{face}").shown.terrain) for face in (6, 9, 8)] == [1, 1, 0]
    assert game.do("attack-terrain", dice="1 9,6").shown_beside("attack").startswith("each needed")


@in_both("Explosive")
def test_a_barrel_hits_everyone_within_five_inches(book):
    game = active(book.duel("", "", box("barrel", (1, 1, 1), (13.5, 14), "explosive"))).do(
        "attack-terrain", dice="1 9,10"
    )
    assert (game["b"].off_table, game["a"].off_table, len(game.shown.terrain)) == ("killed", None, 0)


LAVA = box("lava", (3, 3, 0.1), (4.5, 10.5), "hazardous")


@in_both("Hazardous", "Silicon being")
def test_ending_an_activation_in_lava(book):
    assert active(book.duel("", "", LAVA)).do("end-activation", dice="10")["a"].off_table == "killed"
    assert not active(book.duel("silicon-being", "", LAVA)).do("end-activation").said("hazard")


@in_both("Portal|Portal terrain")
def test_a_portal_takes_a_model_to_its_pair(book):
    portals = box("in", (1, 1, 2), (4.5, 13), "portal", paired_with="out"), box("out", (1, 1, 2), (40, 30), "portal")
    assert tabletop.find_route(book.duel("", "", *portals), "a", (41, 30)).cost == pytest.approx(1.5, abs=0.1)


@in_both("Advice on coverage and sight lines|The battlefield")
def test_a_bare_table_gets_advice(book):
    assert "sparse-terrain" in [each["code"] for each in tabletop.check_setup(book.duel()).to_dict()["advice"]]


@in_both("Cost formula and stat limits")
def test_the_books_terran(book):
    move = 4 if book.rules == FIRST else 5
    terran = f'name = "T"\nstats = {{ move = {move}, attack = 6, defence = 3, quality = 6, health = 1 }}'
    assert book.cost("", terran) == (37 if book.rules == FIRST else 84)
    assert "from 3 to 9" in book.objections("", terran.replace("attack = 6", "attack = 10"))


@shows(SECOND, "One model with attack 8 or 9", "Species and their armour", "Mission budget", "Monstrous strength")
def test_what_a_warband_may_hold():
    assert two.cost("Starfarers", 'profile = "Starfarer"\ngear = ["Spacesuit (Starfarer)"]') == 114 + 8
    assert "over the limit of 100" in objections_to(replace(two.roster("Starfarers", "Starfarer"), limit=100))[0]
    assert "one model at most" in two.objections("Starfarers", "Starfarer", "Starfarer captain")
    assert "not big" in two.objections("Terrans", 'profile = "Android"\nweapons = ["Monstrous strength"]')


@in_both("Symmetrical deployment|Warband deployment")
def test_the_first_to_deploy_picks_an_edge(book):
    waiting = {"off_table": "reserve"}
    game = opened(book.duel(waiting, waiting), "9,2", first=True, where="blue")
    assert game.said("red takes the far side")


@shows(SECOND, "Wipeout")
def test_a_model_in_reserve_does_not_prevent_a_wipeout():
    late = two.foe({"keywords": "shock-entry", "off_table": "reserve"})
    assert active(two.duel("", "", late)).do("attack", dice="1 9,10").game.result["winners"] == ["red"]


@shows(SECOND, "Retreat")
def test_a_warband_with_over_half_down_may_retreat():
    down = {"status": ["stunned"]}
    assert "Retreat" not in play(two.duel(down, "", two.friend())).offers(None)
    game = play(two.duel(down, "", two.friend(), two.friend(down, (2, 2), "e")))
    assert game.do("retreat", None).game.result["winners"] == ["blue"]


@shows(SECOND, "Turn limit and area control")
def test_a_model_on_a_border_rolls_for_its_quarter():
    others = soldier(SECOND, "c", 12, 9, team="red"), two.foe({"cost": 1, "status": ["stunned"]})
    game = play(two.duel("", {"cost": 1}, *others, b_at=(44, 18)), "blue", round=6)
    winners = (game.do("pass", None, face).game.result["winners"] for face in "12")
    assert list(winners) == [["blue"], ["red"]]
