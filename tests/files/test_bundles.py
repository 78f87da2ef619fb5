"""One file that opens on another machine."""

import shutil
import stat
import zipfile

import numpy as np
import pytest
from PIL import Image

import tabletop
from tabletop.files.attachments import files_of
from tabletop.files.importers.any_file import import_into, with_miniature
from tabletop.files.pictures import with_picture
from tests.files.foreign_files import SCHEMA, reloaded, window_frame, write_gltf, write_zip, y_up
from tests.files.samples import EVERYTHING, loaded

BARE = 'rules = "star-breach"\n'


@pytest.fixture
def sent(tmp_path):
    """A scene, and its bundle once all that it was made from is gone. Two of its meshes share a name."""
    home = tmp_path / "mes scènes"
    home.mkdir()
    scene = loaded(home, EVERYTHING)
    window_frame().export(home / "Ruin.stl")
    Image.new("RGB", (40, 40), "red").save(home / "mat.png")
    for file in (home / "Ruin.stl", write_gltf(home / "rocks", y_up(window_frame()))):
        scene = import_into(scene, file, SCHEMA).scene
    scene = with_miniature(with_picture(scene, home / "mat.png"), "sarge", home / "Ruin.stl", SCHEMA)
    tabletop.save(scene, tmp_path / "game.tabletop")
    shutil.rmtree(home)
    return scene, tmp_path / "game.tabletop"


def test_a_bundle_needs_nothing_else_and_can_be_sent_on(sent):
    scene, file = sent
    opened = reloaded(tabletop.load(file).moved("sarge", (5, 5)), file)
    for ours, theirs in zip(scene.terrain, opened.terrain, strict=True):
        assert np.array_equal(ours.placed.solid.triangles, theirs.placed.solid.triangles)
    assert (opened.picture.file.name, opened.model("sarge").at) == ("mat.png", (5, 5, 0))
    assert opened.model("sarge").miniature
    assert "# measured twice" in opened.source.text
    assert list(file.parent.iterdir()) == [file]


def test_saved_as_a_plain_scene_it_brings_its_files_and_overwrites_none(sent, tmp_path):
    (tmp_path / "mat.png").write_text("mine")
    plain = reloaded(tabletop.load(sent[1]), tmp_path / "game.toml")
    assert [file.is_relative_to(tmp_path) for file in files_of(plain)] == [True] * 4
    assert (plain.picture.file.name, (tmp_path / "mat.png").read_text()) == ("mat-2.png", "mine")


def test_a_save_that_fails_leaves_no_copies(sent, tmp_path):
    (tmp_path / "taken.toml").mkdir()
    with pytest.raises(tabletop.SceneError, match=r"taken\.toml"):
        tabletop.save(tabletop.load(sent[1]), tmp_path / "taken.toml")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.tabletop", "taken.toml"]


@pytest.mark.parametrize("name", ["../out.stl", "files/../../out.stl", "..\\out.stl", "C:/out.stl", "{here}/out.stl"])
def test_a_member_that_leads_outside_is_refused(tmp_path, name):
    file = write_zip(tmp_path / "bad.tabletop", {"scene.toml": BARE, name.format(here=tmp_path): "x"})
    with pytest.raises(tabletop.SceneError, match=r"bad\.tabletop: .*out\.stl' leads outside the bundle"):
        tabletop.load(file)
    assert list(tmp_path.iterdir()) == [file]


def test_a_link_is_refused(tmp_path):
    link = zipfile.ZipInfo("files")
    link.external_attr = stat.S_IFLNK << 16
    with pytest.raises(tabletop.SceneError, match="leads outside"):
        tabletop.load(write_zip(tmp_path / "bad.tabletop", {"scene.toml": BARE, link: str(tmp_path)}))


@pytest.mark.parametrize("keys", ['[[terrain]]\nunits = "mm"\nmesh', "[board]\npicture"])
@pytest.mark.parametrize("path", ["../mine.stl", "{here}/mine.stl"])
def test_its_scene_may_name_no_file_outside_it(tmp_path, keys, path):
    window_frame().export(tmp_path / "mine.stl")
    text = f'{BARE}{keys} = "{path.format(here=tmp_path.as_posix())}"'
    with pytest.raises(tabletop.SceneError, match=r"bad\.tabletop: .*leads outside the bundle"):
        tabletop.load(write_zip(tmp_path / "bad.tabletop", {"scene.toml": text}))


@pytest.mark.parametrize(
    ("members", "length", "words"),
    [
        ({"scene.toml": BARE}, 0, "is empty"),
        ({"scene.toml": BARE}, 60, "cut off"),
        ({"readme.txt": "x"}, None, "no scene.toml"),
        ({"scene.toml": BARE + '[[terrain]]\nmesh = "lost.stl"\nunits = "mm"'}, None, "cannot open .*lost.stl"),
    ],
)
def test_a_broken_bundle_is_refused(tmp_path, members, length, words):
    file = write_zip(tmp_path / "bad.tabletop", members)
    file.write_bytes(file.read_bytes()[:length])
    with pytest.raises(tabletop.SceneError, match=f"bad.tabletop.*{words}"):
        tabletop.load(file)


@pytest.mark.parametrize("name", ["again.tabletop", "again.toml"])
def test_the_mesh_of_a_piece_that_play_destroyed_is_kept_for_undo(tmp_path, name):
    removed = '{ id = "ruin", index = 0, terrain = { mesh = "ruin.stl", units = "mm" } }'
    game = f'[game]\nseed = 1\nteams = ["red"]\n[[game.log]]\naction = "blast"\nchanges = [{removed}]'
    members = {"scene.toml": f'rules = "star-breach"\n{game}', "ruin.stl": window_frame().export(file_type="stl")}
    scene = tabletop.load(write_zip(tmp_path / "game.tabletop", members))
    first = scene.log[0].changes[0].removed.shape.file
    tabletop.save(scene, tmp_path / name)
    first.unlink()
    assert tabletop.load(tmp_path / name).log[0].changes[0].removed.top == pytest.approx(3)
