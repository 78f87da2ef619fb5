"""Tries one block of eyes: how much of the target its shadows leave lit, and how much one of its eyes really sees."""

from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints, Records, record_type
from ..compiler import kernel
from ..obstacles import Obstacles
from ..rays import NOTHING, cast
from ..tolerances import SHELL
from ..vectors import Segment, Vec
from ..volume import Volume, outer_radius, point_volume
from .exposure import RAYS, aim_at, ray_to, spread_aims, stopper_of
from .shadow_casting import face_shadow, surface_shadow
from .shadows import SHADOW, shade
from .workspace import Workspace

_MOST_SHADOWS = 4000
# Shadows are looked for round this many of an eye's blocked rays. The rest are just cast.
_TRIES = 6
# A shadow that hides fewer aims than the first is not kept. A face that hides fewer than the second may be a facet.
_WORTH_KEEPING, _BROAD = 3, 24

# A box stops looking for shadows when one hides less than this share of what it still needs to.
_PROGRESS = 0.2

# `faces` is the last shadow of a face, and `surfaces` the last of the others that holds for the block in hand.
# The block may see `lit` of the `aimed` aims, and its eye `lit_for_eye`.
_STATE = record_type(used="i8", faces="i8", surfaces="i8", aimed="i8", lit="i8", lit_for_eye="i8")


class Trial(NamedTuple):
    """The shadows found for one viewer and target, and the memory for trying a block against them."""

    shadows: Records
    state: Records
    aims: Floats
    worst: Floats
    is_lit: Flags
    is_lit_for_eye: Flags


def new_trial() -> Trial:
    stores = np.empty(_MOST_SHADOWS, SHADOW), np.zeros(1, _STATE), np.empty((3, RAYS)), np.empty(RAYS)
    return Trial(*stores, np.empty(RAYS, bool), np.empty(RAYS, bool))


@kernel
def forget_shadows(trial: Trial) -> None:
    trial.state[0]["used"], trial.state[0]["faces"] = 0, NOTHING


@kernel
def start_block(trial: Trial, ends: tuple[Volume, Volume], eye: Vec, surfaces: int) -> None:
    """Aim from the block's eye, and work out which aims the known shadows hide from the whole box `ends[0]`."""
    state = trial.state[0]
    aimed = spread_aims(eye, ends[1], trial.aims)
    trial.is_lit[:aimed] = True
    state["aimed"], state["surfaces"] = max(aimed, 1), surfaces
    state["lit"] = _lit_past_shadows(trial, ends, trial.is_lit[:aimed], aimed)


@kernel
def _lit_past_shadows(trial: Trial, ends: tuple[Volume, Volume], is_lit: Flags, lit: int) -> int:
    for last in (trial.state[0]["faces"], trial.state[0]["surfaces"]):
        shadow = last
        while shadow != NOTHING and lit:
            lit -= shade(trial.shadows[shadow], ends, trial.aims, trial.worst, is_lit)
            shadow = trial.shadows[shadow]["parent"]
    return lit


@kernel
def share_seen(
    obstacles: Obstacles,
    among: Ints,
    ends: tuple[Volume, Volume],
    eye: Vec,
    needed: float,
    trial: Trial,
    work: Workspace,
) -> float:
    """The share that the block's eye sees, or zero once that cannot be `needed`. Blocked rays give more shadows."""
    (box, target), state = ends, trial.state[0]
    aimed, suspect = state["aimed"], (0, NOTHING)
    state["lit_for_eye"] = state["lit"]
    if state["lit"] < needed * aimed:
        return 0.0
    is_lit = trial.is_lit_for_eye[:aimed]
    for index in range(aimed):
        is_lit[index] = trial.is_lit[index]
    state["lit_for_eye"] = _lit_past_shadows(trial, (point_volume(eye), target), is_lit, state["lit"])
    tries = _TRIES if box.top > box.bottom or outer_radius(box) > SHELL else 0
    for index in range(aimed):
        if is_lit[index] and state["lit_for_eye"] >= needed * aimed:
            ray = ray_to(eye, target, aim_at(trial.aims, index))
            is_stopped, suspect = stopper_of(obstacles, among, ray, suspect)
            if is_stopped:
                is_lit[index], state["lit_for_eye"] = False, state["lit_for_eye"] - 1
                if tries:
                    tries -= 1
                    _find_shadows(obstacles, among, ends, ray, trial, work)
    return state["lit_for_eye"] / aimed if state["lit_for_eye"] >= needed * aimed else 0.0


@kernel
def _find_shadows(
    obstacles: Obstacles, among: Ints, ends: tuple[Volume, Volume], ray: Segment, trial: Trial, work: Workspace
) -> None:
    """Keep the shadows of the first and last faces that the ray crosses, or if those are small, that of a surface."""
    state, count, most = trial.state[0], cast(obstacles, among, ray, work.hits), 0
    if state["used"] + 3 > len(trial.shadows):
        return
    for attempt in range(min(count, 2)):
        found, lit = trial.shadows[state["used"]], state["lit"]
        if face_shadow(obstacles, work.hits[(count - 1) * attempt], ray, ends[1], work.tracing, found):
            hidden = max(_apply_newest(trial, ends, ray.start), lit - state["lit"])
            most = max(most, hidden)
            if hidden >= _WORTH_KEEPING:
                found["parent"], state["faces"], state["used"] = state["faces"], state["used"], state["used"] + 1
    found = trial.shadows[state["used"]]
    if most < _BROAD and surface_shadow(obstacles, among, ends, ray, work, found):
        lit = state["lit"]
        if max(_apply_newest(trial, ends, ray.start), lit - state["lit"]) >= _WORTH_KEEPING:
            found["parent"], state["surfaces"], state["used"] = state["surfaces"], state["used"], state["used"] + 1


@kernel
def _apply_newest(trial: Trial, ends: tuple[Volume, Volume], eye: Vec) -> int:
    """Shade the aims with the shadow just found, for the box and for its eye. Returns how many more the eye loses."""
    state = trial.state[0]
    shadow, aimed = trial.shadows[state["used"]], state["aimed"]
    state["lit"] -= shade(shadow, ends, trial.aims, trial.worst, trial.is_lit[:aimed])
    hidden = shade(shadow, (point_volume(eye), ends[1]), trial.aims, trial.worst, trial.is_lit_for_eye[:aimed])
    state["lit_for_eye"] -= hidden
    return hidden


@kernel
def tighten(
    obstacles: Obstacles,
    among: Ints,
    ends: tuple[Volume, Volume],
    eye: Vec,
    needed: float,
    trial: Trial,
    work: Workspace,
) -> None:
    """Look for shadows that hide from the whole box what is hidden from its eye, until less than `needed` is lit."""
    state = trial.state[0]
    too_many = needed * state["aimed"]
    for index in range(state["aimed"] if state["lit_for_eye"] < too_many <= state["lit"] else 0):
        if trial.is_lit[index] and not trial.is_lit_for_eye[index]:
            before = state["lit"]
            _find_shadows(obstacles, among, ends, ray_to(eye, ends[1], aim_at(trial.aims, index)), trial, work)
            if state["lit"] < too_many or before - state["lit"] < max(_WORTH_KEEPING, _PROGRESS * (before - too_many)):
                return
