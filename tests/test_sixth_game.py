"""A new game takes one small file and one line in the list of games, and then gets every answer."""

from pathlib import Path

import pytest

import tabletop
from tabletop.games import RULESETS
from tabletop.opponent.levels import LEVELS
from tabletop.opponent.matches import computer, played
from tests import sixth_game
from tests.play.players import played_at_random
from tests.tables import box, model, scene_text

PLAYER = {"stats": {"move": 6, "aim": 4, "health": 2}, "weapons": [{"name": "Marker", "range": 24, "pellets": 2}]}


@pytest.fixture
def field(monkeypatch, tmp_path):
    monkeypatch.setitem(RULESETS, "paintball", sixth_game.Paintball())
    things = [
        *(box("tower", (4, 1, 4), (4, 12)), box("bunker", (4, 0.5, 0.9), (20, 21))),
        *(model("a", 12, 2, **PLAYER), model("hider", 4, 2, team="red", **PLAYER)),
        *(model(id, x, 22, **PLAYER) for id, x in (("open", 12), ("ducking", 20), ("far", 4))),
    ]
    (tmp_path / "field.toml").write_text(scene_text(*things, rules="paintball"))
    return tabletop.load(tmp_path / "field.toml")


def test_it_takes_under_200_lines():
    assert len(Path(sixth_game.__file__).read_text().splitlines()) < 200


def test_it_gets_rulings(field):
    assert tabletop.line_of_sight(field, "hider", "far").blocked_by == ("tower",)
    assert [tabletop.line_of_sight(field, "a", id).effects for id in ("open", "ducking")] == [(), ("cover",)]


def test_it_gets_routes(field):
    assert tabletop.find_route(field, "a", (12, 8)).in_reach
    assert 11 < tabletop.find_route(field, "hider", (4, 13.1)).cost - 1 < 15


def test_it_gets_threat_maps_and_checks(field):
    spots = tabletop.threat_map(field, "a", step=2).to_dict()["spots"]
    seen_by = {tuple(spot["at"]): spot["seen_by"] for spot in spots}
    assert ("far" in seen_by[5, 9, 0], "far" in seen_by[5, 15, 0]) == (False, True)
    assert tabletop.check_setup(field).faults == ()
    assert [fault.code for fault in tabletop.check_setup(field.moved("a", (12, 8))).faults] == ["outside-zone"]


def test_it_gets_odds(field):
    assert tabletop.attack_odds(field, "a", "open").wounds == pytest.approx((1 / 4, 1 / 2, 1 / 4))
    assert tabletop.attack_odds(field, "a", "ducking").kill == pytest.approx(1 / 9)


def test_it_gets_a_whole_game_that_can_be_saved(field, tmp_path):
    games, chosen = played_at_random(field, seed=1)
    tabletop.save(games[-1].scene, tmp_path / "game.toml")
    result = tabletop.resume_game(tabletop.load(tmp_path / "game.toml")).result
    assert result == games[-1].result
    assert sum(result["score"].values()) == len(games[-1].scene.tray) > 0
    assert {"move", "attack"} <= {option["kind"] for option in chosen}


def test_it_gets_an_opponent(field):
    record = played(field, 1, lambda team: computer(LEVELS["normal"]))
    assert record.winners is not None
    assert record.dealt.total() > 0
