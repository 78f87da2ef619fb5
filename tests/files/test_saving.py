"""Saving keeps what a person wrote, and never loses a file."""

import errno
import os
import shutil
import tomllib
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop
from tabletop import bundled
from tabletop.scene import parsers as read
from tabletop.scene.editing.things import deleted
from tabletop.scene.editing.transforms import duplicated
from tabletop.scene.game import Change, GameState, LogEntry
from tabletop.scene.marker import Marker
from tabletop.scene.terrain import Terrain
from tests.files.samples import EVERYTHING, loaded
from tests.tables import A, table


def saved_text(scene, path):
    tabletop.save(scene, path)
    return path.read_text(encoding="utf-8")


def test_a_scene_comes_back_the_same_and_saves_the_same_again(tmp_path):
    scene = loaded(tmp_path, EVERYTHING)
    first = saved_text(scene, tmp_path / "copy.toml")
    assert tabletop.load(tmp_path / "copy.toml") == scene
    assert saved_text(tabletop.load(tmp_path / "copy.toml"), tmp_path / "copy.toml") == first


def test_comments_and_units_survive_a_move(tmp_path):
    scene = loaded(tmp_path, EVERYTHING).moved("sarge", (5, 2.5)).moved("Zoë", (10, 18))
    text = saved_text(scene, tmp_path / "table.toml")
    kept = ["# Last night's argument", "box = [6, 4, 3]  # measured twice", '["10cm", 6]', "# A friend\n[[model]]"]
    changed = ["at = [5, 2.5, 0]  # by the corner", 'at = ["25.4cm", "18in", 0]']
    assert [line for line in (*kept, *changed) if line not in text] == []


def test_the_defaults_that_a_ruling_rests_on_are_written_out(tmp_path):
    tables = tomllib.loads(saved_text(loaded(tmp_path, EVERYTHING), tmp_path / "table.toml"))
    on_the_bunker = tables["model"][1]
    assert (on_the_bunker["base"], on_the_bunker["height"], on_the_bunker["at"][2]) == ("32mm", 1.4, 3)
    assert (tables["terrain"][3]["thickness"], tables["board"]["size"]) == (0.25, [36, 36])
    assert tables["saved_by"] == f"tabletop {bundled.version()}"


def test_mesh_paths_are_rewritten_for_the_new_folder(tmp_path):
    scene, folder = loaded(tmp_path, EVERYTHING), tmp_path / "mes scènes"
    folder.mkdir()
    assert 'mesh = "../prints/ruin.stl"' in saved_text(scene, folder / "copy.toml")
    assert tabletop.load(folder / "copy.toml") == scene


def test_the_files_own_rules_are_saved_whatever_it_is_judged_under(tmp_path):
    scene = replace(loaded(tmp_path, EVERYTHING), rules="another-game")
    assert 'rules = "star-breach"' in saved_text(scene, tmp_path / "table.toml")


@pytest.mark.parametrize(
    "text",
    [
        'rules = "star-breach"\nmodel = [{ id = "a", team = "r", at = [1, 1] }, { id = "b", team = "x", at = [3, 3] }]',
        'rules = "star-breach"\nboard.size = [30, 30]\n[Model]\nID = "a"\nTeam = "red"\nAt = [1, 1]',
        'rules = "star-breach"\n[[model]]\nid = "a"\nteam = "red"\nat = [\n  1, # x\n  1,\n]\n[model.stats]\nmove = 4\n'
        '[[terrain]]\nbox = [1, 1, 1]\n[[model]]\nid = "b"\nteam = "x"\nat = [3, 3]\n[[model.weapons]]\nname = "Gun"',
    ],
    ids=["inline tables", "dotted keys and capitals", "interleaved and nested"],
)
def test_any_style_of_toml_can_be_saved(tmp_path, text):
    scene = loaded(tmp_path, text).moved("a", (7, 8))
    for variant in (scene, replace(scene, models=(*scene.models, replace(scene.models[0], id="new")))):
        tabletop.save(variant, tmp_path / "copy.toml")
        assert tabletop.load(tmp_path / "copy.toml") == variant


@given(st.randoms(), st.text(min_size=1), st.booleans())
def test_whatever_is_added_removed_or_reordered_is_what_comes_back(tmp_path, dice, notes, has_source):
    scene = loaded(tmp_path, EVERYTHING)
    pieces = dice.sample(scene.terrain.pieces, dice.randrange(6))
    pieces += [replace(piece, id=f"{piece.id} copy", at=(1.5, 2.0, 3.0), notes=notes) for piece in pieces[:2]]
    models = [replace(each, wounds=dice.randrange(3), status=()) for each in dice.sample(scene.models, 3)]
    scene = replace(scene, terrain=Terrain(tuple(pieces)), models=tuple(models), notes=notes, house_rules={})
    tabletop.save(scene if has_source else replace(scene, source=None), tmp_path / "copy.toml")
    again = tabletop.load(tmp_path / "copy.toml")
    assert (again.models, again.notes, again.house_rules) == (scene.models, notes, {})
    assert [(piece.id, piece.at, piece.notes) for piece in again.terrain] == [(p.id, p.at, p.notes) for p in pieces]


def test_a_bundled_map_is_never_overwritten(tmp_path, monkeypatch):
    scene = loaded(tmp_path, EVERYTHING)
    monkeypatch.setattr(bundled, "MAPS", tmp_path.resolve())
    with pytest.raises(tabletop.SceneError, match="bundled map"):
        tabletop.save(scene, tmp_path / "table.toml")


@pytest.mark.parametrize("name", ["table.toml", "table.tabletop"])
@pytest.mark.parametrize(
    ("owner", "step", "cause"),
    [(shutil, "copymode", errno.EACCES), (os, "fsync", errno.ENOSPC), (Path, "replace", errno.EROFS)],
)
def test_a_failure_at_any_step_leaves_the_old_file_whole(tmp_path, monkeypatch, name, owner, step, cause):
    def fail(*_):
        raise OSError(cause, os.strerror(cause))

    scene = table(A)
    (tmp_path / name).write_text("old")
    with monkeypatch.context() as patch:
        patch.setattr(owner, step, fail)
        with pytest.raises(tabletop.SceneError, match=f"{name}: {os.strerror(cause)}. Nothing was changed"):
            tabletop.save(scene, tmp_path / name)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "old")]


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    scene = loaded(tmp_path, EVERYTHING)
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions do not bind root, who may be running this
    with pytest.raises(tabletop.SceneError, match="read-only"):
        tabletop.save(scene, tmp_path / "table.toml")


@pytest.mark.parametrize("notes", ["x" * 5_000_001, "\udc80"], ids=["too long", "not text"])
def test_a_scene_that_could_not_be_opened_again_is_not_saved(tmp_path, notes):
    with pytest.raises(tabletop.SceneError, match="Nothing was changed"):
        tabletop.save(replace(table(A), notes=notes), tmp_path / "table.toml")
    assert list(tmp_path.iterdir()) == []


def test_adding_and_deleting_pieces_keeps_one_blank_line_between_tables(tmp_path):
    scene, path = tabletop.load("refinery"), tmp_path / "table.toml"
    for edit in (deleted, duplicated, deleted):
        tabletop.save(edit(scene, scene.terrain.pieces[3].id), path)
        scene = tabletop.load(path)
    lines = path.read_text().splitlines()
    assert not any(above == line == "" for above, line in pairwise(lines))
    assert all(above == "" or above[0] == "#" for above, line in pairwise(lines) if line == "[[terrain]]")


@given(st.text(), st.text(st.characters(categories=["L", "P", "S"]), min_size=1, max_size=9).map(read.name))
def test_a_game_and_its_log_come_back_whatever_their_words(tmp_path, line, name):
    scene = loaded(tmp_path, EVERYTHING)
    changes = (
        Change("sarge", 0, {"at": (np.float64(0.1) + 0.2, 2.0, 0.0), "off_table": None, "counters": {}, "status": ()}),
        Change("crate", 0, removed=Marker("crate", (1.0, 1.0, 0.0))),
        Change("facade", 3, removed=scene.thing("facade")),
        Change("smoke", None),
    )
    was = {"team_counters": {"red": {}, name: {name: -1}}, "is_over": False, "lists": {}}
    log = (LogEntry(1, "red", line, (line, ""), True, was, changes), LogEntry(0, "", ""))
    scene = replace(scene, game=GameState(2**40, ("red", name), lists={name: (name,)}), log=log)
    for _ in range(2):
        tabletop.save(scene, tmp_path / "game.toml")
        saved, scene = scene, tabletop.load(tmp_path / "game.toml")
        assert scene == saved
    assert scene.source.text.count("# The game in progress.") == 1


def test_a_log_that_is_not_text_is_not_saved(tmp_path):
    scene = replace(table(A), game=GameState(1, ("red",)), log=(LogEntry(1, "red", "\udc80"),))
    with pytest.raises(tabletop.SceneError, match="Nothing was changed"):
        tabletop.save(scene, tmp_path / "game.toml")
