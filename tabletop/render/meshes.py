"""Coloured triangles, and the forms that figures and scenery are made of. A Trimesh is many times slower to move."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection
from PIL.Image import Image
from trimesh.util import append_faces

from ..geometry import Floats, Ints
from ..geometry.vectors import Vec, perpendiculars
from ..scene.skin import Coat
from .colours import Colour

# In a mesh's colours the last number is how far the team's or piece's paint covers them.
PAINT: Colour = (1.0, 1.0, 1.0, 1.0)


class Mesh(NamedTuple):
    vertices: Floats
    faces: Ints
    colours: Floats  # for each vertex
    creases: Floats | None = None  # (n, 2, 3): edges to draw as lines
    uv: Floats | None = None  # for each vertex, its place on the image
    image: Image | None = None

    def scaled(self, by: Vec) -> "Mesh":
        return self._replace(vertices=self.vertices * by)

    def shifted(self, by: Vec) -> "Mesh":
        return self._replace(vertices=self.vertices + by)

    def with_mirror_image(self) -> "Mesh":
        """The mesh joined to its mirror image: the left and right of a figure that faces along x."""
        return joined([self, Mesh(self.vertices * (1, -1, 1), self.faces[:, ::-1], self.colours)])


def coloured(vertices: Floats, faces: Ints, colour: Colour) -> Mesh:
    return Mesh(vertices, faces, np.broadcast_to(colour, (len(vertices), 4)))


def coated(coat: Coat) -> Mesh:
    """A mesh in its own colours, which no paint covers."""
    vertices, colours = coat.triangles.reshape(-1, 3), np.pad(coat.colours.reshape(-1, 3), ((0, 0), (0, 1)))
    uv = None if coat.uv is None else coat.uv.reshape(-1, 2)
    return Mesh(vertices, np.arange(len(vertices)).reshape(-1, 3), colours, None, uv, coat.image)


def shade_of_paint(brightness: float) -> Colour:
    return brightness, brightness, brightness, 1.0


def joined(meshes: Iterable[Mesh]) -> Mesh:
    vertices, faces, colours, *_ = zip(*meshes, strict=True)
    all_vertices, all_faces = append_faces(vertices, faces)
    return Mesh(all_vertices, all_faces, np.concatenate(colours))


def revolved(profile: Sequence[tuple[float, float]], colour: Colour, sides: int = 8) -> Mesh:
    """Spins (radius, z) points, from the bottom up, about the z axis, and closes both ends."""
    section = CrossSection([[(0.0, profile[0][1]), *profile, (0.0, profile[-1][1])]])
    mesh = section.revolve(sides).rotate((0, 0, 180 / sides)).to_mesh64()
    return coloured(np.array(mesh.vert_properties), np.array(mesh.tri_verts, np.int64), colour)


def block(at: Vec, size: Vec, colour: Colour, taper: float = 1.0) -> Mesh:
    corner = math.sqrt(0.5)
    return revolved([(corner, -0.5), (corner * taper, 0.5)], colour, sides=4).scaled(size).shifted(at)


def ball(at: Vec, radii: Vec, colour: Colour, sides: int = 8) -> Mesh:
    latitudes = np.linspace(-math.pi / 2, math.pi / 2, sides // 2 + 3)[1:-1]
    profile = [(math.cos(angle), math.sin(angle)) for angle in latitudes]
    return revolved(profile, colour, sides).scaled(radii).shifted(at)


def limb(points: Sequence[Vec], radii: Sequence[float], colour: Colour) -> Mesh:
    """Tapered rods from each point to the next."""
    joints = pairwise(zip(points, radii, strict=True))
    return joined(_rod(start, end, first, last, colour) for (start, first), (end, last) in joints)


def _rod(start: Vec, end: Vec, first: float, last: float, colour: Colour) -> Mesh:
    along = np.subtract(end, start)
    side = np.array(perpendiculars(tuple(along))[0])
    axes = np.array([side, np.cross(along, side) / np.linalg.norm(along), along])
    rod = revolved([(first, -0.04), (last, 1.04)], colour, sides=6)
    return rod._replace(vertices=rod.vertices @ axes + start)
