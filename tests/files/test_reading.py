"""Scene files as people write them, well and badly."""

import codecs

import numpy as np
import pytest

import tabletop
from tabletop.scene.units import inches
from tests.files.samples import EVERYTHING, loaded
from tests.tables import A, box, model, table


@pytest.mark.parametrize(
    ("typed", "length"),
    [
        *[(typed, 2) for typed in (2, "2", "2 inches", '2"', "2”", "2''", "50.8mm", "5,08 CM", " 2 In. ", "0.0508 m")],
        *[(typed, 3.125) for typed in ("3 1/8in", "3-1/8”", "3⅛", "25/8")],
        *[("3ft", 36), ("3' 6\"", 42), ("-1/2in", -0.5), (".5in", 0.5), ("25,4\u00a0millimetres", 1)],
    ],
)
def test_lengths(typed, length):
    assert inches(typed) == pytest.approx(length)


@pytest.mark.parametrize("typed", ["", "tall", "3 cubits", "1/0", "1,000mm", "nan", float("inf"), True, [1], 10**400])
def test_what_is_no_length(typed):
    with pytest.raises(tabletop.SceneError):
        inches(typed)


@pytest.mark.parametrize(
    "save",
    [
        pytest.param(lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(), id="notepad"),
        pytest.param(lambda text: text.encode("utf-16"), id="utf-16"),
        pytest.param(lambda text: text.encode("utf-16-be"), id="utf-16 with no mark"),
        pytest.param(lambda text: text.encode("cp1252"), id="windows code page"),
        pytest.param(lambda text: text.replace("\n", "\r").encode(), id="old mac"),
        pytest.param(lambda text: text.replace('= "red"', "= “red”").encode(), id="curly quotes"),
        pytest.param(lambda text: text.replace(" = ", "\u00a0= ").encode(), id="no-break spaces"),
        pytest.param(lambda text: text.replace("height", "Height").replace("[[model", "[[MODEL").encode(), id="caps"),
        pytest.param(lambda text: text.replace("star-breach", " Star Breach").encode(), id="the game's title"),
        pytest.param(
            lambda text: text.replace("armor", "armour").replace('"smoke"]', '"SMOKE "]').encode(), id="words"
        ),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, save):
    clean = loaded(tmp_path, EVERYTHING)
    (tmp_path / "table.toml").write_bytes(save(EVERYTHING))
    assert tabletop.load(tmp_path / "table.toml") == clean


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("height = 1.4", "hieght = 1.4", ["sarge", "hieght", "'height'"]),
        ('["smoke"]', '["smok"]', ["fog", "traits", "'smoke'"]),
        ('["smoke"]', '["lava"]', ["fog", "traits", "difficult"]),
        ('id = "bunker"', 'id = "sarge"', ["sarge", "2 times"]),
        ("at = [4, 2]", "at = [nan, 2]", ["sarge", "at", "nan"]),
        ("at = [4, 2]", "at = [4,5, 2,5]", ["sarge", "at", "point"]),
        ("at = [4, 2]", 'at = "C4"', ["sarge", "at", "cubes"]),
        ("box = [6, 4, 3]", "box = [6, 0, 3]", ["bunker", "box", "positive"]),
        ("box = [6, 4, 3]", "box = [6, 4]", ["bunker", "box", "[x, y, height]"]),
        ("box = [6, 4, 3]", "", ["bunker", "no shape"]),
        ("box = [6, 4, 3]", "box = [6, 4, 3]\ncylinder = [1, 1]", ["bunker", "box and cylinder"]),
        ("box = [6, 4, 3]", "box = [6, 4, 3]\nheight = 2", ["bunker", "height"]),
        ("[28, 11]]", "[24, 11], [30, 11]]", ["rubble", "outline", "crosses itself"]),
        ("along = 3", "along = 30", ["facade", "along", "beyond"]),
        ('base = "32mm"', "base = 32", ["sarge", "base", '"32mm"']),
        ('base = "32mm"', "base = 32mm", ["line", "quotes"]),
        ('base = "32mm"', "base = [1, 2]", ["sarge", "base_shape"]),
        ("height = 1.4", "height = 1,4", ["line", "point"]),
        ('team = "blue"', "", ["Zoë", "team", "missing"]),
        ("initiative", "agility", ["sarge", "stats", "agility", "initiative"]),
        ("damage", "damge", ["sarge", "weapons", "'damage'"]),
        ("format = 1", "format = 2\nnovelty = 1", ["format", "update tabletop"]),
        ("star-breach", "chess", ["chess", "star-breach"]),
        ("prints/ruin.stl", "lost.stl", ["ruin", "lost.stl"]),
        ('units = "mm"', "", ["ruin", "units"]),
        ("short_storeys_count = true", 'short_storeys_count = "perhaps"', ["short_storeys_count", "true"]),
        ('["red", "green"]', '["red", "gren"]', ["allies", "'green'"]),
    ],
)
def test_an_error_names_the_file_the_id_and_the_key(tmp_path, old, new, words):
    assert old in EVERYTHING
    with pytest.raises(tabletop.SceneError) as refusal:
        loaded(tmp_path, EVERYTHING.replace(old, new))
    assert [word for word in ("table.toml", *words) if word not in str(refusal.value)] == []


@pytest.mark.parametrize("content", [b"", b"\x89PNG\0\0", b"a = " + b"[" * 5000, b"a = " + b"9" * 5000])
def test_a_file_that_is_no_scene_is_refused(tmp_path, content):
    (tmp_path / "odd.toml").write_bytes(content)
    with pytest.raises(tabletop.SceneError, match=r"odd\.toml"):
        tabletop.load(tmp_path / "odd.toml")


def test_a_model_needs_only_an_id_a_team_and_a_place():
    (plain,) = table({"id": 7, "team": "red", "at": [1, 2]}).models
    assert (plain.id, plain.at, plain.base[0], plain.height) == ("7", (1, 2, 0), 32 / 25.4, 1.4)


def test_teams_that_differ_are_enemies_unless_allied():
    others = [model(team, 1, 1, team=team) for team in ("RED", "green", "blue")]
    scene = table(A, *others, allies=[["red", "Green"]])
    assert [enemy.id for enemy in scene.enemies_of(scene.models[0])] == ["blue"]


@pytest.mark.parametrize(
    ("traits", "is_body"),
    [((), True), (("destructible",), True), (("cover",), True), (("obscuring",), False), (("hiding", "wall"), True)],
)
def test_a_piece_is_a_body_unless_it_has_only_area_traits(traits, is_body):
    assert table(box("piece", (1, 1, 1), (5, 5), *traits)).terrain.pieces[0].is_body is is_body


@pytest.mark.parametrize(
    ("opening", "cubic_inches"),
    [
        ({"along": 2, "width": 1, "sill": 1, "height": 1}, 11.5),
        ({"along": 2, "width": 1, "height": 2}, 11),
        ({"along": 4, "width": 2, "sill": 2, "height": 5}, 11),
        ({"along": 7.5, "width": 1, "sill": 1, "height": 1}, 11.5),
    ],
    ids=["window", "door", "broken corner", "notch in the end"],
)
def test_an_opening_takes_its_share_of_a_mitred_wall(opening, cubic_inches):
    wall = {"id": "wall", "wall": [[0, 0], [4, 0], [4, 4]], "height": 3, "thickness": 0.5, "openings": [opening]}
    solid = table(wall).terrain.pieces[0].placed.solid
    assert np.linalg.det(solid.triangles).sum() / 6 == pytest.approx(cubic_inches, abs=1e-4)
    assert solid.surface.faces["closed"].all()


def test_a_scene_may_be_pasted_with_its_code_fence(tmp_path):
    (tmp_path / "chat.toml").write_text('```toml\nrules = "star-breach"\nnotes = """\n```\n"""\n```\n')
    assert tabletop.load(tmp_path / "chat.toml").notes == "```\n"
