"""Nothing is lost to another program or to a crash, in a real window."""

import subprocess
import sys
import time

import pytest

import tabletop
from tabletop.app.autosaver import Autosaver
from tabletop.app.recovery import offer_recovery
from tabletop.files.drafts import all_drafts
from tests.app.test_rosters import open_editor
from tests.rosters import read_roster
from tests.tables import A, B, model, scene_text, table

THEIRS = scene_text(A, model("b", 30, 30))


@pytest.fixture
def file(player, tmp_path):
    file = tmp_path / "game.toml"
    file.write_text(scene_text(A, B))
    player.sit_down_at(tabletop.load(file))
    return file


def edit_here_and_there_and_save(player, file):
    player.press("n", "Up")
    file.write_text(THEIRS)
    player.press("ctrl+s")
    assert player.reads("Another program has changed game.toml")
    assert file.read_text() == THEIRS
    return player.app.scene.models


def test_an_outside_edit_survives_ctrl_s_and_enter(player, file):
    file.with_name("game (mine).toml").write_text("# taken")
    mine = edit_here_and_there_and_save(player, file)
    player.press("Return")
    assert file.read_text() == THEIRS
    assert tabletop.load(file.with_name("game (mine 2).toml")).models == mine
    assert not player.app.document.is_modified


def test_the_player_may_reload_instead(player, file):
    edit_here_and_there_and_save(player, file)
    player.use("Reload")
    player.wait_for(lambda: player.app.scene == tabletop.load(file))
    assert file.read_text() == THEIRS


def test_or_overwrite_and_then_is_not_asked_again(player, file):
    mine = edit_here_and_there_and_save(player, file)
    player.use("Overwrite")
    assert tabletop.load(file).models == mine
    file.write_bytes(file.read_bytes())
    player.press("Up", "ctrl+s")
    assert tabletop.load(file).models == player.app.scene.models != mine


def test_with_no_unsaved_edits_the_window_follows_the_file_and_keeps_its_view(player, file):
    player.press("n", "t")
    view = player.app.viewpoint
    file.write_text(THEIRS)
    player.wait_for(lambda: player.app.scene.model("b").at[0] == 30)
    assert (player.app.viewpoint, player.app.selected.id) == (view, "a")


def test_with_unsaved_edits_it_only_says_so(player, file):
    player.press("n", "Up")
    mine = player.app.scene
    file.write_text(THEIRS)
    player.wait_for(lambda: player.reads("Saving will ask"))
    assert player.app.scene is mine


def test_an_outside_edit_that_makes_no_sense_is_explained_and_still_not_overwritten(player, file):
    file.write_text("rules = ")
    player.wait_for(lambda: player.reads("The table is as it was"))
    player.press("Return", "ctrl+s")
    assert player.reads("Another program has changed")
    assert file.read_text() == "rules = "


def test_a_force_follows_its_file_and_does_not_overwrite_an_outside_edit(player, tmp_path):
    editor, file = open_editor(player), tmp_path / "ours.toml"
    player.use("##profile Private", "Save")
    player.type("ours\n")
    file.write_text(f'notes = "one"\n{file.read_text()}')
    player.wait_for(lambda: editor.roster.notes == "one")
    player.use("Duplicate")
    file.write_text(file.read_text().replace("one", "two", 1))
    player.use("Save", "Keep both")
    assert (read_roster(file).notes, len(read_roster(tmp_path / "ours (mine).toml").members)) == ("two", 2)


def crash_and_carry_on(player):
    player.app.dialog_autosaver.close(is_wanted=True)
    player.app.dialog_autosaver = Autosaver(None)
    player.sit_down_at(table(A, B))
    offer_recovery(player.app)
    player.window.wake()
    player.settle()
    player.use("Carry on")


def test_a_force_comes_back_after_a_crash(player):
    editor = open_editor(player)
    player.use("##profile Private")
    crash_and_carry_on(player)
    assert player.app.dialog is not editor
    assert player.app.dialog.roster == editor.roster
    player.use("Close", "Don't save")
    player.wait_for(lambda: not all_drafts())


def test_a_half_typed_dispute_comes_back_after_a_crash(player):
    player.sit_down_at(table(A, B))
    player.press("q")
    player.type("12\t5\t-1 1/")
    typed = player.app.dialog._form.dispute
    crash_and_carry_on(player)
    assert player.app.dialog._form.dispute == typed
    assert typed.obstacles[0].side == "-1 1/"
    player.press("Escape")
    player.wait_for(lambda: not all_drafts())


def test_unsaved_edits_come_back_after_a_kill_and_are_saved_to_their_own_file(screen, tmp_path):
    from tests.app.player import PATIENCE, xdotool

    def wait_for(condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.1)

    file = tmp_path / "killed.toml"
    file.write_text("# ours\n" + scene_text(A, B))
    command = [sys.executable, "-m", "tabletop", file]
    with subprocess.Popen(command) as program:
        try:
            xdotool("search", "--sync", "--name", "killed.toml - tabletop", "windowfocus", "key", "n", "Up")
            wait_for(all_drafts)
        finally:
            program.kill()
    edited = tabletop.load(all_drafts()[0]).models
    assert edited != tabletop.load(file).models
    with subprocess.Popen(command) as program:
        try:
            xdotool("search", "--sync", "--name", "killed.toml - tabletop", "windowfocus", "sleep", 2, "key", "Return")
            xdotool("search", "--sync", "--name", r"killed.toml \* - tabletop")
            xdotool("key", "ctrl+s")
            wait_for(lambda: not all_drafts())
        finally:
            program.kill()
    assert tabletop.load(file).models == edited
    assert file.read_text().startswith("# ours")
