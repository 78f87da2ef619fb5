"""The board itself: its printed mat or picture, the shadow at the foot of terrain, and the table's edge."""

import moderngl
import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter

from ..scene import Board, Terrain
from ..scene.picture import straightened
from .colours import colour_of
from .meshes import Mesh, block
from .textures import mat_pattern

_TEXELS, _TILE_INCHES = 1024, 40.0
_SHADOW_TEXELS, _SHADOW_INCHES = 384, 0.35
_RIM, _THICKNESS = 0.55, 0.9
_FRAME = colour_of("#3a3028", 0)


def mat_texture(context: moderngl.Context, board: Board) -> tuple[moderngl.Texture, tuple[float, float]]:
    """The texture, and the inches that it spans."""
    pixels, size, span = mat_pattern(board.look or "ash", _TEXELS), (_TEXELS,) * 2, (_TILE_INCHES,) * 2
    if board.picture:
        picture = straightened(board).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        pixels, size, span = picture.tobytes(), picture.size, (board.width, board.depth)
    texture = context.texture(size, 3, pixels)
    texture.build_mipmaps()
    texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
    return texture, span


def contact_shadow_texture(context: moderngl.Context, board: Board, terrain: Terrain) -> moderngl.Texture:
    """A texture of the board that is dark round whatever stands on the mat, which seats it there."""
    image = Image.new("L", (_SHADOW_TEXELS,) * 2, 255)
    pen, scale = ImageDraw.Draw(image), _SHADOW_TEXELS / np.array([board.width, board.depth])
    grounded = [piece.footprint for piece in terrain.where(terrain.bodies) if piece.at[2] < 0.25]
    for polygon in sorted(shapely.get_parts(grounded), key=lambda each: -shapely.envelope(each).area):
        for index, ring in enumerate(shapely.get_rings(polygon)):
            pen.polygon((shapely.get_coordinates(ring) * scale).ravel().tolist(), 255 if index else 140, 140)
    blurred = image.filter(ImageFilter.GaussianBlur((_SHADOW_INCHES * scale).tolist()))
    texture = context.texture(image.size, 1, blurred.tobytes())
    texture.repeat_x = texture.repeat_y = False
    return texture


def table_edge(board: Board) -> list[Mesh]:
    """Four rails round the board, since a slab under the mat would be shaded and then drawn over."""
    x, y, z = board.width / 2, board.depth / 2, -_THICKNESS / 2
    long, short = (board.width + 2 * _RIM, _RIM, _THICKNESS), (_RIM, board.depth, _THICKNESS)
    rails = [((x, y + side * (y + _RIM / 2), z), long) for side in (-1, 1)]
    rails += [((x + side * (x + _RIM / 2), y, z), short) for side in (-1, 1)]
    return [block(at, size, _FRAME) for at, size in rails]
