"""Draws what is really on the table: the mat, the terrain and the models."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

import moderngl
import numpy as np

from ..geometry import Floats
from ..geometry.obstacles import placement
from ..scene import Board, Model, Piece, Scene
from . import model_meshes, terrain_meshes, textures
from .colours import CLEAR, WHITE, Colour, faded, team_colours
from .context import program
from .floor_colours import floor_texture
from .gpu import FrameCache, LastValue, columns, floats, set_uniforms
from .marks import FloorColours, Glow
from .mat import contact_shadow_texture, mat_texture, table_edge
from .meshes import Mesh, joined
from .shadow_map import TOWARDS_SUN, ShadowMap
from .view import View

_UNITS = {"shadows": 0, "floor_colours": 1, "patterns": 2, "mat": 3, "contact_shadow": 4, "skin": 5}
_SEE_THROUGH, _THROUGH_TERRAIN = 0.3, 0.3
_UNMOVED = columns(np.eye(4))


class _Uploaded(NamedTuple):
    surface: moderngl.VertexArray
    silhouette: moderngl.VertexArray
    creases: moderngl.VertexArray | None
    skin: moderngl.Texture | None


class _Item(NamedTuple):
    id: str
    mesh: _Uploaded
    placement: list[float]
    paint: Colour
    look: str = "plain"
    is_terrain: bool = False


class Solids:
    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._surface, self._flat = program(context, "surface"), program(context, "flat")
        self._ground = program(context, "mat")
        self._mat_quad = context.vertex_array(self._ground, [])
        self._shadow_map, self._patterns = ShadowMap(context), _pattern_texture(context)
        self._meshes: FrameCache[list[_Uploaded]] = FrameCache()
        self._terrain: LastValue[list[_Item]] = LastValue()
        self._sun: LastValue[Floats] = LastValue()
        self._mat: LastValue[tuple[moderngl.Texture, tuple[float, float]]] = LastValue()
        self._contact_shadow: LastValue[moderngl.Texture] = LastValue()
        self._floors: FrameCache[tuple[moderngl.Texture3D, tuple[float, float, float]]] = FrameCache(frames=2)
        for each in (self._surface, self._ground):
            set_uniforms(each, towards_sun=TOWARDS_SUN, **_UNITS)

    def prepare(self, view: View, matrix: Floats, is_fine: bool) -> None:
        """Brings textures and uniforms up to date. It may leave another framebuffer in use."""
        scene, context = view.scene, self._context
        sun = self._sun.get((scene.terrain, scene.board, view.cut), lambda: self._redraw_shadows(scene, view.cut))
        mat, mat_span = self._mat.get(scene.board, lambda: mat_texture(context, scene.board))
        ground = scene.board, scene.terrain
        contact_shadow = self._contact_shadow.get(ground, lambda: contact_shadow_texture(context, *ground))
        floor = next(reversed(view.marks_of(FloorColours)), None)
        colours, span = self._floors.get(floor, lambda: floor_texture(context, floor))
        for unit, texture in enumerate((self._shadow_map.texture, colours, self._patterns, mat, contact_shadow)):
            texture.use(unit)
        for each in (self._surface, self._ground, self._flat):
            set_uniforms(each, camera=columns(matrix), sun=columns(sun), cut=view.cut, is_fine=is_fine, floor_span=span)
        set_uniforms(self._ground, board=(scene.board.width, scene.board.depth), mat_span=mat_span)
        set_uniforms(self._ground, inch_grid=0.0 if scene.board.cube else 1.0)

    def draw_opaque(self, view: View) -> None:
        pieces = [item for item in self._pieces(view.scene) if item.paint[3] == 1 and item.id not in view.see_through]
        self._context.polygon_offset = 1.0, 1.0
        self._draw_surfaces([*pieces, *self._edge(view.scene.board)], view)
        if view.shows_hidden_models:
            self._draw_what_terrain_hides(self._models(view))
        self._draw_surfaces(self._models(view), view)
        self._mat_quad.render(moderngl.TRIANGLE_STRIP, vertices=4)
        self._context.polygon_offset = 0.0, 0.0
        self._context.enable(moderngl.BLEND)
        self._draw_creases(pieces, (0.05, 0.05, 0.07, 0.42))

    def _draw_what_terrain_hides(self, models: list[_Item]) -> None:
        context, target = self._context, self._context.fbo
        context.enable(moderngl.BLEND)
        context.depth_func, target.depth_mask = ">", False
        for item in models:
            self._flat["colour"] = faded(item.paint, _THROUGH_TERRAIN)
            self._draw_silhouettes([item])
        context.depth_func, target.depth_mask = "<=", True
        context.disable(moderngl.BLEND)

    def draw_see_through(self, view: View, target: moderngl.Framebuffer) -> None:
        """Draws clouds and faded pieces: only their nearest surface, or every inner wall would add to the haze."""
        ghosts = [item for item in self._pieces(view.scene) if item.id in view.see_through]
        clouds = [item for item in self._pieces(view.scene) if item.paint[3] < 1 and item.id not in view.see_through]
        items = [*clouds, *(item._replace(paint=faded(item.paint, item.paint[3] * _SEE_THROUGH)) for item in ghosts)]
        self._draw_creases(ghosts, faded(WHITE, 0.22))
        target.color_mask = (False,) * 4
        self._draw_silhouettes(items)
        target.color_mask = (True,) * 4
        self._draw_surfaces(items, view)

    def end_frame(self) -> None:
        self._meshes.end_frame()
        self._floors.end_frame()

    def _draw_surfaces(self, items: Iterable[_Item], view: View) -> None:
        glows, shader = {glow.id: glow.colour for glow in view.marks_of(Glow)}, self._surface
        for item in items:
            shader["placement"], shader["paint"], shader["glow"] = item.placement, item.paint, glows.get(item.id, CLEAR)
            shader["look"], shader["is_terrain"] = textures.LAYERS[item.look], item.is_terrain
            shader["has_skin"] = item.mesh.skin is not None
            if item.mesh.skin:
                item.mesh.skin.use(_UNITS["skin"])
            item.mesh.surface.render()

    def _draw_creases(self, items: Iterable[_Item], colour: Colour) -> None:
        self._flat["colour"] = colour
        for item in items:
            if item.mesh.creases:
                self._flat["placement"] = item.placement
                item.mesh.creases.render(moderngl.LINES)

    def _draw_silhouettes(self, items: Iterable[_Item]) -> None:
        for item in items:
            self._flat["placement"] = item.placement
            item.mesh.silhouette.render()

    def _redraw_shadows(self, scene: Scene, cut: float) -> Floats:
        def draw(matrix: Floats) -> None:
            set_uniforms(self._flat, camera=columns(matrix), cut=cut)
            self._context.polygon_offset = 2.5, 40.0
            self._draw_silhouettes(item for item in self._pieces(scene) if item.paint[3] == 1)

        return self._shadow_map.redraw(scene, draw)

    def _pieces(self, scene: Scene) -> list[_Item]:
        return self._terrain.get(scene.terrain, lambda: [item for each in scene.terrain for item in self._piece(each)])

    def _piece(self, piece: Piece) -> list[_Item]:
        meshes = self._uploaded(terrain_meshes.appearance(piece), lambda: terrain_meshes.piece_meshes(piece))
        look, paint = terrain_meshes.style_of(piece)
        return [_Item(piece.id, each, columns(piece.placed.matrix), paint, look, is_terrain=True) for each in meshes]

    def _models(self, view: View) -> list[_Item]:
        shown = (model for model in view.scene.models if model.id not in view.left_out)
        return [item for model in shown for item in self._model(model, team_colours(view.scene)[model.team])]

    def _model(self, model: Model, paint: Colour) -> list[_Item]:
        meshes = self._uploaded(model_meshes.appearance(model), lambda: model_meshes.model_meshes(model))
        return [_Item(model.id, each, columns(placement(model.at, model.turn)), paint) for each in meshes]

    def _edge(self, board: Board) -> list[_Item]:
        meshes = self._uploaded((board.width, board.depth), lambda: [joined(table_edge(board))])
        return [_Item("", each, _UNMOVED, WHITE) for each in meshes]

    def _uploaded(self, key: Hashable, make: Callable[[], list[Mesh]]) -> list[_Uploaded]:
        return self._meshes.get(key, lambda: [self._upload(mesh) for mesh in make()])

    def _upload(self, mesh: Mesh) -> _Uploaded:
        context = self._context
        points = context.buffer(floats(mesh.vertices)), "3f", "position"
        colours = context.buffer(np.rint(255 * mesh.colours).astype(np.uint8).tobytes()), "4f1", "own_colour"
        faces = context.buffer(mesh.faces.astype(np.uint32).tobytes())
        has_creases = mesh.creases is not None and len(mesh.creases)
        lines = [(context.buffer(floats(mesh.creases)), "3f", "position")] if has_creases else None
        uv = [] if mesh.uv is None else [(context.buffer(floats(mesh.uv)), "2f", "uv")]
        skin = context.texture(mesh.image.size, 3, mesh.image.tobytes()) if mesh.image else None
        if skin:
            skin.build_mipmaps()
        return _Uploaded(
            context.vertex_array(self._surface, [points, colours, *uv], faces),
            context.vertex_array(self._flat, [points], faces),
            lines and context.vertex_array(self._flat, lines),
            skin,
        )


def _pattern_texture(context: moderngl.Context) -> moderngl.TextureArray:
    size = textures.TEXELS, textures.TEXELS, len(textures.LAYERS)
    texture = context.texture_array(size, 2, textures.terrain_patterns())
    texture.build_mipmaps()
    texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
    return texture
