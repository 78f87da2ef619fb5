"""Meshes from other programs, with the traps that real ones have."""

import json
import struct

import numpy as np
import pytest
import trimesh

import tabletop
from tabletop.files.editing.additions import add_model
from tabletop.files.editing.keys import new_table
from tabletop.files.importers.any_file import import_into, import_scene, with_miniature
from tabletop.files.importers.mesh_guess import measure_miniature
from tabletop.files.meshes import cache, loader
from tabletop.geometry import simplify
from tabletop.progress import watching
from tabletop.scene.shapes import size_of
from tests.files.foreign_files import SCHEMA, block, imported, reloaded, sees, window_frame, write_gltf, write_zip, y_up
from tests.tables import A, B, box, table

BEFORE, BEHIND = (18, 16), (18, 20)
TRIANGLE = (
    '<mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="2" y="0" z="0"/><vertex x="0" y="1" z="3"/></vertices>'
    '<triangles><triangle v1="0" v2="1" v3="2"/></triangles></mesh>'
)


def size(found):
    return pytest.approx(size_of(found.scene.terrain.pieces[0].shape), abs=1e-3)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *[(f"wall.{suffix}", {}) for suffix in ("stl", "STL", "obj", "ply", "3mf")],
        ("wall.stl", {"file_type": "stl_ascii"}),
        ("wall.ply", {"encoding": "ascii"}),
    ],
)
def test_a_print_is_guessed_centred_and_rested_with_its_window_open(tmp_path, name, options):
    window_frame().apply_translation((120, 80, 0 if "obj" in name else -37.5)).export(tmp_path / name, **options)
    found = imported(tmp_path / name)
    assert size(found) == (4, 0.5, 3)
    assert found.scene.terrain.pieces[0].footprint.bounds == pytest.approx((16, 17.75, 20, 18.25), abs=1e-3)
    assert '4.00" x 0.50" x 3.00"' in found.notes[0]
    assert sees(found.scene, BEFORE, BEHIND)
    assert not sees(found.scene, (16.6, 17.4), (16.6, 18.6))


@pytest.mark.parametrize("name", ["wall.gltf.glb", "wall.obj"])
def test_a_game_asset_is_y_up_and_scaled_to_a_storey(tmp_path, name):
    wall = y_up(window_frame()).apply_scale(0.05)
    wall.unmerge_vertices()
    wall.export(tmp_path / name)
    found = imported(tmp_path / name)
    assert (size(found), found.ids) == ((4, 0.5, 3), ("wall",))
    assert sees(found.scene, BEFORE, BEHIND)


@pytest.mark.parametrize(
    ("choices", "expected"),
    [({"units": "cm"}, (40, 5, 30)), ({"height": "6in"}, (8, 1, 6)), ({"up": "Y"}, (4, 3, 0.5))],
)
def test_the_user_can_correct_a_guess(tmp_path, choices, expected):
    window_frame().export(tmp_path / "wall.stl")
    assert size(imported(tmp_path / "wall.stl", **choices)) == expected


@pytest.mark.parametrize("kind", ["stl_ascii", "obj", "ply"])
@pytest.mark.parametrize(("line_end", "encoding"), [("\r\n", "utf-8-sig"), ("\r", "utf-8"), ("\r\n", "utf-16")])
def test_a_text_mesh_reads_the_same_however_it_was_saved(tmp_path, kind, line_end, encoding):
    mesh, file = window_frame(), tmp_path / f"wall.{kind[:3]}"
    text = mesh.export(file_type=kind, encoding="ascii").decode() if kind == "ply" else mesh.export(file_type=kind)
    file.write_text(text, encoding, newline=line_end)
    assert size(imported(file, up="z")) == (4, 0.5, 3)


def test_a_gltf_may_write_its_whole_numbers_with_a_point(tmp_path):
    file = write_gltf(tmp_path, y_up(window_frame()))
    file.write_text(json.dumps(json.loads(file.read_text(), parse_int=float)))
    assert size(imported(file)) == (4, 0.5, 3)


def test_node_transforms_are_applied(tmp_path):
    nodes, turn = trimesh.Scene(), trimesh.transformations.rotation_matrix(-np.pi / 2, (1, 0, 0))
    nodes.graph.update("parent", matrix=np.diag((100.0, 100, 100, 1)))
    nodes.add_geometry(window_frame().apply_scale(1e-5), parent_node_name="parent", transform=turn)
    nodes.export(tmp_path / "wall.glb")
    assert size(imported(tmp_path / "wall.glb")) == (4, 0.5, 3)


def test_a_glb_needs_no_texture_that_it_points_at(tmp_path):
    raw = y_up(window_frame()).export(file_type="glb")
    end = 20 + struct.unpack_from("<I", raw, 12)[0]
    text = json.dumps(json.loads(raw[20:end]) | {"images": [{"uri": "Textures/lost.png"}]}).encode()
    chunks = struct.pack("<I", len(text)) + b"JSON" + text + raw[end:]
    (tmp_path / "wall.glb").write_bytes(raw[:8] + struct.pack("<I", 12 + len(chunks)) + chunks)
    assert size(imported(tmp_path / "wall.glb")) == (4, 0.5, 3)


@pytest.mark.parametrize("suffix", ["glb", "obj"])
def test_glass_is_pointed_out_and_can_be_left_out(tmp_path, suffix):
    parts = {"Stone": window_frame(), "Glass": block((30, 5, 20), (70, 6, 55))}
    for name, part in parts.items():
        material = trimesh.visual.material.SimpleMaterial(name=name, diffuse=(len(name), ord(name[0]), 0, 255))
        material = material if suffix == "obj" else trimesh.visual.material.PBRMaterial(name=name)
        part.visual = trimesh.visual.TextureVisuals(np.zeros((len(part.vertices), 2)), material)
    trimesh.Scene(parts).export(tmp_path / f"wall.{suffix}")
    glazed = imported(tmp_path / f"wall.{suffix}", units="mm", up="z")
    assert "'Glass' blocks sight unless it is left out." in glazed.notes
    assert not sees(glazed.scene, BEFORE, BEHIND)
    bare = imported(tmp_path / f"wall.{suffix}", units="mm", up="z", leave_out=("glass",))
    assert sees(reloaded(bare.scene, tmp_path / "table.toml"), BEFORE, BEHIND)


def test_a_concave_face_of_a_one_sided_wall_keeps_its_doorway(tmp_path):
    corners = [(0, 0), (1, 0), (1, 2), (3, 2), (3, 0), (4, 0), (4, 3), (0, 3)]
    (tmp_path / "arch.obj").write_text("".join(f"v {x} 0 {z}\n" for x, z in corners) + "f -8 -7 -6 -5 -4 -3 -2 -1\n")
    found = imported(tmp_path / "arch.obj", units="in", up="z")
    assert found.scene.terrain.pieces[0].placed.solid.bounds[1] == pytest.approx((2, 0, 3))
    assert sees(found.scene, BEFORE, BEHIND)
    assert not sees(found.scene, (16.5, 17.5), (16.5, 18.5))
    assert any("too big to fill" in note for note in found.notes)


def test_a_slicers_3mf_keeps_its_units_and_its_parts_in_other_files(tmp_path):
    production = 'xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06"'
    root = (
        f'<model unit="inch" {production}><resources><object id="1"><components>'
        '<component p:path="/3D/Objects/a.model" objectid="1"/></components></object></resources>'
        '<build><item objectid="1" transform="2 0 0 0 1 0 0 0 1 125 105 0"/></build></model>'
    )
    part = f'<model><resources><object id="1">{TRIANGLE}</object></resources></model>'
    file = write_zip(tmp_path / "plate.3mf", {"3D/3dmodel.model": root, "3D/Objects/a.model": part})
    assert size(imported(file)) == (4, 1, 3)


def test_a_print_plate_is_pointed_out(tmp_path):
    (block((0, 0, 0), (50, 50, 5)) + block((60, 0, 0), (110, 50, 5))).export(tmp_path / "plate.stl")
    assert "2 parts side by side" in imported(tmp_path / "plate.stl").notes[-1]


@pytest.mark.parametrize("other", [((10, 10, 10), (40, 40, 40)), ((50, 50, 0), (99, 99, 50))], ids=["inside", "edge"])
def test_bodies_that_nest_or_share_an_edge_are_solid(tmp_path, other):
    (block((0, 0, 0), (50, 50, 50)) + block(*other)).export(tmp_path / "blocks.stl")
    scene = imported(tmp_path / "blocks.stl").scene
    x, y = scene.terrain.pieces[0].footprint.bounds[:2]
    assert add_model(scene, SCHEMA, "red", (x + 1, y + 1)).models[0].at[2] == pytest.approx(50 / 25.4)


def test_importing_into_a_scene_keeps_what_is_there(tmp_path):
    window_frame().export(tmp_path / "wall.stl")
    found = import_into(table(A, box("wall", (1, 1, 1), (3, 3))), tmp_path / "wall.stl", SCHEMA, at=(9, 9))
    assert (found.ids, found.scene.thing("wall-2").at, len(found.scene.things)) == (("wall-2",), (9, 9, 0), 3)


def test_a_miniature_is_measured_to_its_head_and_changes_no_ruling(tmp_path):
    base, body = trimesh.creation.cylinder(12.5, 3).apply_translation((0, 0, -1.5)), block((-5, -4, 0), (5, 4, 32))
    (base + body + block((14, 0, 5), (15, 1, 55))).export(tmp_path / "spearman.stl")
    keys = measure_miniature(tmp_path / "spearman.stl")
    assert (keys["base"], keys["height"]) == ("25mm", pytest.approx(35 / 25.4, abs=0.03))
    plain = table(A, B, box("wall", (1, 30, 1.6), (12, 18)))
    dressed = reloaded(with_miniature(plain, "a", tmp_path / "spearman.stl", SCHEMA), tmp_path / "table.toml")
    assert dressed.model("a").miniature.fitted(1.5).vertices[:, 2].max() == pytest.approx(1.5 * 58 / 35, abs=0.05)
    assert tabletop.line_of_sight(dressed, "a", "b").to_dict() == tabletop.line_of_sight(plain, "a", "b").to_dict()


def test_a_dense_mesh_shows_progress_is_drawn_lighter_and_then_comes_from_the_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(simplify, "MOST_DRAWN", 3000)
    trimesh.creation.icosphere(5, 40).export(tmp_path / "dome.stl")
    shares = []
    with watching(lambda share, _: shares.append(share)):
        first = import_scene(tmp_path / "dome.stl", SCHEMA)
    solid = first.scene.terrain.pieces[0].placed.solid
    assert (shares, shares[-1], len(set(shares)) > 4) == (sorted(shares), 1, True)
    assert len(solid.simplified.faces) <= 3000 < 20_000 < len(solid.faces)
    assert np.ptp(solid.simplified.vertices, axis=0) == pytest.approx([80 / 25.4] * 3, abs=0.02)

    for kept in cache.folder().iterdir():
        kept.write_bytes(kept.read_bytes()[:100])
    loader._in_use.clear()
    assert imported(tmp_path / "dome.stl").notes == first.notes

    loader._in_use.clear()
    monkeypatch.setattr(loader, "_soup", lambda *_: pytest.fail("it was read again"))
    again = imported(tmp_path / "dome.stl")
    assert again.notes == first.notes
    assert again.scene.terrain.pieces[0].shape.outline == solid.outline
    assert not sees(again.scene, (18, 15.8, 0.8), (18, 20.2, 0.8))


def test_a_watcher_can_cancel(tmp_path):
    def cancel(share, _):
        if share:
            raise InterruptedError

    window_frame().apply_scale(1.01).export(tmp_path / "wall.stl")
    with pytest.raises(InterruptedError), watching(cancel):
        import_scene(tmp_path / "wall.stl", SCHEMA)


@pytest.mark.parametrize("kind", ["stl", "stl_ascii", "obj", "glb", "ply", "3mf"])
@pytest.mark.parametrize("share", [0, 0.3, 0.9])
def test_an_empty_or_cut_off_file_is_refused_by_name(tmp_path, kind, share):
    whole = window_frame().export(file_type=kind)
    whole, file = whole.encode() if isinstance(whole, str) else whole, tmp_path / f"ruin.{kind[:3]}"
    file.write_bytes(whole[: int(len(whole) * share)].rstrip())
    with pytest.raises(tabletop.SceneError, match=rf"{file.name} .*{'cut off' if share else 'empty'}"):
        imported(file)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("ruin.stl", window_frame().export(file_type="glb"), "it is a GLB file"),
        ("ruin.obj", window_frame().export(file_type="stl"), "not really OBJ"),
        ("ruin.glb", b"<!DOCTYPE html><p>Log in", "web page"),
        ("ruin.3mf", b"words", "not a zip"),
        ("ruin.obj", b"v 0 0 nan\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "not finite"),
        ("ruin.fbx", b"words", "Choose from"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mislabelled_file_is_refused_with_the_cause(tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(tabletop.SceneError, match=f"{name} .*{words}"):
        import_into(new_table(SCHEMA), tmp_path / name, SCHEMA)
    assert [file.name for file in tmp_path.iterdir()] == [name]


def test_a_gltf_needs_its_side_file_and_only_from_its_own_folder(tmp_path):
    file = write_gltf(tmp_path / "rocks", y_up(window_frame()))
    assert size(imported(file)) == (4, 0.5, 3)
    side = min(file.parent.glob("*.bin"))
    side.rename(tmp_path / side.name)
    with pytest.raises(tabletop.SceneError, match=f"model.gltf needs {side.name} beside it"):
        imported(file)
    file.write_text(file.read_text().replace(side.name, f"../{side.name}"))
    with pytest.raises(tabletop.SceneError, match="leads outside its folder"):
        imported(file)
