"""The public game: options as plain JSON, checked against the rules before anything changes."""

import copy
import pickle
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop
from tabletop import SceneError, resume_game, start_game
from tabletop.play.log import at_start
from tabletop.play.usual_answers import usual_answer
from tests.play.duels import STATS, duel, soldier, under_way
from tests.play.players import BOOKS, battlefield, played_at_random, through_json
from tests.tables import A, B, box, table

STAR, FIRST, SECOND, BREACH, HALO = STATS
WALL = box("wall", (0.5, 8, 4), (7, 10.5))


@cache
def random_game(rules):
    return played_at_random(battlefield(rules), seed=4)


def at_its_turn(scene):
    """With the program rolling."""
    return resume_game(under_way(scene).choose("switch-dice").scene)


def listed(game, **keys):
    return [each for each in game.options() if keys.items() <= each.items()]


def act(game, action, model="a"):
    (option,) = listed(game, action=action, model=model)
    return game.play(option)


@pytest.mark.parametrize("rules", BOOKS)
class TestRandomPlay:
    def test_it_ends_with_a_result_and_nothing_forced(self, rules):
        games, played = random_game(rules)
        end = games[-1]
        assert set(end.result["winners"]) <= set(end.result["score"]) == {"red", "blue"}
        assert (end.options(), end.team, through_json(end.result)) == ([], None, end.result)
        assert {"action", "move", "attack", "answer"} <= {each["kind"] for each in played}
        assert not any(entry.forced for entry in end.scene.log)
        assert all(game.team in ("red", "blue") for game in games[:-1])

    def test_every_option_is_plain_json_with_its_fields(self, rules):
        for option in (each for game in random_game(rules)[0] for each in game.options()):
            assert through_json(option) == option
            assert option["text"]
            assert option["kind"] != "move" or len(option["at"]) == 3
            assert option["kind"] != "attack" or (option["target"] and option["expected"] >= 0)

    def test_the_same_options_replay_to_the_same_state(self, rules):
        games, played = random_game(rules)
        game = start_game(battlefield(rules), 4)
        for option, expected in zip(played, games[1:], strict=True):
            game = game.play(option)
            assert game.scene == expected.scene

    def test_the_saved_log_holds_options_that_play_the_game_again(self, rules, tmp_path):
        tabletop.save(random_game(rules)[0][-1].scene, tmp_path / "game.toml")
        saved = tabletop.load(tmp_path / "game.toml")
        game = resume_game(at_start(saved))
        for option in (each for entry in saved.log for each in entry.options):
            game = game.play(option)
        assert game.scene == saved

    def test_it_survives_a_save_at_any_point(self, rules, tmp_path):
        games, played = random_game(rules)
        points = sorted({*range(25), *range(0, len(played), len(played) // 12)} & {*range(len(played))})
        for point in points:
            tabletop.save(games[point].scene, tmp_path / "game.toml")
            resumed = resume_game(tabletop.load(tmp_path / "game.toml"))
            assert (resumed.team, resumed.options()) == (games[point].team, games[point].options())
            assert resumed.play(played[point]).scene == games[point + 1].scene

    def test_an_option_is_stale_once_any_has_been_played(self, rules):
        games, played = random_game(rules)
        for game, option in zip(games[1:], played, strict=True):
            with pytest.raises(SceneError, match="stale"):
                game.play(option)


def test_a_move_may_go_to_any_legal_place_and_shows_at_once():
    game = act(at_its_turn(duel(STAR)), "advance")
    moved = game.play(game.options()[0] | {"at": [5.123, 12.345, 0]})
    assert moved.scene.model("a").at == (5.123, 12.345, 0)
    assert [each["text"] for each in moved.options()] == ["Does a fire? no", "Does a fire? yes"]


def test_a_move_pays_for_the_way_round_a_wall_whatever_it_claims():
    game = act(at_its_turn(duel(STAR, WALL)), "advance")
    before, through = game.scene, {"kind": "move", "at": [8.5, 10.5, 0], "cost": 0}
    with pytest.raises(SceneError, match=r'costs 1\d.*and a has 5"'):
        game.play(through)
    with pytest.raises(SceneError, match="unknown key 'path'"):
        game.play(through | {"path": [[4.5, 10.5, 0], [8.5, 10.5, 0]]})
    assert game.scene is before


def test_a_move_pays_for_its_waypoints():
    game = act(at_its_turn(duel(STAR)), "run")
    assert 'a cost of 7"' in game.play({"kind": "move", "at": [8.5, 13.5], "via": [[4.5, 13.5]]}).scene.log[-1].lines[0]


def test_forcing_is_explicit_and_logged():
    game = act(at_its_turn(duel(STAR, WALL)), "run").play({"kind": "move", "at": [30, 30], "force": True})
    entry = game.scene.log[-1]
    assert (game.scene.model("a").at, entry.forced, entry.options[-1]["force"]) == ((30, 30, 0), True, True)
    assert entry.lines[0].startswith("Forced: The move costs")


def test_an_attack_expects_what_the_odds_say_and_a_hidden_target_is_refused():
    scene = duel(STAR, soldier(STAR, "c", 4.5, 20), WALL)
    game = act(at_its_turn(scene), "fire")
    (attack,) = game.options()
    assert (attack["target"], attack["expected"]) == ("c", tabletop.attack_odds(scene, "a", "c").to_dict()["expected"])
    with pytest.raises(SceneError, match=r"blocked by wall.*Full Cover"):
        game.play(attack | {"target": "b"})


def test_an_action_that_could_only_end_in_a_foul_is_neither_listed_nor_played():
    game = at_its_turn(duel(STAR, WALL))
    assert not listed(game, action="fire")
    with pytest.raises(SceneError, match="blocked by wall"):
        game.play({"kind": "action", "action": "fire", "model": "a"})


def test_where_the_rules_allow_nothing_the_options_say_that_they_force():
    game = at_its_turn(duel(STAR, soldier(STAR, "c", 20, 10.5), WALL))
    options = game.play({"kind": "action", "action": "fire", "model": "a", "force": True}).options()
    assert [(each["target"], each["force"], "wall" in each["why_not"]) for each in options] == [
        ("b", True, True),
        ("c", True, True),
    ]


def test_models_without_profiles_are_asked_for_their_figures():
    games, played = played_at_random(table(A, B), seed=1)
    assert games[-1].result is not None
    assert any(each["text"].startswith("What is") for each in played)


@pytest.mark.parametrize(
    ("option", "words"),
    [
        (None, "option: expected"),
        ("advance", "option: expected"),
        ({}, "kind"),
        ({"kind": {1, 2}}, "plain JSON"),
        ({"kind": 3}, "kind"),
        ({"kind": "move", "at": [5, 5, 0]}, "No question is waiting"),
        ({"kind": "action", "action": "advnce", "model": "a"}, "Did you mean 'advance'"),
        ({"kind": "action", "action": "advance", "model": "b"}, "b cannot 'advance' now. It is for a to act"),
        ({"kind": "action", "action": "put-anywhere", "model": "a"}, "cannot 'put-anywhere'"),
        ({"kind": "override", "action": "put-anywhere", "model": "a"}, "outside the rules"),
        ({"kind": "action", "action": "down", "model": "a", "speed": 1}, "unknown key 'speed'"),
        ({"kind": "action", "action": "down", "model": "a", "force": "no"}, "force: expected"),
    ],
)
def test_a_malformed_option_names_the_cause(option, words):
    with pytest.raises(SceneError, match=words):
        at_its_turn(duel(STAR)).play(option)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | st.sampled_from(["red-1", "C4"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=5,
)


@pytest.mark.parametrize("rules", BOOKS)
@pytest.mark.parametrize("kind", ["action", "move", "attack", "answer"])
@given(st.data())
def test_a_damaged_option_is_played_or_refused_and_the_game_stands(rules, kind, data):
    games, played = random_game(rules)
    point = data.draw(st.sampled_from([index for index, each in enumerate(played) if each["kind"] == kind]))
    key = data.draw(st.sampled_from([*played[point], "via", "adjust", "force", "value"]))
    try:
        later = games[point].play(played[point] | {key: data.draw(JSON)})
    except SceneError:
        later = games[point].play(played[point])
    assert through_json(later.scene.log[-1].options) == list(later.scene.log[-1].options)
    assert games[point].play(played[point]).scene == games[point + 1].scene


def test_a_game_cannot_be_changed_through_its_options_and_can_be_copied():
    game = act(at_its_turn(duel(STAR)), "run")
    options = game.options()
    game.options()[0]["at"][0] = 99
    for same in (game, copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert same.options() == options


@pytest.mark.parametrize("seed", [-1, 1.5, "3", True, 10**15])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(SceneError, match="seed: expected"):
        start_game(duel(STAR), seed)


def test_a_table_with_no_game_cannot_be_resumed():
    with pytest.raises(SceneError, match="no game in progress"):
        resume_game(duel(STAR))


def test_figures_that_the_rules_give_are_changed_only_by_force():
    game = act(at_its_turn(duel(STAR)), "fire").play({"kind": "answer", "value": False})
    edited = game.options()[0] | {"adjust": {"attack": 50}}
    with pytest.raises(SceneError, match="adjust: the rules give attack"):
        game.play(edited)
    assert "Edited: attack: the players is 50." in game.play(edited | {"force": True}).scene.log[-1].lines


@pytest.mark.parametrize("rules", BOOKS)
def test_a_zone_with_too_little_room_does_not_hold_the_game_up(rules):
    tiny = {"kind": "deployment", "team": "red", "outline": [[0, 0], [2, 0], [2, 2], [0, 2]]}
    game = start_game(battlefield(rules, zone=[tiny]), 1)
    for _ in range(40):
        game = game.play(game.options()[0]) if not game.state.round else game
    assert game.state.round == 1
    assert any(line.startswith("There is no room") for entry in game.scene.log for line in entry.lines)


@pytest.mark.parametrize(("friends", "has_room"), [(["D4"], True), ([[9.7, 9.7], [11.3, 9.7]], False)])
def test_a_respawn_is_listed_beside_a_friend_on_the_marker_until_the_cube_is_full(friends, has_room):
    mates = [soldier(HALO, f"mate-{n}", 0, 0, team="red", at=at) for n, at in enumerate(friends)]
    scene = act(
        at_its_turn(duel(HALO, *mates, b_at=(22, 22), marker=[{"kind": "respawn", "at": "D4"}])), "activate"
    ).scene
    game = resume_game(scene.with_everyone([replace(scene.model("a"), off_table="respawning"), *scene.everyone[1:]]))
    assert bool(listed(game, action="respawn")) is has_room
    if has_room:
        assert {each["text"][-2:] for each in act(game, "respawn").options()} == {"D4"}


def test_an_unfinished_action_is_resumed_only_as_far_as_it_still_fits():
    game = act(at_its_turn(duel(STAR)), "advance").play({"kind": "move", "at": [4.5, 14]})
    resumed = resume_game(game.scene.moved("b", (4.5, 15.5)))
    assert {each["kind"] for each in resumed.options()} == {"move"}


def test_what_a_model_cost_cannot_be_negative():
    scene = duel(STAR, b={"stats": {"health": 1}})
    game = under_way(scene.with_models(replace(scene.model("b"), cost=None)))
    with pytest.raises(SceneError, match="zero or more"):
        game.choose("fire", "a", False, {}, "6 6", "1 1").play({"kind": "answer", "value": -500})


def test_of_two_weapons_with_one_name_play_takes_the_one_that_the_odds_do():
    guns = [{"name": "Gun", "range": 24, "attacks": 1, "damage": damage} for damage in (3, 9)]
    scene = duel(STAR, a={"weapons": guns})
    (attack,) = act(at_its_turn(scene), "fire").play({"kind": "answer", "value": False}).options()
    assert attack["expected"] == tabletop.attack_odds(scene, "a", "b").to_dict()["expected"]


def test_the_usual_weapon_is_one_that_reaches_the_target_that_was_clicked():
    guns = [
        {"name": name, "range": inches, "attacks": 1, "damage": 3} for name, inches in (("Pistol", 9), ("Rifle", 30))
    ]
    game = under_way(duel(STAR, soldier(STAR, "far", 30, 10.5), a={"weapons": guns})).choose("fire", "a")
    assert [usual_answer(game, id) for id in ("b", "far")] == ["Pistol", "Rifle"]
