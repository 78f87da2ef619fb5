"""The computer plays legal options to the end of a game, sees nothing hidden, and does the obvious."""

import json
from dataclasses import replace

import pytest
from PIL import Image

import tabletop
from tabletop.cli import main
from tabletop.opponent.advice import advice_for
from tabletop.opponent.levels import LEVELS
from tabletop.opponent.matches import computer, margin_of, played, simulate
from tabletop.planning.scenarios import with_scenario
from tabletop.play.game import Game
from tabletop.play.missing_stats import missing_stats
from tests.play.players import BOOKS, PROFILES, battlefield
from tests.tables import box, model, table

SOLDIER = PROFILES["star-breach"][2] | {"weapons": PROFILES["star-breach"][0]["weapons"], "cost": 40}


def begun(scene, seed=1):
    game = tabletop.start_game(scene, seed)
    while not game.state.round:
        game = game.play(tabletop.advise(game))
    return game


def with_turn(game, team):
    return Game(replace(game.scene, game=replace(game.state, turn=team)))


def action_of(game):
    """The game after the computer has played one whole action."""
    game = game.play(tabletop.advise(game))
    while game.question:
        game = game.play(tabletop.advise(game))
    return game


@pytest.mark.parametrize("rules", BOOKS)
def test_advice_is_one_of_the_options(rules):
    game = tabletop.start_game(battlefield(rules), 2)
    for level in [*LEVELS] * 14:
        if game.team:
            option = tabletop.advise(game, level)
            assert option in game.options()
            game = game.play(option)
    assert game.state.round


@pytest.mark.parametrize("rules", BOOKS)
def test_it_deploys_and_plays_to_the_end_with_nothing_forced(rules):
    scene = battlefield(rules)
    scene = scene.with_everyone(each for each in scene.everyone if each.id[-1] != "2")
    record = played(scene, 3, lambda team: computer(LEVELS["easy" if team == "red" else "normal"]))
    assert record.winners is not None
    assert not record.forced
    assert 0 < record.dealt.total() <= record.taken.total()


@pytest.mark.parametrize("rules", BOOKS)
def test_the_dice_to_come_change_nothing(rules):
    game = begun(battlefield(rules))
    for _ in range(14):
        if game.team and not game.rolls:
            settled = replace(game.settled, game=replace(game.state, seed=game.state.seed + 1))
            other = Game(settled)
            for option in game.action.options if game.question else ():
                other = other.attempt(option)
            assert tabletop.advise(other, "hard") == tabletop.advise(game, "hard")
        game = game.play(tabletop.advise(game)) if game.team else game
        game = game if game.question else Game(game.scene)


def test_face_down_items_and_a_rivals_secret_are_hidden_from_it(monkeypatch):
    seen, secret = [], begun(with_scenario(battlefield("star-breach"), "extermination-order"))
    monkeypatch.setattr("tabletop.opponent.worth.Worth.of_table", lambda _, table: seen.append(table.result) or 0.0)
    tabletop.advise(secret)
    assert {name for scene in seen for name in scene.game.lists if "secret" in name} == {f"{secret.team}'s secret"}
    game = begun(battlefield("halo-flashpoint"))
    game = game.play(game.options()[0])
    seen.clear()
    tabletop.advise(game)
    assert {each.name for scene in seen for each in scene.markers if each.kind == "item"} == {""}


def test_it_shoots_the_enemy_that_it_can_finish_and_says_so():
    foes = model("hale", 14, 10, **SOLDIER), model("hurt", 14, 14, **SOLDIER, wounds=7, name="Lame Jo")
    game = with_turn(begun(table(model("a", 4, 12, team="red", **SOLDIER), *foes)), "red")
    assert "wounds on Lame Jo" in advice_for(game, LEVELS["normal"]).why
    assert any("a attacks hurt" in line for line in action_of(game).lines)


def test_it_goes_round_a_wall_for_the_prize_and_carries_it_home():
    pair = (
        model("a", 12, 2, team="red", **SOLDIER),
        model("b", 1, 23, **SOLDIER | {"weapons": [], "stats": SOLDIER["stats"] | {"move": 0}}),
    )
    scene = with_scenario(table(box("wall", (9, 0.5, 9), (12, 8)), *pair, board={"size": [24, 24]}), "steal-the-beacon")
    game = begun(scene)
    while game.team:
        game = action_of(game)
    assert any("retrieving the beacon" in line for entry in game.log for line in entry.lines)
    assert game.result["winners"] == ["red"]


def test_bad_input_is_named():
    game = begun(battlefield("breachstorm"))
    with pytest.raises(tabletop.SceneError, match=r"level.*hard"):
        tabletop.advise(game, "herd")
    with pytest.raises(tabletop.SceneError, match="game is over"):
        tabletop.advise(Game(replace(game.scene, game=replace(game.state, is_over=True))))


def test_missing_stats_are_named():
    lame = SOLDIER | {"stats": {"health": 8}, "weapons": [{"name": "Stick", "range": 9}]}
    (gap,) = missing_stats(table(model("a", 4, 4, team="red", **SOLDIER), model("b", 9, 9, **lame, name="Bo")))
    assert gap == "In blue's force, Bo lacks its move, initiative, the Stick's damage and armor."
    assert not any(missing_stats(battlefield(rules)) for rules in BOOKS)


def test_the_margin_of_error_is_wilsons():
    assert margin_of(45, 50) == pytest.approx((0.786, 0.957), abs=0.001)
    assert margin_of(0, 10) == pytest.approx((0.0, 0.278), abs=0.001)


def test_simulate_reports_wins_and_wounds_and_one_seed_gives_one_result(tmp_path, capsys):
    pair = model("a", 4, 4, team="red", **SOLDIER), model("b", 4, 14, **SOLDIER, name="Bo")
    tabletop.save(scene := table(*pair, board={"size": [9, 18]}), file := tmp_path / "duel.toml")
    with pytest.raises(SystemExit, match="0"):
        main(
            ["simulate", str(file), "--games", "3", "--level", "blue=easy", "--json", "--png", str(tmp_path / "a.png")]
        )
    found = json.loads(capsys.readouterr().out)
    assert found == simulate(scene, 3, 1, {"red": LEVELS["normal"], "blue": LEVELS["easy"]}).to_dict()
    assert sum(each["wins"] for each in found["teams"]) + found["draws"] == 3
    assert found["models"][0]["dealt"] == found["models"][1]["taken"] > 0
    assert Image.open(tmp_path / "a.png").width == 900


@pytest.mark.parametrize(
    ("words", "problem"),
    [(["--games", "0"], "from 1 to"), (["--level", "pink=easy"], "pink"), (["--png", "no/such.png"], "no folder")],
)
def test_simulate_refuses_bad_input_before_it_plays(words, problem, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["simulate", "refinery", *words])
    assert problem in capsys.readouterr().err
