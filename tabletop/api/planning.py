"""The public functions for moving and planning."""

from collections import deque
from collections.abc import Sequence
from typing import cast, get_args

from ..games import referee_of
from ..planning.firing import FiringMap, firing_maps
from ..planning.threat_builder import threat_maps
from ..planning.threat_map import Enemies, MapQuestion, ThreatMap
from ..rules.movement.route import Route
from ..rules.movement.routes import route_to
from ..rules.setup.checks import check
from ..rules.setup.report import SetupReport
from ..scene import Scene, SceneError, of_type, reading
from ..scene.names import pick
from ..scene.positions import GivenPlace
from ..scene.units import inches
from .arguments import model_in, optional_name, switch


def find_route(
    scene: Scene,
    a: str,
    at: GivenPlace,
    mode: str | None = None,
    *,
    via: Sequence[GivenPlace] = (),
    careful: bool = False,
) -> Route:
    """The cheapest legal single move of model `a` to a spot, however long. Its `cost` is None if there is none.

    `at` is [x, y, z], [x, y] for the lowest floor there, the name of a cube, or the id of an enemy to close with.
    `mode` is one of the game's ways of moving; None is its ordinary move. The route passes each of `via` in order.
    A `careful` one takes no fall that could hurt.
    """
    model = model_in(scene, a, "a")
    return route_to(referee_of(scene), model, at, optional_name(mode, "mode"), via, switch(careful, "careful"))


def threat_map(
    scene: Scene,
    a: str,
    step: float | str = 0.5,
    *,
    enemies: str = "standing",
    in_range: bool = False,
    cover: bool = False,
    assault: bool = False,
    wounds: bool = False,
) -> ThreatMap:
    """Which enemies would see model `a`, at each point of a grid and each floor there on which it could stand.

    `enemies` look from where they are "standing", from where they could have "moved", or from their "zone".
    `in_range` counts only those whose weapons reach. `cover` tells cover from open ground. `assault` also finds
    who could get into close combat. `wounds` estimates the wounds and the chance of dying at each spot.
    """
    switches = (
        switch(in_range, "in_range"),
        switch(cover, "cover"),
        switch(assault, "assault"),
        switch(wounds, "wounds"),
    )
    return deque(threat_maps(scene, model_in(scene, a, "a"), question_of(step, enemies, *switches)), 1)[0]


def firing_positions(scene: Scene, a: str, move: str | None = None, step: float | str = 0.5) -> FiringMap:
    """For each grid spot within one move, `a`'s best shot at each enemy, and each enemy's best shot back.

    `move` is one of the game's ways of moving; None is the longest after which `a` may still shoot.
    Only the result's `spots` and `to_dict()` are public.
    """
    return next(
        firing_maps(scene, model_in(scene, a, "a"), optional_name(move, "move"), _step(step), coarse_first=False)
    )


def _step(step: float | str) -> float:
    with reading("step"):
        length = inches(step)
        if length <= 0:
            raise SceneError("it must be more than zero")
    return length


def question_of(
    step: float | str, enemies: str, in_range: bool, cover: bool, assault: bool, wounds: bool
) -> MapQuestion:
    place = cast(Enemies, pick(str(enemies), get_args(Enemies), "place for the enemies"))
    return MapQuestion(_step(step), place, in_range, cover, assault, coarse_first=False, wounds=wounds)


def check_setup(scene: Scene) -> SetupReport:
    """What is illegal about the table as a starting position, and what the game's book advises against."""
    return check(referee_of(of_type(scene, Scene, "scene")))
