"""Draws ImGui's triangles."""

import ctypes
from weakref import WeakValueDictionary

import moderngl
from imgui_bundle import imgui

from ...render.context import program
from ...render.gpu import set_uniforms

# ImGui knows a texture by a number. Each is kept alive by whoever made it.
_shown: WeakValueDictionary[int, moderngl.Texture] = WeakValueDictionary()


def reference_to(texture: moderngl.Texture) -> imgui.ImTextureRef:
    """The handle by which ImGui draws a texture."""
    _shown[texture.glo] = texture
    return imgui.ImTextureRef(texture.glo)


class GuiPainter:
    def __init__(self, context: moderngl.Context) -> None:
        self._context, self._program = context, program(context, "gui")
        self._vertices, self._indices = (context.buffer(reserve=4, dynamic=True) for _ in range(2))
        layout = self._vertices, "2f 2f 4f1", "position", "on_texture", "own_colour"
        self._triangles = context.vertex_array(self._program, [layout], self._indices, imgui.INDEX_SIZE)
        self._whole = context.vertex_array(program(context, "label"), [])
        self._atlases: dict[int, moderngl.Texture] = {}
        imgui.get_io().backend_flags |= imgui.BackendFlags_.renderer_has_textures
        limits = imgui.get_platform_io()
        limits.renderer_texture_max_width = limits.renderer_texture_max_height = context.info["GL_MAX_TEXTURE_SIZE"]

    def backdrop(self, texture: moderngl.Texture) -> None:
        """Fills the framebuffer with a picture whose bottom row comes first."""
        self._context.enable_only(moderngl.NOTHING)
        set_uniforms(self._whole.program, pixels=(1, 1), box=(0, 1, 1, -1))
        texture.use(0)
        self._whole.render(moderngl.TRIANGLE_STRIP, vertices=4)

    def paint(self, data: imgui.ImDrawData, target: moderngl.Framebuffer) -> None:
        for atlas in imgui.get_platform_io().textures:
            self._update(atlas)
        self._context.enable_only(moderngl.BLEND)
        self._program["pixels"] = tuple(data.display_size)
        scale, height = data.framebuffer_scale.x, target.viewport[3]
        for drawn in data.cmd_lists:
            _copy(drawn.vtx_buffer.data_address(), drawn.vtx_buffer.size() * imgui.VERTEX_SIZE, self._vertices)
            _copy(drawn.idx_buffer.data_address(), drawn.idx_buffer.size() * imgui.INDEX_SIZE, self._indices)
            for command in drawn.cmd_buffer:
                left, top, right, bottom = (round(side * scale) for side in command.clip_rect)
                target.scissor = left, height - bottom, max(right - left, 0), max(bottom - top, 0)
                if texture := _shown.get(command.tex_ref.get_tex_id()):
                    texture.use(0)
                    self._triangles.render(vertices=command.elem_count, first=command.idx_offset)
        target.scissor = target.viewport

    def _update(self, atlas: imgui.ImTextureData) -> None:
        if atlas.status == imgui.ImTextureStatus.want_destroy:
            self._atlases.pop(atlas.unique_id, None)
            atlas.set_tex_id(0)
            atlas.status = imgui.ImTextureStatus.destroyed
        elif atlas.status in (imgui.ImTextureStatus.want_create, imgui.ImTextureStatus.want_updates):
            pixels = atlas.get_pixels_array().reshape(atlas.height, atlas.width, 4)
            if texture := self._atlases.get(atlas.unique_id):
                x, y, width, height = (getattr(atlas.update_rect, side) for side in "xywh")
                texture.write(pixels[y : y + height, x : x + width].tobytes(), (x, y, width, height))
            else:
                texture = self._atlases[atlas.unique_id] = self._context.texture((atlas.width, atlas.height), 4, pixels)
                atlas.set_tex_id(reference_to(texture).get_tex_id())
            atlas.status = imgui.ImTextureStatus.ok


def _copy(address: int, length: int, buffer: moderngl.Buffer) -> None:
    if length:
        buffer.orphan(length)
        buffer.write(ctypes.string_at(address, length))
