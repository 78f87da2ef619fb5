"""Files beyond the limits are refused before the slow work starts."""

import json
import random
import struct
import zlib

import pytest

import tabletop
from tabletop.files import bundle, zip_files
from tabletop.files.editing.additions import add_piece
from tabletop.files.meshes import loader
from tabletop.files.meshes.formats import count_triangles, read_soup
from tabletop.scene import limits, shapes
from tests.files.foreign_files import imported, line, vtt_map, window_frame, write_zip
from tests.tables import box, scene_text, table

BARE = 'rules = "star-breach"\n'
DICE = random.Random(1)
SCRIBBLE = [[DICE.uniform(20, 30), DICE.uniform(10, 18)] for _ in range(3000)]
NET = [
    line(*ends)
    for n in range(150)
    for ends in (((20, 10 + n / 20), (30, 10 + n / 20)), ((20 + n / 20, 10), (20 + n / 20, 18)))
]
COMB = [*([n / 40 - 5, 5 if n % 2 else -5] for n in range(401)), [5, -6], [-5, -6]]
SCENES = {
    "5 MB": BARE + "#" * 5_000_000,
    "nests too deeply": BARE + "a." * 100_000 + "b = 1",
    "it nests": BARE + "".join(f"k{n}.a.a.a.a = 1\n" for n in range(10_001)),
    '240"': BARE + "board.size = [241, 36]",
    "limit of 1,000": BARE + "[[model]]\n" * 1001,
    "limit of 5,000": BARE + "[[terrain]]\n" * 5001,
    "cross or pass each other": BARE + f"[[terrain]]\nwall = {SCRIBBLE}\nheight = 1",
    "50,000 triangles": scene_text({"parts": [{"cylinder": [900, 1], "copies": 20, "step": [0.3, 0.1]}]}),
    "500,000 triangles": scene_text(*({"cylinder": [9000 + more, 1]} for more in range(100))),
    "shapes over the limit": scene_text(
        *({"parts": [{"box": [9 + more, 9, 9], "copies": 500, "step": [0.001, 0]}]} for more in range(90))
    ),
    "where their faces cross": scene_text({"wall": [[n / 500, 10 * (n % 2)] for n in range(5000)], "height": 1}),
    "over the limit of 500,000": scene_text(
        {"parts": [{"outline": COMB, "height": 1, "turn": turn} for turn in (0, 90)]}
    ),
    "number that is too long": BARE + "name = 0x" + "f" * 5000,
    "unknown key": BARE + "a" * 100_000 + " = 1",
    "not valid TOML": BARE + "name =" + " “a" * 100_000,
}


@pytest.mark.parametrize("words", SCENES)
def test_a_scene_beyond_a_limit(tmp_path, words):
    (tmp_path / "huge.toml").write_text(SCENES[words], encoding="utf-8")
    with pytest.raises(tabletop.SceneError, match=f"huge.toml: .*{words}") as refusal:
        tabletop.load(tmp_path / "huge.toml")
    assert len(str(refusal.value)) <= 2000


BARS = {"copies": 100, "turn": 30}
LATTICES = {
    "parts": [
        {"box": [30, 0.02, 30], "step": [0, 0.1], **BARS},
        {"box": [0.02, 30, 30], "step": [0.1, 0], **BARS},
        {"box": [30, 30, 0.02], "step": [0, 0, 0.1], "at": [0, 0, 1], **BARS},
    ],
    "openings": [
        *({"along": 15, "width": 29, "sill": 0.1 + n / 100, "height": 0.004} for n in range(250)),
        *({"along": 1 + n / 10, "width": 0.02, "sill": 0.05, "height": 2.9} for n in range(250)),
    ],
}


@pytest.mark.parametrize("key", LATTICES)
def test_a_fine_lattice_is_refused_unbuilt(monkeypatch, key):
    monkeypatch.setattr(shapes, "_built", lambda _: pytest.fail("it was built"))
    wall = {"wall": [[0, 0], [30, 0]], "height": 3} if key == "openings" else {}
    with pytest.raises(tabletop.SceneError, match="500,000 triangles"):
        table({key: LATTICES[key], **wall})


def test_pieces_that_a_log_removed_are_counted_too(tmp_path):
    change = '{{ id = "a", index = 0, terrain = {{ cylinder = [{}, 1] }} }}'
    changes = ", ".join(change.format(9000 + more) for more in range(100))
    game = f'[game]\nseed = 1\nteams = ["red"]\n[[game.log]]\naction = "blast"\nchanges = [{changes}]'
    (tmp_path / "game.toml").write_text(BARE + game)
    with pytest.raises(tabletop.SceneError, match=r"log: .*500,000 triangles"):
        tabletop.load(tmp_path / "game.toml")


def test_many_parts_that_only_overlap_are_no_lattice():
    steps = [{"box": [20 - n / 10, 20 - n / 10, 0.1 + n / 10]} for n in range(150)]
    assert table({"parts": steps}).terrain.pieces[0].top == pytest.approx(15)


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


def gltf_with(**keys):
    """One mesh of 1,000 triangles, with no data."""
    accessors = [{"count": 3000, "type": "VEC3"}]
    usual = {"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "accessors": accessors}
    return lambda file: file.write_text(json.dumps({"asset": {"version": "2.0"}, **usual, **keys}))


def copied_3mf(file):
    mesh = '<object id="1"><mesh><triangles>' + "<triangle/>" * 1000 + "</triangles></mesh></object>"
    write_zip(file, {"3D/3dmodel.model": f"<model>{mesh}<build>" + '<item objectid="1"/>' * 4001 + "</build></model>"})


PLY = b"ply\nformat binary_little_endian 1.0\nelement face 20000\nproperty list uchar int vertex_indices\nend_header\n"
COPIES = {"nodes": [{"mesh": 0}] * 4001, "scenes": [{"nodes": list(range(4001))}]}
CHAIN = {"nodes": [*({"children": [n + 1]} for n in range(300)), {}], "scenes": [{"nodes": [0]}]}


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
        ("huge.obj", lambda file: file.write_text(("\n F" + " 1" * 1002) * 4001), "limit of 4,000,000"),
        ("huge.ply", lambda file: file.write_bytes(PLY + (b"\xff" + bytes(4 * 255)) * 20_000), "5,060,000 triangles"),
        ("huge.gltf", gltf_with(**COPIES), "4,001,000 triangles"),
        ("huge.gltf", gltf_with(**CHAIN), "250 deep"),
        ("huge.gltf", gltf_with(bufferViews=[{"byteLength": 10**8}] * 30), "unfolds"),
        ("huge.3mf", copied_3mf, "4,001,000 triangles"),
        ("huge.uvtt", lambda file: file.write_text(json.dumps(vtt_map(line_of_sight=NET))), "cross each other"),
        ("huge.3mf", nested_3mf, "10,000 objects"),
        ("huge.gltf", lambda file: file.write_text('{"a": [' + "{}," * 600_000), "1,000,000 values"),
        ("huge.png", lambda file: file.write_bytes(png_header(16_000, 14_000)), "210 megapixels"),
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


def test_a_bundle_of_endless_files_or_folders(tmp_path, monkeypatch):
    monkeypatch.setattr(zip_files, "LONGEST_INDEX", 1000)
    for members, words in ((dict.fromkeys(map(str, range(50)), ""), "list of files"), ({"a/" * 30 + "b": ""}, "deep")):
        with pytest.raises(tabletop.SceneError, match=words):
            tabletop.load(write_zip(tmp_path / "huge.tabletop", {"scene.toml": BARE, **members}))


@pytest.mark.parametrize("kind", ["stl", "stl_ascii", "obj", "glb", "ply", "ply_ascii", "3mf"])
def test_a_scenes_meshes_are_counted_before_any_is_read(tmp_path, monkeypatch, kind):
    file, frame = tmp_path / f"wall.{kind[:3]}", window_frame()
    frame.export(file, **({"encoding": "ascii"} if kind == "ply_ascii" else {"file_type": kind}))
    assert count_triangles(file) == sum(len(part.triangles) for part in read_soup(file).parts) == 48
    monkeypatch.setattr(limits, "MOST_MESH_TRIANGLES", 100)
    monkeypatch.setattr(loader, "_soup", lambda *_: pytest.fail("it was read"))
    with pytest.raises(tabletop.SceneError, match=r"'terrain-3'.*meshes over the limit"):
        table(*({"mesh": file.name, "height": height} for height in (5, 6, 7)), folder=tmp_path)


def test_running_out_of_memory_is_explained(tmp_path, monkeypatch):
    def fail(_):
        raise MemoryError

    monkeypatch.setattr(loader, "repair", fail)
    window_frame().export(tmp_path / "wall.stl")
    with pytest.raises(tabletop.SceneError, match="more memory"):
        imported(tmp_path / "wall.stl", height=2.71)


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
