"""Opening, saving and closing in a real window lose nothing."""

import errno
from pathlib import Path

import pytest
from PIL import Image

import tabletop
from tabletop import bundled
from tabletop.app.dialogs.dialog import Message
from tests.tables import A, B, model, scene_text, table


def drop(player, file):
    player.window.native.dispatch_event("on_file_drop", 0, 0, [str(file)])
    player.settle()


def test_saving_a_bundled_map_asks_for_a_name_and_never_overwrites_it(player, tmp_path):
    original = bundled.maps()[bundled.FIRST_MAP]
    text = original.read_text()
    player.sit_down_at(tabletop.load(bundled.FIRST_MAP))
    player.press("n", "Right", "ctrl+s")
    player.type(f"{original}\n")
    assert player.reads("bundled maps, which are never overwritten")
    player.press("Escape", "ctrl+s")
    player.type("mine\n")
    assert tabletop.load(tmp_path / "mine.toml").models == player.app.scene.models
    assert original.read_text() == text


def test_a_file_is_opened_from_the_picker(player, tmp_path):
    (tmp_path / "club").mkdir()
    (tmp_path / "club" / "duel.toml").write_text(scene_text(A, model("c", 9, 9), name="Duel"))
    player.sit_down_at(table(A, B))
    player.press("ctrl+o")
    player.use("##club", "##duel.toml", "Open")
    player.wait_for(lambda: player.app.scene.name == "Duel")


def test_a_bad_file_is_explained_and_the_table_stays(player, tmp_path):
    (tmp_path / "bad.toml").write_text(scene_text(model("a", 1, 1, hieght=2)))
    scene = table(A, B)
    player.sit_down_at(scene)
    drop(player, tmp_path / "bad.toml")
    player.wait_for(lambda: player.reads("Did you mean 'height'?"))
    assert player.reads("bad.toml")
    assert player.app.scene is scene


def test_closing_with_unsaved_work_asks_first(player, tmp_path):
    file = tmp_path / "game.toml"
    file.write_text(scene_text(A, B))
    player.sit_down_at(tabletop.load(file))
    player.press("n", "Up", "ctrl+q")
    player.use("Cancel")
    assert not player.app.is_closing
    player.press("ctrl+q", "Return")
    assert player.app.is_closing
    assert tabletop.load(file).model("a").at == (6, 18.1, 0)


@pytest.fixture
def changed_file(player, tmp_path):
    """Open in the window, with a change that is not saved."""
    file = tmp_path / "game.toml"
    file.write_text(scene_text(A, B))
    player.sit_down_at(tabletop.load(file))
    player.press("n", "Up")
    return file


def test_closing_twice_asks_once(player, changed_file):
    for _ in range(2):
        player.window.native.dispatch_event("on_close")
        player.settle()
    player.press("Escape")
    assert (player.app.dialog, player.app.is_closing) == (None, False)


def test_a_full_disk_leaves_the_old_file_and_asks_for_another_place(player, changed_file, monkeypatch, tmp_path):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        player.press("ctrl+q", "Return")
        assert player.reads("No space left on device")
        assert not player.app.is_closing
    assert [*tmp_path.iterdir()] == [changed_file]
    assert changed_file.read_text() == scene_text(A, B)
    player.type("elsewhere\n")
    assert player.app.is_closing
    assert tabletop.load(tmp_path / "elsewhere.toml").model("a").at == (6, 18.1, 0)


def test_declining_to_replace_a_file_goes_back_for_another_name(player, changed_file, tmp_path):
    (tmp_path / "theirs.toml").write_text("# Theirs")
    player.press("ctrl+shift+s")
    player.type("theirs\n")
    player.press("Escape")
    player.type("mine\n")
    assert (tmp_path / "theirs.toml").read_text() == "# Theirs"
    assert player.app.document.path == tmp_path / "mine.toml"


def test_a_picture_of_the_ruling_is_saved(player, tmp_path):
    player.sit_down_at(table(A, B))
    player.press("n", "space", "ctrl+p")
    player.type("proof\n")
    assert Image.open(tmp_path / "proof.png").size == (1600, 900)


def test_a_fault_in_the_window_saves_a_copy_and_is_shown(player, monkeypatch, caplog):
    player.sit_down_at(table(A, B))
    monkeypatch.setattr("tabletop.app.panels.selection.rings_section", lambda app: 1 / 0)
    player.press("n")
    assert isinstance(player.app.dialog, Message)
    assert player.reads("ZeroDivisionError")
    assert len(tabletop.load(Path(player.app.dialog.text.rpartition(" is in ")[2])).models) == 2
    player.press("Return")
    assert player.app.dialog is None
    player.press("n")
    assert player.reads("ZeroDivisionError")
    caplog.clear()


def test_a_fault_in_saving_itself_does_not_close_the_window(player, changed_file, monkeypatch, caplog):
    monkeypatch.setattr("tabletop.files.scene_writer.write_scene", lambda *_: {}["key"])
    player.press("ctrl+s")
    assert player.reads("A spare copy could not be saved")
    assert player.app.document.is_modified
    caplog.clear()


def test_the_question_mark_lists_the_keys(player):
    player.sit_down_at(table(A, B))
    player.press("question")
    assert player.reads("Top view")
    player.press("Escape")
    assert player.app.dialog is None
