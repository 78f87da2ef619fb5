"""Files beyond the limits are refused before the slow work starts."""

import json
import random
import struct
import zlib

import pytest

import tabletop
from tabletop.scene import limits
from tabletop.scene.editing.adding import add_piece
from tabletop.scene.sharing import bundle
from tests.scene.files import imported, line, vtt_map, window_frame, write_zip
from tests.tables import box, scene_text, table

BARE = 'rules = "star-breach"\n'
DICE = random.Random(1)
SCRIBBLE = [[DICE.uniform(20, 30), DICE.uniform(10, 18)] for _ in range(3000)]
SCENES = {
    "5 MB": BARE + "#" * 5_000_000,
    "nests too deeply": BARE + "a." * 100_000 + "b = 1",
    '240"': BARE + "board.size = [241, 36]",
    "limit of 1,000": BARE + "[[model]]\n" * 1001,
    "limit of 5,000": BARE + "[[terrain]]\n" * 5001,
    "cross or pass each other": BARE + f"[[terrain]]\nwall = {SCRIBBLE}\nheight = 1",
    "50,000 triangles": scene_text({"parts": [{"cylinder": [900, 1], "copies": 500, "step": [0.3, 0.1]}]}),
    "500,000 triangles": scene_text(*({"cylinder": [9000 + more, 1]} for more in range(100))),
    "unknown key": BARE + "a" * 100_000 + " = 1",
    "not valid TOML": BARE + "name =" + " “a" * 100_000,
}


@pytest.mark.parametrize("words", SCENES)
def test_a_scene_beyond_a_limit(tmp_path, words):
    (tmp_path / "huge.toml").write_text(SCENES[words], encoding="utf-8")
    with pytest.raises(tabletop.SceneError, match=f"huge.toml: .*{words}") as refusal:
        tabletop.load(tmp_path / "huge.toml")
    assert len(str(refusal.value)) <= 2000


def png_header(width, height):
    def chunk(content):
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIB4x", width, height, 8)) + chunk(b"IDAT")


def nested_3mf(file):
    """Each object is three of the one before."""
    parts = "".join(
        f'<object id="{id}">' + f'<component objectid="{id - 1}"/>' * 3 + "</object>" for id in range(1, 30)
    )
    write_zip(file, {"3D/3dmodel.model": f'<model>{parts}<build><item objectid="29"/></build></model>'})


def of_length(length, start=b""):
    def write(file):
        with file.open("wb") as opened:
            opened.write(start)
            opened.truncate(length)

    return write


@pytest.mark.parametrize(
    ("name", "write", "words"),
    [
        ("huge.stl", of_length(500_000_001), "limit of 500 MB"),
        ("huge.ply", lambda file: file.write_text("ply\nelement face 4000001\nend_header\n"), "limit of 4,000,000"),
        ("huge.obj", lambda file: file.write_text("\nf 1" * 4_000_001), "limit of 4,000,000"),
        ("huge.3mf", nested_3mf, "10,000 objects"),
        ("huge.gltf", lambda file: file.write_text('{"a": [' + "{}," * 600_000), "1,000,000 values"),
        ("huge.png", lambda file: file.write_bytes(png_header(12_000, 11_000)), "120 megapixels"),
        ("huge.uvtt", lambda file: file.write_text('{"a": ' + "[" * 100_000), "nests too deeply"),
        ("huge.uvtt", lambda file: file.write_text(json.dumps(vtt_map(line_of_sight=[line(*SCRIBBLE)]))), "cross"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_import_beyond_a_limit(tmp_path, name, write, words):
    write(tmp_path / name)
    with pytest.raises(tabletop.SceneError, match=f"{name}.*{words}"):
        imported(tmp_path / name)


def test_a_bundle_beyond_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "MOST_BYTES", 10_000)
    for members in ({"zeros": bytes(20_000)}, dict.fromkeys(map(str, range(2001)), "")):
        with pytest.raises(tabletop.SceneError, match=r"huge\.tabletop.*over the limit"):
            tabletop.load(write_zip(tmp_path / "huge.tabletop", {"scene.toml": BARE, **members}))


def test_copies_of_a_mesh_count_once(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_MESH_TRIANGLES", 60)
    window_frame().export(tmp_path / "wall.stl")
    small, large = ({"mesh": "wall.stl", "height": height} for height in (3, 4))
    assert len(table(small, small, folder=tmp_path).terrain) == 2
    with pytest.raises(tabletop.SceneError, match="meshes over the limit of 60"):
        table(small, large, folder=tmp_path)


def test_the_editor_makes_no_scene_that_could_not_be_opened(monkeypatch):
    monkeypatch.setattr(limits, "MOST_BUILT_TRIANGLES", 100)
    with pytest.raises(tabletop.SceneError, match="over the limit"):
        add_piece(table(box("crate", (1, 1, 1), (1, 1))), "silo", (9, 9))
