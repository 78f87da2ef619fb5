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


def share_seen(eye, volume, triangles, across=32):
    """The share of a round volume's outline that the eye sees, by a square grid of rays against every triangle."""
    eye, half_height = np.asarray(eye), (volume.top - volume.bottom) / 2
    centre, radius = np.array([volume.x, volume.y, volume.bottom + half_height]), volume.half_width
    ahead = (centre - eye) / np.linalg.norm(centre - eye)
    side = np.cross((0, 0, 1), ahead) / np.hypot(*ahead[:2])
    steps = np.linspace(-1.2, 1.2, 2 * across + 1)[1::2]
    reach = half_height * np.hypot(*ahead[:2]) + radius * abs(ahead[2])
    # The grid is sheared, so that no two rays are level with each other or one above the other.
    grid = [(u + v / across, v + u / across) for u in steps for v in steps]
    rays = centre - eye + grid @ np.array([radius * side, reach * np.cross(ahead, side)])
    start, speed = eye - centre, (rays[:, :2] ** 2).sum(axis=1)
    nearest = -(rays[:, :2] @ start[:2]) / speed
    half = np.sqrt(np.maximum(nearest**2 - (start[:2] @ start[:2] - radius**2) / speed, 0))
    levels = np.sort((np.array([[-half_height], [half_height]]) - start[2]) / rays[:, 2], axis=0)
    enter, leave = np.maximum(nearest - half, levels[0]), np.minimum(nearest + half, levels[1])
    rays, corners = (rays * (enter - 1e-6)[:, None])[enter < leave], triangles - eye
    weights = rays @ np.cross(corners, np.roll(corners, 1, axis=1)).transpose(1, 2, 0)
    volumes = -np.linalg.det(corners)
    is_stopped = (weights * volumes >= 0).all(axis=0) & (np.abs(weights.sum(axis=0)) > np.abs(volumes)) & (volumes != 0)
    return 1 - is_stopped.any(axis=1).mean()
