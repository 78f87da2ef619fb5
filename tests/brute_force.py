"""Slow, obvious geometry that shares no code with the product's."""

import numpy as np
import trimesh


def room_around(line, triangles):
    """The least distance from a segment to the triangles. It is convex along the segment for each one."""
    if not len(triangles):
        return np.inf
    start, end = np.asarray(line, float)

    def distances(shares):
        points = start + shares[:, None] * (end - start)
        return np.linalg.norm(trimesh.triangles.closest_point(triangles, points) - points, axis=1)

    low, high = np.zeros(len(triangles)), np.ones(len(triangles))
    for _ in range(36):
        left, right = (2 * low + high) / 3, (low + 2 * high) / 3
        rising = distances(left) < distances(right)
        low, high = np.where(rising, low, left), np.where(rising, right, high)
    return distances(low).min()


def holds(volume, point, slack=1e-4):
    x, y = point[0] - volume.x, point[1] - volume.y
    along = abs(volume.cos * x + volume.sin * y) / (volume.half_width + slack)
    across = abs(volume.cos * y - volume.sin * x) / (volume.half_depth + slack)
    is_over_base = max(along, across) <= 1 if volume.cornered else np.hypot(along, across) <= 1
    return is_over_base and volume.bottom - slack <= point[2] <= volume.top + slack


def body_triangles(scene):
    bodies = [piece.placed for piece in scene.terrain if piece.is_body]
    return np.concatenate([np.empty((0, 3, 3)), *(body.to_table(body.solid.triangles) for body in bodies)])
