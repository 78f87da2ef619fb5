"""Where along a straight line the base is over each hurdle, and what that leaves it at one point of the line."""

from ..arrays import Floats, Record, Records, record_type
from ..compiler import kernel
from ..tolerances import BUMP, SAME_HEIGHT, TOUCHING
from ..vectors import FAR, Vec
from .course import BARRIER, GROUND, Course

# `enter` and `leave` are inches along the line, and may lie beyond its ends.
SPAN = record_type(enter="f8", leave="f8", hurdle="i8")
NONE = -1
SAME_PLACE = 1e-7  # lengths along a line that differ by less than this differ only by rounding


@kernel
def find_spans(course: Course, start: Vec, heading: Vec, length: float, cuts: Floats, spans: Records) -> int:
    """Fill `spans` for a line, and return how many. If it comes back full, some are missing."""
    count, x, y = 0, heading[0], heading[1]
    for index in range(len(course.hurdles)):
        hurdle = course.hurdles[index]
        if not _passes_box(hurdle, start, heading, length):
            continue
        found = 0
        for edge in range(hurdle["first"], hurdle["last"]):
            ax, ay = course.edges[edge, 0] - start[0], course.edges[edge, 1] - start[1]
            bx, by = course.edges[edge, 2] - start[0], course.edges[edge, 3] - start[1]
            a, b = x * ay - y * ax, x * by - y * bx
            if (a > 0.0) != (b > 0.0) and found < len(cuts):
                _insert(cuts, found, ((ax * x + ay * y) * b - (bx * x + by * y) * a) / (b - a))
                found += 1
        for pair in range(0, found - 1, 2):
            if cuts[pair] < length and cuts[pair + 1] > 0.0 and count < len(spans):
                span = spans[count]
                span["enter"], span["leave"], span["hurdle"] = cuts[pair], cuts[pair + 1], index
                count += 1
    return count


@kernel
def _passes_box(hurdle: Record, start: Vec, heading: Vec, length: float) -> bool:
    low, high = hurdle["low"], hurdle["high"]
    x, y = 0.5 * (low[0] + high[0]) - start[0], 0.5 * (low[1] + high[1]) - start[1]
    half_x, half_y = 0.5 * (high[0] - low[0]), 0.5 * (high[1] - low[1])
    if abs(heading[0] * y - heading[1] * x) > abs(heading[0]) * half_y + abs(heading[1]) * half_x:
        return False
    along, spread = heading[0] * x + heading[1] * y, abs(heading[0]) * half_x + abs(heading[1]) * half_y
    return -spread <= along <= length + spread


@kernel
def _insert(cuts: Floats, count: int, cut: float) -> None:
    while count and cuts[count - 1] > cut:
        cuts[count] = cuts[count - 1]
        count -= 1
    cuts[count] = cut


@kernel
def covers(span: Record, along: float) -> bool:
    return span["enter"] <= along + SAME_PLACE < span["leave"]


@kernel
def next_change(spans: Records, along: float) -> float:
    nearest = FAR
    for index in range(len(spans)):
        for place in (spans[index]["enter"], spans[index]["leave"]):
            if along + SAME_PLACE < place < nearest:
                nearest = place
    return nearest


@kernel
def stands_in(hurdle: Record, feet: float, head: float) -> bool:
    """Whether the hurdle reaches into the heights between a model's feet and its head."""
    return hurdle["top"] > feet + SAME_HEIGHT and hurdle["bottom"] < head - TOUCHING


@kernel
def is_barred(course: Course, spans: Records, along: float, lowest: float, highest: float) -> bool:
    """Whether a barrier is met with the base anywhere between two heights."""
    for index in range(len(spans)):
        hurdle = course.hurdles[spans[index]["hurdle"]]
        is_there = hurdle["kind"] == BARRIER and covers(spans[index], along)
        if is_there and stands_in(hurdle, lowest, highest + course.mobility.height):
            return True
    return False


@kernel
def lowest_in_the_way(course: Course, spans: Records, along: float, z: float) -> int:
    """The span of the lowest ground that the model would be inside, or NONE."""
    found, lowest = NONE, FAR
    for index in range(len(spans)):
        hurdle = course.hurdles[spans[index]["hurdle"]]
        is_there = hurdle["kind"] == GROUND and covers(spans[index], along)
        if is_there and hurdle["top"] < lowest and stands_in(hurdle, z, z + course.mobility.height):
            found, lowest = index, hurdle["top"]
    return found


@kernel
def has_hatch(course: Course, spans: Records, along: float, height: float) -> bool:
    for index in range(len(spans)):
        hurdle = course.hurdles[spans[index]["hurdle"]]
        if hurdle["is_hatch"] and covers(spans[index], along) and abs(hurdle["top"] - height) <= 2 * BUMP:
            return True
    return False


@kernel
def support(course: Course, spans: Records, along: float, z: float, bound_for: float) -> int:
    """The hurdle that the base would come to rest on, or NONE for the table. It drops through hatches on its way."""
    found, highest = NONE, 0.0
    for index in range(len(spans)):
        hurdle = course.hurdles[spans[index]["hurdle"]]
        top = hurdle["top"]
        is_under = hurdle["kind"] == GROUND and highest < top <= z + SAME_HEIGHT and covers(spans[index], along)
        if is_under and not (bound_for + course.mobility.height < top and has_hatch(course, spans, along, top)):
            found, highest = spans[index]["hurdle"], top
    return found
