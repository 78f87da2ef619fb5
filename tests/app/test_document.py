"""Looking back through a game loses none of it, and neither does an edit at the wrong moment."""

import pytest

import tabletop
from tabletop.app.document import Document
from tabletop.files.drafts import drafts_folder
from tabletop.scene.board import Zone
from tabletop.scene.editing.things import put

from ..play.duels import STATS, duel, under_way

STAR = next(iter(STATS))
ZONE = Zone("square", "objective", ((1.0, 1.0), (3.0, 1.0), (3.0, 3.0)))


@pytest.fixture
def document(tmp_path):
    tabletop.save(under_way(duel(STAR)).choose("down", "a").scene, tmp_path / "game.toml")
    opened = Document(tabletop.load(tmp_path / "game.toml"))
    yield opened
    opened.autosaver.close()


def test_a_replay_is_no_change_and_saving_during_one_keeps_the_whole_game(document):
    whole = document.settled
    document.replay_to(1)
    document.undo()
    assert not document.scene.log
    assert not document.is_modified
    document.save(document.path)
    assert tabletop.load(document.path) == whole


def test_the_autosave_holds_the_whole_game_during_a_replay(document):
    document.commit("move b", document.settled.moved("b", (20, 20)))
    whole = document.settled
    document.replay_to(0)
    document.autosaver.close(is_wanted=True)
    document.autosaver.close = lambda: None
    assert [tabletop.load(each) for each in drafts_folder().glob("*.toml")] == [whole]


def test_a_replay_comes_back_to_edits_that_are_not_in_the_log(document):
    document.commit("adding a zone", put(document.settled, ZONE))
    edited = document.settled
    document.replay_to(0)
    assert document.is_modified
    document.replay_to(len(edited.log))
    assert document.scene == edited


def test_what_is_undone_is_not_saved_and_playing_on_drops_later_actions(document):
    whole = document.settled
    document.undo()
    assert document.is_modified
    assert document.kept.log == whole.log[:-1]
    document.replay_to(len(whole.log))
    assert not document.is_modified
    document.replay_to(1)
    document.commit("move b", document.settled.moved("b", (20, 20)))
    assert [each.action for each in document.kept.log] == [whole.log[0].action, "By hand: move b"]


def test_neither_an_edit_nor_a_replay_cancels_the_action_under_way(document):
    document.undo()
    document.play(asking := document.game.choose("advance", "a", (5, 10.5)))
    with pytest.raises(tabletop.SceneError, match="middle of an action"):
        document.commit("adding a zone", put(document.settled, ZONE))
    with pytest.raises(tabletop.SceneError, match="middle of an action"):
        document.replay_to(0)
    assert document.game is asking
