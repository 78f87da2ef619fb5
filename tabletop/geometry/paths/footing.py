"""What the spans of a line leave the base at one point of it: what is under it, and what is in its way."""

from ..arrays import Record, Records
from ..compiler import kernel
from ..tolerances import BUMP, SAME_HEIGHT, TOUCHING
from ..vectors import FAR
from .course import BARRIER, GROUND, Course
from .spans import SAME_PLACE

NONE = -1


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
def stands_in(slab: Record, feet: float, head: float) -> bool:
    """Whether the slab reaches into the heights between a model's feet and its head."""
    return slab["top"] > feet + SAME_HEIGHT and slab["bottom"] < head - TOUCHING


@kernel
def is_barred(course: Course, spans: Records, along: float, lowest: float, highest: float) -> bool:
    """Whether a barrier is met with the base anywhere between two heights."""
    for index in range(len(spans)):
        slab = course.slabs[spans[index]["slab"]]
        is_there = slab["kind"] == BARRIER and covers(spans[index], along)
        if is_there and stands_in(slab, lowest, highest + course.mobility.height):
            return True
    return False


@kernel
def lowest_in_the_way(course: Course, spans: Records, along: float, z: float) -> int:
    """The span of the lowest ground that the model would be inside, or NONE."""
    found, lowest = NONE, (FAR, 0)
    for index in range(len(spans)):
        slab = course.slabs[spans[index]["slab"]]
        is_there = covers(spans[index], along) and slab["kind"] == GROUND
        if is_there and stands_in(slab, z, z + course.mobility.height) and (slab["top"], spans[index]["slab"]) < lowest:
            found, lowest = index, (slab["top"], spans[index]["slab"])
    return found


@kernel
def has_hatch(course: Course, spans: Records, along: float, height: float) -> bool:
    for index in range(len(spans)):
        slab = course.slabs[spans[index]["slab"]]
        if slab["is_hatch"] and covers(spans[index], along) and abs(slab["top"] - height) <= 2 * BUMP:
            return True
    return False


@kernel
def support(course: Course, spans: Records, along: float, z: float, bound_for: float) -> int:
    """The slab that the base would come to rest on, or NONE for the table. It drops through hatches on its way."""
    found, highest = NONE, 0.0
    for index in range(len(spans)):
        slab = course.slabs[spans[index]["slab"]]
        top = slab["top"]
        is_higher = top > highest or (top == highest and spans[index]["slab"] < found)
        is_under = slab["kind"] == GROUND and is_higher and top <= z + SAME_HEIGHT and covers(spans[index], along)
        if is_under and not (bound_for + course.mobility.height < top and has_hatch(course, spans, along, top)):
            found, highest = spans[index]["slab"], top
    return found


@kernel
def top_of(course: Course, slab: int) -> float:
    return 0.0 if slab == NONE else course.slabs[slab]["top"]


@kernel
def floor_under_centre(course: Course, centres: Records, start: float, end: float, z: float) -> float:
    """The highest ground, no higher than `z`, that the centre of the base is over between two points of the line."""
    highest = 0.0
    for index in range(len(centres)):
        top = course.slabs[centres[index]["slab"]]["top"]
        if centres[index]["enter"] <= end and centres[index]["leave"] >= start and highest < top <= z + SAME_HEIGHT:
            highest = top
    return highest
