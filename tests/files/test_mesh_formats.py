"""Meshes are read as their specifications and slicers read them, with their colours, and written again."""

import base64
import io
import json
import struct
from dataclasses import replace

import numpy as np
import pytest
import trimesh
from PIL import Image

import tabletop
from tabletop import SceneError
from tabletop.explain.export import write_mesh
from tabletop.files.editing import fittings
from tabletop.files.meshes.formats import count_triangles, read_soup
from tabletop.geometry.topology import area_vectors
from tabletop.scene.editing.transforms import mirrored
from tabletop.scene.terrain import Terrain
from tests.files.foreign_files import block, imported, reloaded, sees, write_zip
from tests.tables import A, B, table

SQUARE = np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)], "<f4")
ARCH = [(0, 0), (1, 0), (1, 2), (3, 2), (3, 0), (4, 0), (4, 3), (0, 3)]


def triangles(file):
    return np.concatenate([part.triangles for part in read_soup(file).parts])


def bounds(file):
    return [triangles(file).min(axis=(0, 1)).tolist(), triangles(file).max(axis=(0, 1)).tolist()]


def area(file):
    return np.linalg.norm(area_vectors(triangles(file)), axis=1).sum()


def volume(file):
    return np.einsum("ij,ij->", area_vectors(triangles(file)), triangles(file)[:, 0]) / 3


def gltf(folder, *arrays, primitive=(), node=(), accessor=(), **keys):
    """A fan of the first array's points. Each array is an accessor."""
    kinds = {"float32": 5126, "uint8": 5121, "int16": 5122}
    arrays = [np.asarray(each, getattr(each, "dtype", "<f4")) for each in arrays]
    types = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4"}
    header = {
        "asset": {"version": "2.0"},
        "buffers": [
            {"uri": "data:;base64," + base64.b64encode(it.tobytes()).decode(), "byteLength": it.nbytes} for it in arrays
        ],
        "bufferViews": [{"buffer": at, "byteLength": it.nbytes} for at, it in enumerate(arrays)],
        "accessors": [
            {"bufferView": at, "componentType": kinds[it.dtype.name], "count": len(it), "type": types[it.shape[1]]}
            for at, it in enumerate(arrays)
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 6, **dict(primitive)}], "weights": [1]}],
        "nodes": [{"mesh": 0, **dict(node)}, {"translation": [0, 0, 7]}],
        **keys,
    }
    header["accessors"][0] |= dict(accessor)
    (folder / "mesh.gltf").write_text(json.dumps(header))
    return folder / "mesh.gltf"


def test_gltf_fans_and_strips(tmp_path):
    for points, mode in ((SQUARE, 6), (SQUARE[[0, 1, 3, 2]], 5)):
        assert area_vectors(triangles(gltf(tmp_path, points, primitive={"mode": mode})))[:, 2].tolist() == [0.5, 0.5]


def test_gltf_normalized_and_sparse_data(tmp_path):
    assert bounds(gltf(tmp_path, (SQUARE * -32768).astype("<i2"), accessor={"normalized": True}))[0] == [-1, -1, 0]
    sparse = {"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}}
    assert bounds(gltf(tmp_path, SQUARE, np.uint8([[2]]), [(5, 6, 7)], accessor={"sparse": sparse}))[1] == [5, 6, 7]


def test_a_nodes_weights_go_over_its_meshs(tmp_path):
    for node, side in (({}, 2), ({"weights": [0.5]}, 1.5)):
        assert area(gltf(tmp_path, SQUARE, SQUARE, primitive={"targets": [{"POSITION": 1}]}, node=node)) == side**2


def test_gltf_instances_are_placed_within_their_node(tmp_path):
    node = {
        "scale": [2, 2, 2],
        "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1, "SCALE": 2}}},
    }
    file = gltf(tmp_path, SQUARE, [(0, 0, 0), (5, 0, 0)], [(1, 1, 1), (1, 3, 1)], node=node)
    assert (count_triangles(file), bounds(file)[1]) == (4, [12, 6, 0])


def test_a_skeleton_poses_its_mesh(tmp_path):
    primitive = {"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}
    arrays, node = (SQUARE, np.zeros((4, 4), np.uint8), [(1, 0, 0, 0)] * 4), {"skin": 0, "scale": [9, 9, 9]}
    assert bounds(gltf(tmp_path, *arrays, primitive=primitive, node=node, skins=[{"joints": [1]}]))[1] == [1, 1, 7]


def test_a_gltf_extension_that_may_change_the_shape_is_refused_by_name(tmp_path):
    assert area(gltf(tmp_path, SQUARE, extensionsRequired=["KHR_materials_unlit"])) == 1
    with pytest.raises(SceneError, match="needs EXT_mesh_bending"):
        read_soup(gltf(tmp_path, SQUARE, extensionsRequired=["EXT_mesh_bending"]))


@pytest.mark.parametrize("form", ["ascii", "binary_little_endian", "binary_big_endian"])
def test_ply_faces_may_be_concave_and_of_any_lengths(tmp_path, form):
    header = f"ply\nformat {form} 1.0\nelement vertex 8\n" + "".join(f"property float {axis}\n" for axis in "xyz")
    header += "element face 2\nproperty uchar flags\nproperty list uchar int vertex_indices\nend_header\n"
    rows = [*(("3f", x, 0, z) for x, z in ARCH), ("2B8i", 7, 8, *range(8)), ("2B3i", 7, 3, 0, 1, 2)]
    order = ">" if "big" in form else "<"
    body = (
        f"{' '.join(map(str, row))}\n".encode() if form == "ascii" else struct.pack(order + kinds, *row)
        for kinds, *row in rows
    )
    (tmp_path / "arch.ply").write_bytes(header.encode() + b"".join(body))
    assert (count_triangles(tmp_path / "arch.ply"), area(tmp_path / "arch.ply")) == (7, 8 + 1)


def object_of(mesh, id=1, keys=""):
    corners = "".join('<vertex x="{}" y="{}" z="{}"/>'.format(*each) for each in mesh.vertices.tolist())
    faces = "".join('<triangle v1="{}" v2="{}" v3="{}"/>'.format(*each) for each in mesh.faces.tolist())
    return (
        f'<object id="{id}" {keys}><mesh><vertices>{corners}</vertices><triangles>{faces}</triangles></mesh></object>'
    )


def three_mf(folder, resources, build='<item objectid="1"/>', unit="millimeter", **others):
    model = f'<model unit="{unit}" xmlns:p="p"><resources>{resources}</resources><build>{build}</build></model>'
    return write_zip(folder / "mesh.3mf", {"3D/3dmodel.model": model, **others})


WALL, PLUG = block((0, 0, 0), (10, 2, 10)), block((4, -5, 4), (6, 5, 6))


@pytest.mark.parametrize(
    ("prusa", "bambu", "left"),
    [
        ("NegativeVolume", "negative_part", 192),
        ("ParameterModifier", "modifier_part", 200),
        ("ModelPart", "normal_part", 240),
    ],
)
def test_a_3mf_is_what_its_slicer_would_print(tmp_path, prusa, bambu, left):
    volumes = '<volume firstid="0" lastid="11"/><volume firstid="12" lastid="23">'
    config = f'<config><object id="1">{volumes}<metadata key="volume_type" value="{prusa}"/></volume></object></config>'
    settings = {"Metadata/Slic3r_PE_model.config": config}
    assert volume(three_mf(tmp_path, object_of(WALL + PLUG), **settings)) == pytest.approx(left)
    parts = '<component p:path="/3D/a.model" objectid="1"/><component p:path="/3D/a.model" objectid="2"/>'
    others = {
        "3D/a.model": f"<model>{object_of(WALL)}{object_of(PLUG, 2)}</model>",
        "Metadata/model_settings.config": f'<config><object id="1"><part id="2" subtype="{bambu}"/></object></config>',
    }
    file = three_mf(tmp_path, f'<object id="1"><components>{parts}</components></object>', **others)
    assert volume(file) == pytest.approx(left)


def test_a_3mf_object_is_known_by_its_file_and_id_and_may_be_in_microns(tmp_path):
    build, other = '<item objectid="1"/><item p:path="/3D/b.model" objectid="1"/>', f"<model>{object_of(PLUG)}</model>"
    assert volume(three_mf(tmp_path, object_of(WALL), build, **{"3D/b.model": other})) == pytest.approx(240)
    assert bounds(three_mf(tmp_path, object_of(WALL), unit="micron"))[1] == pytest.approx([0.01, 0.002, 0.01])


def test_a_beam_lattice_is_refused_by_name(tmp_path):
    with pytest.raises(SceneError, match="beam lattice"):
        read_soup(three_mf(tmp_path, object_of(WALL).replace("</mesh>", "<beamlattice><beam/></beamlattice></mesh>")))


def skin_of(file):
    return imported(file, units="in", up="z").scene.terrain.pieces[0].shape.skin()


@pytest.mark.parametrize("suffix", ["glb", "obj", "ply", "3mf"])
def test_colours_are_read(tmp_path, suffix):
    wall = WALL.copy()
    wall.visual.vertex_colors = (255, 0, 0, 255)
    wall.export(tmp_path / f"mesh.{suffix}")
    if suffix == "3mf":
        three_mf(tmp_path, '<colorgroup id="5"><color color="#FF0000"/></colorgroup>' + object_of(WALL, 1, 'pid="5"'))
    (coat,) = skin_of(tmp_path / f"mesh.{suffix}").coats
    assert (coat.colours == (1, 0, 0)).all()
    assert coat.triangles.max(axis=(0, 1)).tolist() == [5, 1, 10]


def textured(folder, suffix):
    """A triangle whose corners are all at the top left of its texture."""
    uv = {"obj": "vt 0.25 0.75", "ply": "0.25 0.75"}.get(suffix)
    if suffix == "gltf":
        paint = {
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0}],
        }
        primitive = {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}
        return gltf(
            folder, SQUARE, [(0.25, 0.25)] * 4, primitive=primitive, images=[{"uri": "my%20paint.png"}], **paint
        )
    if suffix == "obj":
        (folder / "mesh.mtl").write_text("newmtl stone\nmap_Kd -s 1 1 1 my paint.png\n")
        text = f"mtllib mesh.mtl\nv 0 0 0\nv 1 0 0\nv 0 0 1\n{uv}\nusemtl stone\nf 1/1 2/1 3/1\n"
    else:
        text = "ply\nformat ascii 1.0\ncomment TextureFile my paint.png\nelement vertex 3\n"
        text += "".join(f"property float {name}\n" for name in "xyzst")
        text += "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
        text += f"0 0 0 {uv}\n1 0 0 {uv}\n0 0 1 {uv}\n3 0 1 2\n"
    (folder / f"mesh.{suffix}").write_text(text)
    return folder / f"mesh.{suffix}"


@pytest.mark.parametrize("suffix", ["gltf", "obj", "ply"])
def test_a_texture_is_read_travels_in_a_bundle_and_if_missing_only_warns(tmp_path, suffix):
    (bare := tmp_path / "bare").mkdir()
    assert any("my paint.png' is missing" in note for note in imported(textured(bare, suffix), units="in").notes)
    Image.new("RGB", (4, 4), "green").save(tmp_path / "my paint.png")
    scene = reloaded(imported(textured(tmp_path, suffix), units="in").scene, tmp_path / "table.tabletop")
    (coat,) = scene.terrain.pieces[0].shape.skin().coats
    assert (coat.image.getpixel((0, 0)), np.unique(coat.uv).tolist()) == ((0, 128, 0), [0.25])


def test_a_3mf_texture_is_read(tmp_path):
    Image.new("RGB", (4, 4), "green").save(png := io.BytesIO(), "PNG")
    paint = '<texture2d id="2" path="/3D/a.png"/>'
    paint += '<texture2dgroup id="3" texid="2"><tex2coord u="0.25" v="0.75"/></texture2dgroup>'
    (coat,) = skin_of(three_mf(tmp_path, paint + object_of(WALL, 1, 'pid="3"'), **{"3D/a.png": png.getvalue()})).coats
    assert (coat.image.size, np.unique(coat.uv).tolist()) == ((4, 4), [0.25])


@pytest.mark.parametrize(("suffix", "size"), [("stl", (914.4, 914.4)), ("glb", (0.9144, 0.9144))])
def test_an_exported_table_is_to_scale_and_gives_the_same_rulings(tmp_path, suffix, size):
    scene, file = tabletop.load("refinery"), tmp_path / f"table.{suffix}"
    write_mesh(scene, file)
    assert sorted(trimesh.load_scene(file).extents)[1:] == pytest.approx(size)
    again = imported(file).scene
    assert (again.board.width, again.board.depth) == (36, 36)
    solid = replace(scene, terrain=Terrain(tuple(piece for piece in scene.terrain if piece.is_body)))
    pairs = [(one.id, other.id) for one in scene.models for other in scene.enemies_of(one)]
    verdicts = [
        [tabletop.line_of_sight(it, *pair).visible for pair in pairs]
        for it in (solid, replace(solid, terrain=again.terrain))
    ]
    assert verdicts[0] == verdicts[1]
    assert len(set(verdicts[0])) == 2


@pytest.fixture
def hut(tmp_path):
    """Sealed, 6" square and 4" tall, in the middle of the board."""
    hollow = block((0.3, 0.3, 0.2), (5.7, 5.7, 3.7))
    hollow.invert()
    (block((0, 0, 0), (6, 6, 4)) + hollow).export(tmp_path / "hut.stl")
    return table(
        {"id": "hut", "mesh": "hut.stl", "units": "in", "at": [18, 18], "turn": 90},
        A,
        B | {"at": [18, 18, 0.2]},
        folder=tmp_path,
    )


def opened(scene):
    return replace(scene, terrain=Terrain(tuple(replace(it, is_open=it.has("door")) for it in scene.terrain)))


def test_a_door_marked_on_a_mesh_opens_and_is_saved_and_mirrored_with_it(hut, tmp_path):
    scene = reloaded(
        fittings.add_door(hut, hut.terrain.pieces[0], (15, 17.5, 1), (0.8, 0.3, -0.5), None, None), tmp_path / "t.toml"
    )
    assert [tabletop.line_of_sight(each, "a", "b").visible for each in (hut, scene, opened(scene))] == [
        False,
        False,
        True,
    ]
    twin = mirrored(scene, "hut", across="left-right").terrain.pieces[-1]
    assert sees(replace(scene, models=(), terrain=Terrain((twin,))), (30, 17.5), (18, 17.5, 0.2))


def test_a_ladder_and_a_hatch_are_marked_on_a_mesh(hut):
    (piece,) = hut.terrain
    ladder = fittings.add_ladder(hut, piece, (15, 17, 1), (0.8, 0.3, -0.5)).terrain.pieces[-1]
    assert (ladder.has("ladder"), ladder.top) == (True, pytest.approx(4, abs=0.01))
    assert ladder.footprint.bounds == pytest.approx((14.86, 16.6, 14.98, 17.4), abs=0.01)
    hatch = fittings.add_hatch(hut, piece, (18, 18, 4)).terrain.pieces[-1]
    assert (hatch.has("hatch"), hatch.top) == (True, pytest.approx(4, abs=0.01))
    with pytest.raises(SceneError, match="goes in a floor"):
        fittings.add_hatch(hut, piece, (15, 17, 1))


def test_damaged_colours_leave_the_shape_readable(tmp_path):
    assert area(gltf(tmp_path, SQUARE, primitive={"attributes": {"POSITION": 0, "COLOR_0": 9}})) == 1
