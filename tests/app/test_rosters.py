"""Forces built in a real window, and brought to its table."""

from pathlib import Path

import pytest

import tabletop
from tabletop import bundled
from tabletop.app.forces.editor import RosterEditor
from tabletop.app.gui.forms import stat_text, typed_stat
from tabletop.games import RULESETS
from tests.app.gaming import catch_up, start_between_friends
from tests.app.test_files import drop
from tests.files.builders_files import FIRETEAM
from tests.rosters import read_roster
from tests.tables import A, B, scene_text, table

ROSTER = 'rules = "star-breach"\nfaction = "Legion of Mankind"\n[[model]]\nprofile = "Private"\ncount = 2\n'


def open_editor(player, scene=None):
    player.sit_down_at(scene or table(A, B))
    player.use("Game", "Build a force…")
    player.wait_for(lambda: isinstance(player.app.dialog, RosterEditor))
    player.settle()
    player.use("##faction", "Legion of Mankind")
    return player.app.dialog


def muster(player):
    player.use("Muster")
    player.wait_for(lambda: player.app.dialog is None)
    player.settle()


def test_a_force_is_built_costed_saved_and_mustered(player, tmp_path):
    editor = open_editor(player)
    player.use("##profile Private", "##count")
    one = RULESETS[editor.roster.rules].costing.spent_on(editor.roster)
    player.type("3\n")
    assert player.reads(f"3 models · {3 * one:g}")
    assert player.reads("alpha")
    player.use("##move")
    player.type("far\n")
    assert player.reads("far")
    player.use("##move")
    player.type("7\n")
    player.use("##add weapons", "Bolt Pistol", "Put on the table…", "Save")
    player.type("legion\n")
    player.settle()
    muster(player)
    assert read_roster(tmp_path / "legion.toml") == editor.roster
    reds = [model for model in player.app.scene.models if model.team == "red"]
    assert [(model.stats["move"], model.weapons[-1].name) for model in reds] == [(7, "Bolt Pistol")] * 3
    player.press("ctrl+z")
    assert player.app.scene == table(A, B)


def test_backing_out_of_a_question_never_loses_the_force(player):
    editor = open_editor(player)
    player.use("##profile Private", "Close", "Save")
    player.press("Escape")
    assert player.app.dialog is editor
    assert len(editor.roster.members) == 1
    player.use("Close", "Don't save")
    assert player.app.dialog is None


def test_a_dropped_roster_waits_in_the_tray_and_is_deployed_with_the_mouse(player, tmp_path):
    player.sit_down_at(table(A, B))
    (tmp_path / "legion.toml").write_text(ROSTER)
    drop(player, tmp_path / "legion.toml")
    player.wait_for(lambda: player.reads("2 models"))
    player.use("Keep them in the tray")
    muster(player)
    start_between_friends(player)
    if player.app.document.game.prompt.team == "blue":
        player.press("Return")
    player.use("##able red-private-1", "Deploy")
    player.point_at((12, 18, 0))
    catch_up(player)
    assert player.reads("not within red's deployment zone")
    (zone,) = (zone for zone in player.app.scene.zones if zone.team == "red")
    middle = [sum(lengths) / len(lengths) for lengths in zip(*zone.outline, strict=True)]
    player.click((*middle, 0))
    catch_up(player)
    assert [model.id for model in player.app.scene.tray] == ["red-private-2"]


def test_closing_the_window_asks_about_an_unsaved_force(player):
    open_editor(player)
    player.use("A model of my own")
    player.window.native.dispatch_event("on_close")
    player.settle()
    assert not player.app.is_closing
    player.use("Don't save")
    assert player.app.is_closing


def test_a_force_is_still_asked_about_from_under_another_dialog(player):
    editor = open_editor(player)
    player.use("A model of my own", "Put on the table…", "Don't save")
    player.window.native.dispatch_event("on_close")
    player.settle()
    assert player.reads(f"{editor.roster.name} has changes that are not saved")
    player.press("Escape", "Escape")
    assert player.app.dialog is editor


def test_a_force_never_silently_replaces_a_table(player, tmp_path):
    file = tmp_path / "game.toml"
    file.write_text(scene_text(A, B))
    open_editor(player, tabletop.load(file))
    player.use("A model of my own", "Save")
    player.type(f"{bundled.maps()[bundled.FIRST_MAP].with_name('no-such-map.toml')}\n")
    assert player.reads("never overwritten")
    player.type(f"{file}\n")
    assert player.reads("game.toml is already there")


def test_a_fault_saves_a_copy_of_the_force_too(player, monkeypatch, caplog):
    editor = open_editor(player)
    monkeypatch.setattr("tabletop.app.forces.editor.MemberForm", lambda *_: [][0])
    player.use("A model of my own")
    assert read_roster(Path(player.app.dialog.text.rpartition(" is in ")[2])) == editor.roster
    caplog.clear()


@pytest.mark.parametrize(
    ("typed", "kind", "numbers"),
    [
        *((typed, "pair", ["1", "2"]) for typed in ("1/2", "1-2", "1 - 2", "1, 2", "1:2")),
        ("-1/-2", "pair", ["-1", "-2"]),
        *((typed, "pairs", [["2", "6"], ["5", "10"]]) for typed in ("2/6, 5/10", "2/6 5/10", "2-6; 5-10;")),
    ],
)
def test_pairs_are_read_however_they_are_parted(typed, kind, numbers):
    assert typed_stat(typed, kind) == numbers
    assert typed_stat(stat_text(numbers), kind) == numbers


def test_a_builders_roster_is_reported_on_and_cannot_be_lost(player, tmp_path):
    player.sit_down_at(table(A, B))
    (tmp_path / "team.ros").write_text(FIRETEAM, "utf-8")
    drop(player, tmp_path / "team.ros")
    player.wait_for(lambda: player.reads("Spare Cell is not in our lists"))
    player.use("Open it in the builder", "Put on the table…")
    assert player.reads("Lantern has changes that are not saved")
    player.use("Don't save")
    muster(player)
    assert player.app.scene.model("red-sgt.-ibère").stats["shields"] == 2


def test_a_campaign_records_a_mission_and_is_saved_with_the_force(player, tmp_path):
    editor = open_editor(player)
    player.use("##game", "Xenotactics 0.9.8", "##profile Eldara", "Campaign…", "Begin a campaign", "Type in real dice")
    player.use("Record a mission", "won", "OK", "Eldara", "OK")
    for face in "78":
        player.use("##faces")
        player.type(f"{face}\n")
    player.use("move -2")
    assert player.reads("Reputation 11 · 7 experience · 502 gc to spend")
    player.use("Close", "Save as…")
    player.type("eldara\n")
    assert read_roster(tmp_path / "eldara.toml") == editor.roster
    assert editor.roster.members[0].figure.stats["move"] == 3
