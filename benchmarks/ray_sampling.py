"""What other tools do: cast rays between sample points on two models, here with Embree."""

import numpy as np
from embreex import mesh_construction, rtcore_scene

from tabletop.geometry.arrays import Floats
from tabletop.geometry.footprint import rim
from tabletop.geometry.volume import inset
from tabletop.scene.model import Model
from tabletop.scene.scene import Scene

POINTS_AROUND, POINTS_UP = 8, 4


class RaySampler:
    """32 points on each model, and so 1,024 rays a pair. The scene and the points are prepared beforehand."""

    def __init__(self, scene: Scene) -> None:
        self._embree = rtcore_scene.EmbreeScene()
        for piece in scene.terrain.where(scene.terrain.bodies):
            solid = piece.placed.solid
            vertices = piece.placed.to_table(solid.vertices).astype(np.float32)
            mesh_construction.TriangleMesh(self._embree, vertices, solid.faces.astype(np.int32))
        self._points = {model.id: _sample_points(model).astype(np.float32) for model in scene.models}

    def sees(self, viewer: Model, target: Model) -> bool:
        near, far = self._points[viewer.id], self._points[target.id]
        starts, rays = np.repeat(near, len(far), axis=0), (far[None] - near[:, None]).reshape(-1, 3)
        # Distances are in lengths of the ray, so one that gets to 1 has reached the target.
        reached = self._embree.run(starts, rays, dists=np.ones(len(rays), np.float32), query="DISTANCE")
        return bool((reached >= 1).any())


def _sample_points(model: Model) -> Floats:
    volume = inset(model.volume, 0.01)
    around = np.resize(rim(volume, POINTS_AROUND), (POINTS_AROUND, 2))
    return np.array([(x, y, z) for z in np.linspace(volume.bottom, volume.top, POINTS_UP) for x, y in around])
