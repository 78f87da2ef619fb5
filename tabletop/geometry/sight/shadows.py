"""Shadows: sets of lines that one surface is proved to block.

A shadow is a few *fences*, each of which limits where a line may cross a plane. That is linear in the eye, so one test
shows that a point of the target is hidden from a whole box of eyes.
"""

from ..arrays import Flags, Floats, Record, record_type
from ..compiler import kernel
from ..vectors import FAR, Interval, Vec, dot, scale, store, vec
from ..volume import Volume, centre_of, support
from .constraints import MOST_CONSTRAINTS

_Linear = tuple[float, float, float, float]

# A line is in the shadow if, for each of `count` fences, normal . p <= limit at its point where ahead . p = station.
# `is_face`: the fences lie on a flat face, which must also be between the eye and the aim.
# `parent` is the shadow found before it that holds for the same eyes, if any.
SHADOW = record_type(
    parent="i8",
    count="i8",
    is_face="?",
    ahead="3f8",
    normals=f"({MOST_CONSTRAINTS},3)f8",
    limits=f"{MOST_CONSTRAINTS}f8",
    stations=f"{MOST_CONSTRAINTS}f8",
)


@kernel
def add_fence(shadow: Record, normal: Vec, limit: float, station: float) -> None:
    count = shadow["count"]
    store(shadow["normals"][count], normal)
    shadow["limits"][count], shadow["stations"][count], shadow["count"] = limit, station, count + 1


@kernel
def _span(volume: Volume, direction: Vec, zero: float) -> Interval:
    return -support(volume, scale(direction, -1.0)) - zero, support(volume, direction) - zero


@kernel
def _over_box(eyes: Volume, direction: Vec, zero: float) -> _Linear:
    """direction . p - zero at the box's centre, and how it changes from there to the middle of three of its sides."""
    x, y, z = direction
    along, across = (eyes.cos * x + eyes.sin * y) * eyes.half_width, (eyes.cos * y - eyes.sin * x) * eyes.half_depth
    return dot(centre_of(eyes), direction) - zero, along, across, 0.5 * (eyes.top - eyes.bottom) * z


@kernel
def _overshoot(over: _Linear, past: _Linear, aim_over: float, aim_past: float) -> float:
    """How far over a fence the line to an aim is from the worst of the eyes, times the line's length."""
    spread = abs(over[1] * aim_past - past[1] * aim_over) + abs(over[2] * aim_past - past[2] * aim_over)
    return over[0] * aim_past - past[0] * aim_over + spread + abs(over[3] * aim_past - past[3] * aim_over)


@kernel
def shade(shadow: Record, ends: tuple[Volume, Volume], aims: Floats, worst: Floats, is_lit: Flags) -> int:
    """Clear `is_lit` for each aim, in the target `ends[1]`, that the shadow hides from all eyes in the box `ends[0]`.

    Returns how many it cleared. `worst` is working memory. The loops have no branches, so several aims run at once.
    """
    (eyes, target), ahead, cleared = ends, vec(shadow["ahead"]), 0
    xs, ys, zs = aims[0], aims[1], aims[2]
    face = shadow["stations"][0] if shadow["is_face"] else -FAR
    if shadow["is_face"] and support(eyes, ahead) >= face:
        return 0
    for ray in range(len(is_lit)):
        worst[ray] = face - dot((xs[ray], ys[ray], zs[ray]), ahead)
    for fence in range(shadow["count"]):
        normal, limit, station = vec(shadow["normals"][fence]), shadow["limits"][fence], shadow["stations"][fence]
        over, past = _over_box(eyes, normal, limit), _over_box(eyes, ahead, station)
        (least, most), (nearest, furthest) = _span(target, normal, limit), _span(target, ahead, station)
        at_nearest = max(_overshoot(over, past, least, nearest), _overshoot(over, past, most, nearest))
        if max(at_nearest, _overshoot(over, past, least, furthest), _overshoot(over, past, most, furthest)) <= 0.0:
            continue
        for ray in range(len(is_lit)):
            aim = xs[ray], ys[ray], zs[ray]
            overshoot = _overshoot(over, past, dot(aim, normal) - limit, dot(aim, ahead) - station)
            worst[ray] = overshoot if overshoot > worst[ray] else worst[ray]
    for ray in range(len(is_lit)):
        cleared += is_lit[ray] & (worst[ray] <= 0.0)
        is_lit[ray] &= worst[ray] > 0.0
    return cleared
