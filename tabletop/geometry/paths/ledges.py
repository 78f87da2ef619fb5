"""Where one climb or fall ends and the next begins. A ledge that can hold no model does not part them."""

from ..arrays import Record, Records
from ..compiler import kernel
from ..tolerances import AT_LIMIT, BUMP, LEDGE
from .course import Course
from .footing import floor_under_centre


@kernel
def pass_ledge(course: Course, centres: Records, state: Record, facing: float) -> None:
    """Take account of the level ground since the last change of height, as the base comes to another.

    If a model could stand on it, the climb or fall is over. If it is only as deep as a tread, a last step of no more
    than BUMP was part of a slope, and does not count. `facing` is the cosine of the angle at which it is crossed.
    """
    run = state["along"] - state["changed"]
    floor = floor_under_centre(course, centres, state["changed"], state["along"], state["z"])
    is_tread = run * facing >= LEDGE
    if (is_tread and state["z"] - floor <= BUMP + AT_LIMIT) or state["z"] == floor:
        state["scaled"], state["fallen"], state["riser"] = 0.0, 0.0, 0.0
    elif is_tread:
        step = state["riser"] if state["riser"] <= BUMP + AT_LIMIT else 0.0
        state["scaled"], state["fallen"] = max(state["scaled"] - step, 0.0), max(state["fallen"] - step, 0.0)
        state["riser"] = 0.0
