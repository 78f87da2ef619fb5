"""Line ends, locked files, drafts, preferences, and a game whose removed mesh is gone."""

from dataclasses import replace
from pathlib import Path

import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st

import tabletop
from tabletop import SceneError, bundled
from tabletop.app.document import Document
from tabletop.app.screen_fit import SCALES, InterfaceSize
from tabletop.files import drafts
from tabletop.files.rosters.roster_file import write_roster
from tabletop.files.versions import FileVersion
from tabletop.scene.dispute import Dispute, Obstacle
from tabletop.scene.terrain import Terrain
from tabletop.scene.undoing import undone
from tests.rosters import read_roster
from tests.tables import A, B, scene_text

CRATE = {"id": "crate", "mesh": "crate.stl", "units": "in", "at": [12, 12]}


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_a_file_keeps_its_line_ends(tmp_path, end):
    table, force = tmp_path / "table.toml", tmp_path / "force.toml"
    table.write_bytes(f'notes = """one\ntwo"""\n{scene_text(A, B)}'.encode().replace(b"\n", end))
    force.write_bytes(b'rules = "star-breach"\n[[model]]\nprofile = "Private"\n'.replace(b"\n", end))
    tabletop.save(tabletop.start_game(tabletop.load(table).moved("a", (3, 3))).scene, table)
    write_roster(replace(read_roster(force), name="Ours"), force)
    for raw in (table.read_bytes(), force.read_bytes()):
        assert raw.count(end) == raw.count(b"\n")
        assert raw.count(b"\r") == raw.count(b"\n") * (b"\r" in end)
    assert tabletop.load(table).notes == "one\ntwo"


@pytest.mark.parametrize("refusals", [3, 1000])
def test_a_save_waits_a_while_for_a_file_that_another_program_holds(tmp_path, monkeypatch, refusals):
    file, tries, rename = tmp_path / "table.toml", [], Path.replace
    file.write_text("old")

    def locked(draft, target):
        tries.append(target)
        if len(tries) <= refusals:
            raise PermissionError(13, "Access is denied")
        rename(draft, target)

    monkeypatch.setattr(Path, "replace", locked)
    if refusals > 100:
        with pytest.raises(SceneError, match=r"Another program may have it open\. Nothing was changed"):
            tabletop.save(tabletop.load("refinery"), file)
    else:
        tabletop.save(tabletop.load("refinery"), file)
    assert (file.read_text("utf-8") == "old") == (refusals > 100)
    assert [*tmp_path.iterdir()] == [file]


def test_a_game_opens_although_a_mesh_that_was_removed_in_it_is_gone(tmp_path):
    mesh, file = tmp_path / "crate.stl", tmp_path / "game.toml"
    mesh.write_bytes(stl := trimesh.creation.box((2, 2, 2)).export(file_type="stl"))
    file.write_text(scene_text(A, B, CRATE))
    document = Document(tabletop.start_game(tabletop.load(file)).scene)
    document.commit("deleting the crate", replace(document.settled, terrain=Terrain()))
    document.save(file)
    document.autosaver.close()
    mesh.unlink()
    for path in (tmp_path / "game.tabletop", file):
        tabletop.save(tabletop.load(file), path)
        game = tabletop.resume_game(tabletop.load(path))
        assert game.scene.models == document.settled.models
        with pytest.raises(SceneError, match=r"crate\.stl is gone"):
            undone(game.scene)
    mesh.write_bytes(stl)
    assert [piece.top for piece in undone(tabletop.load(file)).terrain] == [2]


def test_a_game_autosaved_by_the_first_release_is_still_offered():
    drafts.drafts_folder().mkdir()
    tabletop.save(tabletop.load("refinery"), file := drafts.drafts_folder() / "game-0123456789ab.toml")
    assert (drafts.all_drafts(), drafts.read_note(file).kind) == ([file], "game")


def damage(file, data):
    raw = file.read_bytes()
    start, length = data.draw(st.integers(0, len(raw))), data.draw(st.integers(0, 20))
    file.write_bytes(raw[:start] + data.draw(st.binary(max_size=6)) + raw[start + length :])


@given(st.text(), st.text(), st.data())
def test_a_draft_reads_back_and_a_damaged_one_is_read_or_refused(text, name, data):
    typed = Dispute("star-breach", text, (Obstacle(text, sill=0.0),))
    path, note = drafts.new_draft(), drafts.Note("dispute", name, FileVersion(Path("é.toml"), "00"))
    drafts.write_draft(drafts.Draft(typed, note), path)
    assert (drafts.read_dispute_draft(path), drafts.read_note(path)) == (typed, note)
    for file in (path, path.with_suffix(".json")):
        damage(file, data)
    assert drafts.read_note(path).kind in drafts.KINDS
    try:
        outcome = isinstance(drafts.read_dispute_draft(path), Dispute)
    except SceneError as error:
        outcome = path.name in str(error)
    assert outcome


@given(st.sampled_from(SCALES), st.data())
def test_damaged_preferences_still_give_a_usable_interface(scale, data):
    InterfaceSize().choose(scale)
    assert InterfaceSize().chosen == scale
    damage(bundled.data_folder() / "preferences.toml", data)
    assert SCALES[0] <= InterfaceSize().chosen <= SCALES[-1]
