"""Each book's turn, with the dice typed in."""

import pytest

from tabletop.play.game import Game
from tabletop.rules.turns.moves import at_spot

from ..tables import box, table
from .duels import STATS, anyone, by_default, counter, duel, soldier, under_way
from .players import Player, battlefield

STAR, FIRST, SECOND, BREACH, HALO = STATS
SQUARE = {"kind": "action", "action": "place-terrain", "name": "template-low-square"}


def keys(game, model):
    return [each.action for each in game.offers if each.model == model and not each.why_not]


def score(game, team, label):
    return next(each.amount for each in game.scores if (each.team, each.label) == (team, label))


def until(game, is_reached, *liked):
    """Takes the first of the liked choices, over and over."""
    while not is_reached(game):
        offer = next(each for key in liked for each in game.offers if each.action == key and not each.why_not)
        game = by_default(game.attempt(offer.option))
    return game


class TestStarBreach:
    @pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
    def test_the_bag_gives_every_soldier_one_order(self, players):
        teams = ("red", "blue", "green", "yellow", "pink", "teal")[:players]
        scene = battlefield(STAR, teams)
        game = Game.start(at_spot(scene, scene.tray[0], (9, 1.5, 0)), 5)
        game = until(
            game, lambda game: game.prompt.phase == "special actions", "begin", "line-up", "finish-deploying", "down"
        )
        drawn = game.state.lists["order dice drawn"]
        assert sorted(drawn) == sorted(teams * 3)
        assert game.prompt.team == list(dict.fromkeys(drawn))[-1]
        if players in (4, 6):
            assert len({game.state.teams.index(team) % 2 for team in drawn[::2]}) == 1

    def test_going_down_spends_the_order_and_helps_the_dodge(self):
        game = under_way(duel(STAR)).choose("fire", "a", True)
        assert game.question.attack.figures["dodge"] == 5
        assert game.answer({}).answer("1 1").answer("1 1").prompt.round == 2

    def test_cover_fire_goes_through_everyone_near_the_point(self):
        game = under_way(duel(STAR, soldier(STAR, "c", 13.5, 12), soldier(STAR, "d", 30, 30)))
        game = game.choose("cover-fire", "a", [13.5, 11], False, {}, "6 6", "2 2", False, {}, "1 1", "6 6")
        assert (anyone(game, "b").off_table, anyone(game, "c").wounds) == ("killed", 0)
        assert score(game, "red", "UC eliminated") == 40
        assert "down" not in anyone(game, "c").status

    def test_a_push_off_a_ledge_costs_a_wound_an_inch(self):
        ledge = box("ledge", (6, 6, 5), (9, 10.5))
        scene = table(ledge, soldier(STAR, "a", 7, 10.5), soldier(STAR, "b", 11.4, 10.5, stats={"armor": 9}))
        game = under_way(scene).choose("assault", "a", [10.4, 10.5], False, {}, "4 4", "3 3", "push", [20, 10.5])
        assert (anyone(game, "b").at, anyone(game, "b").wounds) == ((13.4, 10.5, 0), 5)

    def test_an_ambush_fires_from_where_the_move_is_first_seen(self):
        scene = duel(STAR, box("wall", (0.5, 4, 4), (6, 10.5)), b={"keywords": ["specialist"]})
        game = until(under_way(scene), lambda game: game.prompt.phase == "special actions", "down")
        game = by_default(by_default(game.choose("ambush", "b")).choose("give-the-turn", None, "red"))
        game = game.choose("run", "a", [4.5, 18], True, "fire")
        assert game.question.attack.attacker == "b"
        assert 12 < anyone(game, "a").at[1] < 14

    def test_smoke_lasts_this_turn_and_the_next(self):
        game = under_way(duel(STAR, gun={"range": 12, "traits": ["grenade", "smoke"]})).choose("fire", "a", [9, 10.5])
        game = until(by_default(game), lambda game: game.prompt.round == 2, "down")
        assert [piece.traits for piece in game.scene.terrain] == [("smoke",)]
        assert not len(until(game, lambda game: game.prompt.round == 3, "down").scene.terrain)

    def test_a_block_stops_a_psychic_ability(self):
        game = under_way(duel(STAR, a={"keywords": ["decay"]}, b={"keywords": ["psychic"]}))
        game = game.choose("fire", "a", "Decay", {}, "3 3")
        assert anyone(game.answer("no"), "b").wounds == 3
        assert anyone(game.answer("block").answer("3 3"), "b").wounds == 0
        assert anyone(game.answer("counter").answer("1 1"), "b").wounds == 7

    def test_sectors_are_counted_and_decide_their_scenario(self):
        scene = table(soldier(STAR, "a", 18, 2), soldier(STAR, "b", 24, 34), scenario="secure-the-sectors")
        game = until(under_way(scene).choose("put-anywhere", "a", [18, 30]), lambda game: game.state.is_over, "down")
        assert (score(game, "red", "sectors"), score(game, "blue", "sectors")) == (30, 0)
        assert (game.state.round, game.state.winners) == (6, ("red",))


class TestXenotactics:
    def test_two_failed_quality_rolls_turn_over(self):
        game = under_way(duel(SECOND)).choose("activate", "a")
        game = game.choose("move", "a", [4.5, 14], "none").choose("move", "a", [4.5, 18], "none")
        assert game.choose("end-activation", "a", "6 7").prompt.team == "red"
        assert game.choose("end-activation", "a", "7 0").prompt.team == "blue"

    def test_stealing_the_initiative_as_in_the_book(self):
        game = under_way(duel(SECOND, b={"stats": {"quality": 5}})).choose("activate", "a")
        game = game.choose("move", "a", [4.5, 12], "steal initiative").choose("move", "a", [4.5, 14], "none")
        assert game.choose("move", "a", [4.5, 16], "none", "1 3 3", "5").prompt.team == "blue"

    def test_nobody_reacts_to_an_action_that_starts_unseen(self):
        game = under_way(duel(SECOND, box("wall", (0.5, 4, 4), (6, 10.5)))).choose("activate", "a")
        game = game.choose("move", "a", [4.5, 15])
        assert not game.question
        assert game.choose("attack", "a").question.text == "a attacks b with the Gun. How does b react?"

    def test_a_reaction_turns_the_model_to_face_and_a_stun_stops_the_move(self):
        game = under_way(duel(SECOND, soldier(SECOND, "c", 1, 30, team="red"))).choose("activate", "a")
        game = game.choose("move", "a", [4.5, 15], "attack", {}, "6", "2", "9", "1")
        assert (anyone(game, "a").at[1], anyone(game, "a").status) == (10.5, ("activated", "stunned"))
        assert (anyone(game, "b").turn, anyone(game, "b").status) == (180, ("reacted",))

    def test_a_blast_damages_everyone_near_the_target(self):
        scene = duel(SECOND, soldier(SECOND, "c", 13.5, 13), gun={"firepower": 1, "blast": 3})
        game = (
            under_way(scene).choose("activate", "a").choose("attack", "a", "b", "none", "none", {}, "1", "10", {}, "8")
        )
        assert (game.state.winners, {each.id for each in game.scene.tray}) == (("red",), {"b", "c"})

    def test_a_push_into_a_wall_does_one_more_damage(self):
        scene = duel(SECOND, box("wall", (1, 4, 4), (16, 10.5)), gun={"firepower": 1, "traits": ["push 3"]})
        game = under_way(scene).choose("activate", "a").choose("attack", "a", "none", {}, "1", "1", {}, "10")
        assert (anyone(game, "b").at[0], anyone(game, "b").off_table) == (pytest.approx(15, abs=0.05), "killed")

    def test_first_edition_close_combat_as_in_the_book(self):
        alien = {"stats": {"attack": 7, "move": 9}}
        android = {"stats": {"attack": 3, "defence": 4}, "gun": {"traits": ["melee"]}}
        scene = duel(FIRST, soldier(FIRST, "c", 1, 30), a=alien, b=android, gun={"firepower": 3, "traits": ["melee"]})
        game = under_way(scene).choose("activate", "a").choose("move", "a", [12.5, 10.5], "none", "none")
        game = game.answer({}).answer("1 2 7").answer("2").answer("2 9")
        assert (anyone(game, "b").status, anyone(game, "b").at[0]) == (("pinned",), 14.5)

    @pytest.mark.parametrize(("ability", "points"), [("leader", 3), ("AI", 4), ("rush", 2), ("telepathic", 2)])
    def test_abilities_change_action_points(self, ability, points):
        game = under_way(duel(SECOND, a={"keywords": [ability]})).choose("activate", "a")
        assert counter(game, "a", "action points").value == points

    def test_passing_makes_an_enemy_act(self):
        game = under_way(duel(SECOND)).choose("pass")
        assert (game.prompt.team, game.state.active) == ("blue", ("b",))
        assert game.choose("end-activation", "b").question.kind == "force"

    def test_quarters_decide_after_the_last_turn(self):
        game = under_way(duel(SECOND, soldier(SECOND, "c", 24, 33, team="red"), b_at=(44, 18))).choose("switch-dice")
        game = game.with_counter(counter(game, "", "rounds"), 1)
        while not game.state.is_over:
            game = (
                game.choose("pass")
                if not game.state.active
                else game.choose("end-activation", game.state.active[0], True)
            )
            game = by_default(game)
        assert (score(game, "red", "quarters"), game.state.winners) == (2, ("red",))


class TestBreachstorm:
    def test_the_draft_alternates_and_keeps_templates_apart(self):
        game = by_default(Game.start(duel(BREACH), 1).choose("begin"))
        attacker, game = game.prompt.team, game.attempt(SQUARE).answer([18, 18]).answer(0)
        assert game.prompt.team != attacker
        assert 'keep 2" away' in game.attempt(SQUARE).answer([21, 18]).answer(0).question.text
        assert "from an edge" in game.attempt(SQUARE).answer([6, 18]).answer(0).question.text
        player = Player(1)
        while game.prompt.phase == "terrain":
            game = player.act(game)
        assert (game.prompt.phase, game.prompt.team) == ("deployment", attacker)

    def test_an_officer_goes_first_and_commands_within_its_radius(self):
        others = soldier(BREACH, "near", 4.5, 14, team="red"), soldier(BREACH, "far", 4.5, 30, team="red")
        game = under_way(duel(BREACH, *others, a={"stats": {"command_radius": 6}}))
        assert [keys(game, id) for id in ("a", "near")] == [["activate"], []]
        game = game.choose("activate", "a")
        assert game.choose("command", "a", "far").question.kind == "force"
        game = game.choose("command", "a", "near")
        assert counter(game, "near", "action tokens").value == 2
        assert game.choose("end-activation", "near").state.active == ("a",)

    def test_tokens_pushes_and_assets(self):
        game = under_way(duel(BREACH, gun={"traits": ["rend", "suppression", "impact"]}))
        game = game.with_counter(counter(game, "red", "asset points"), 1).choose("activate", "a", False)
        game = game.choose("attack", "a", {}, "1 1 1 1", True, "1 3 3 3", True)
        assert (anyone(game, "b").wounds, anyone(game, "b").at[0]) == (6, 15.5)
        assert "attack" not in keys(game, "a")
        game = game.choose("end-activation", "a").choose("activate", "b")
        assert game.choose("move", "b").question.allowance == 2
        assert anyone(game.choose("end-activation", "b").choose("end-round"), "b").status == ()

    def test_a_friend_under_an_area_attack_takes_a_glancing_hit(self):
        game = under_way(duel(BREACH, soldier(BREACH, "c", 11, 12, team="red"), gun={"blast": 2})).choose(
            "activate", "a"
        )
        game = game.choose("attack", "a", [12, 10.5], {}, "1 1 1 1")
        assert (anyone(game, "b").wounds, anyone(game, "c").wounds) == (0, 6)

    def test_ten_points_win_in_the_victory_phase(self):
        game = under_way(duel(BREACH))
        game = game.with_counter(counter(game, "blue", "victory points"), 10)
        game = until(game, lambda game: game.prompt.phase == "victory", "activate", "end-activation")
        assert game.choose("end-round").state.winners == ("blue",)


class TestHalo:
    MISSED, FIVE_HITS = "1 1 1", "4 4 4 4 4"

    def shot(self, scene):
        return under_way(scene).choose("activate", "a").choose("shoot", "a")

    def test_a_shield_comes_back_each_round(self):
        game = self.shot(duel(HALO)).answer({}).answer(self.FIVE_HITS).answer(self.MISSED)
        assert (anyone(game, "b").wounds, counter(game, "b", "shields").value) == (2, 0)
        assert keys(game, "a") == ["advance", "crouch", "crouch-elsewhere", "auxiliary-action", "end-activation"]
        game = until(game, lambda game: game.prompt.round == 2, "end-activation", "activate")
        assert counter(game, "b", "shields").value == 1
        assert sum(marker.kind == "item" for marker in game.scene.markers) == 9

    def test_the_dead_respawn_whole(self):
        far_row = {"team": "blue", "outline": [[0, 21], [24, 21], [24, 24], [0, 24]]}
        game = (
            self.shot(duel(HALO, b={"wounds": 3}, zone=[far_row])).answer({}).answer(self.FIVE_HITS).answer(self.MISSED)
        )
        game = game.choose("end-activation", "a").choose("activate", "b")
        assert game.choose("respawn", "b", "D4").question.kind == "force"
        game = game.choose("respawn", "b", "D8")
        assert (anyone(game, "b").wounds, counter(game, "b", "shields").value, score(game, "red", "kills")) == (0, 2, 1)

    def test_knockback_moves_a_cube_or_slams_into_a_wall(self):
        rolled = {}, "4 1 1 1 1", self.MISSED
        free, walled = (
            duel(HALO, *walls, gun={"traits": ["knockback"]}) for walls in ([], [box("wall", (0.2, 3, 3), (15, 10.5))])
        )
        assert anyone(under_way(free).choose("activate", "a").choose("shoot", "a", *rolled), "b").at == (16.5, 10.5, 0)
        game = under_way(walled).choose("activate", "a").choose("shoot", "a", *rolled, {}, "4 1 1 1", self.MISSED)
        assert (anyone(game, "b").at[0], "pinned" in anyone(game, "b").status) == (13.5, True)

    def test_a_missed_rocket_scatters_and_throws_whom_it_catches(self):
        game = (
            self.shot(duel(HALO, gun={"traits": ["explosive", "frag 5"]})).answer("E3").answer(self.MISSED).answer("1")
        )
        game = game.answer({}).answer("1 1 1 1 1").answer(self.MISSED).answer("3").answer(False)
        assert (anyone(game, "b").at, anyone(game, "b").status) == ((16.5, 10.5, 0), ("pinned",))

    def test_moving_in_starts_an_assault_and_command_dice_add_to_it(self):
        game = under_way(duel(HALO, b_at=(8.2, 10.5), marker=[{"kind": "item", "at": [22, 22]}]))
        game = game.with_counter(counter(game, "red", "command: +1 die"), 1).choose("activate", "a")
        assert game.choose("advance", "a", [6.7, 10.5], True).question.attack.figures["dice"] == 6

    def test_a_fall_pins(self):
        tower = box("tower", (3, 3, 6), (4.5, 10.5))
        game = under_way(duel(HALO, tower, marker=[{"kind": "item", "at": [22, 22]}])).choose("activate", "a")
        game = game.choose("advance", "a", [7.5, 10.5, 0], {}, self.MISSED, self.MISSED)
        assert ("pinned" in anyone(game, "a").status, game.prompt.team) == (True, "blue")

    def test_an_item_is_picked_up_used_and_expires(self):
        item = {"id": "x", "kind": "item", "name": "Shroud screen", "at": "C4", "face_down": True}
        game = under_way(duel(HALO, marker=[item])).choose("activate", "a").choose("advance", "a", "C4", "x")
        game = game.attempt({"kind": "action", "action": "use-item", "model": "a", "item": "x"}).answer("D4")
        assert "shroud" in game.choose("shoot", "a").question.text
        assert not len(until(game, lambda game: game.prompt.round == 2, "end-activation", "activate").scene.terrain)
