"""Whatever is done to a file, reading it gives a scene or a SceneError that names it."""

import copy
import io
import json
import tomllib
from pathlib import Path

import pytest
import rtoml
import tomlkit
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import tabletop
from tabletop.files.kit import own_kit_folder, whole_kit
from tests.files.foreign_files import imported, line, vtt_map, window_frame, write_gltf, write_zip
from tests.files.samples import EVERYTHING, loaded

ODD = [0, -1, 1e-9, 0.001, 9999, 1e300, 10**30, float("nan"), True, "", "x", "\0", "C4", "../x", [], [[]], {}, [0, 0]]
MORE = """
[[terrain]]
id = "gate"
piece = "door"
scale = [1, 2, 1]
traits = ["door", "portal"]
open = true
breached_for = ["red"]

[[terrain]]
parts = [{ box = [1, 1, 1], taper = 0.5, tilt = 9, copies = 2, step = [1, 0] }, { cylinder = [0.5, 2], cut = true }]
traits = ["portal"]
paired_with = "gate"

[[marker]]
at = [3, 3]
carried_by = "sarge"
until_round = 2

[[plan]]
name = "One"
places = [{ model = "sarge", at = [1, 1, 0], turn = 9 }]
"""
dice_rolls = st.randoms(use_true_random=True)


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


def with_odd_value(content, dice):
    """One value anywhere is taken out, made odd, or swapped for another from the file."""
    content = copy.deepcopy(content)
    (parent, key), (other, other_key) = dice.choices(list(slots(content)), k=2)
    if dice.random() < 0.2:
        del parent[key]
    else:
        parent[key] = copy.deepcopy(dice.choice([*ODD, *[other[other_key]] * 4]))
    return content


def with_odd_bytes(raw, dice):
    start = dice.randrange(len(raw))
    end = dice.choice([start, start + 1, start + 4, start + 60, len(raw)])
    return raw[:start] + dice.choice([b"", dice.randbytes(min(end - start, 60)), b"\xff" * 4, b"9"]) + raw[end:]


def check(read, file):
    try:
        scene = read(file)
    except tabletop.SceneError as error:
        assert file.name in str(error)  # noqa: PT017 - either outcome is right
    else:
        assert len(scene.terrain.obstacles.pieces) == len(scene.terrain)


@given(dice_rolls)
def test_scenes(tmp_path, dice):
    file = loaded(tmp_path, EVERYTHING + MORE).source.path
    for _ in range(4):
        file.write_text(tomlkit.dumps(with_odd_value(tomllib.loads(EVERYTHING + MORE), dice)), encoding="utf-8")
        check(tabletop.load, file)
        file.write_bytes(with_odd_bytes((EVERYTHING + MORE).encode(), dice))
        check(tabletop.load, file)


@given(dice_rolls)
def test_bundles(tmp_path, dice):
    members = {"scene.toml": EVERYTHING.encode(), "prints/ruin.stl": window_frame().export(file_type="stl")}
    file = tmp_path / "game.tabletop"
    for name, content in members.items():
        check(tabletop.load, write_zip(file, members | {name: with_odd_bytes(content, dice)}))
    for _ in range(4):
        file.write_bytes(with_odd_bytes(write_zip(file, members).read_bytes(), dice))
        check(tabletop.load, file)


@given(dice_rolls)
def test_vtt_maps(tmp_path, dice):
    content, file = vtt_map(objects_line_of_sight=[line((21, 11), (22, 11), (22, 12))]), tmp_path / "inn.dd2vtt"
    for _ in range(4):
        for raw in (
            json.dumps(with_odd_value(content, dice)).encode(),
            with_odd_bytes(json.dumps(content).encode(), dice),
        ):
            file.write_bytes(raw)
            check(lambda file: imported(file).scene, file)


@pytest.mark.parametrize("kind", ["stl", "stl_ascii", "obj", "glb", "ply", "ply_ascii", "3mf"])
@given(dice=dice_rolls)
def test_meshes(tmp_path, kind, dice):
    options = {"file_type": "ply", "encoding": "ascii"} if kind == "ply_ascii" else {"file_type": kind}
    whole, file = window_frame().export(**options), tmp_path / f"ruin.{kind[:3]}"
    file.write_bytes(with_odd_bytes(whole.encode() if isinstance(whole, str) else whole, dice))
    check(lambda file: imported(file).scene, file)


@given(dice_rolls)
def test_gltf_headers(tmp_path, dice):
    file = write_gltf(tmp_path, window_frame())
    header = json.loads(file.read_text())
    for _ in range(4):
        file.write_text(json.dumps(with_odd_value(header, dice)))
        check(lambda file: imported(file).scene, file)


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp", "tiff"])
@given(dice=dice_rolls)
def test_pictures(tmp_path, kind, dice):
    Image.linear_gradient("L").resize((40, 40)).save(whole := io.BytesIO(), kind)
    file = tmp_path / f"mat-{dice.getrandbits(32)}.{kind}"
    file.write_bytes(with_odd_bytes(whole.getvalue(), dice))
    check(lambda file: imported(file).scene, file)


@given(dice_rolls)
def test_games(tmp_path, dice):
    saved = dice.choice(sorted((Path(__file__).parents[1] / "released" / "format-1").glob("game-*.toml")))
    tables, file = tomllib.loads(saved.read_text("utf-8")), tmp_path / "game.toml"
    for _ in range(4):
        damaged = {"rules": tables["rules"], "game": with_odd_value(tables["game"], dice)}
        file.write_text(rtoml.dumps(damaged), encoding="utf-8")
        check(tabletop.load, file)


@given(dice_rolls)
def test_kit_files(dice):
    piece = {"title": "Shed", "traits": ["low"], "parts": [{"box": [3, 2, 2]}, {"cylinder": [1, 3], "cut": True}]}
    own_kit_folder().mkdir(exist_ok=True)
    for raw in (
        tomlkit.dumps(with_odd_value(piece, dice)).encode(),
        with_odd_bytes(tomlkit.dumps(piece).encode(), dice),
    ):
        (own_kit_folder() / "shed.toml").write_bytes(raw)
        kit = whole_kit()
        assert sum(each.name == "shed" for each in kit.pieces) + sum("shed.toml" in each for each in kit.problems) == 1
