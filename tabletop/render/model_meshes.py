"""The meshes of models: bases, and troopers, creatures and mechs, each one unit tall and facing along x."""

from collections.abc import Callable
from functools import cache

import numpy as np

from ..scene import Model
from .colours import colour_of
from .meshes import PAINT, Mesh, ball, block, coated, coloured, joined, limb, revolved, shade_of_paint

_BASE_THICKNESS = 0.11
_SUIT, _STEEL, _BONE = colour_of("#30343b", 0), colour_of("#70767f", 0), colour_of("#e4d9bd", 0)
_VISOR, _EARTH, _UNPAINTED = colour_of("#ffe9a0", 0), colour_of("#4b4740", 0), (0.95, 0.95, 0.95, 0.75)
_TRIM = shade_of_paint(0.68)


@cache
def _trooper() -> Mesh:
    half = [
        block((0.03, 0.12, 0.03), (0.19, 0.1, 0.06), _SUIT),
        limb([(0.0, 0.12, 0.05), (0.04, 0.105, 0.26)], (0.05, 0.068), PAINT),
        limb([(0.04, 0.105, 0.26), (0.0, 0.06, 0.48)], (0.05, 0.066), _SUIT),
        ball((0.075, 0.105, 0.27), (0.045, 0.05, 0.05), _TRIM, sides=6),
        ball((0.0, 0.18, 0.76), (0.095, 0.085, 0.075), PAINT),
    ]
    return joined([
        joined(half).with_mirror_image(),
        block((0.0, 0.0, 0.5), (0.15, 0.22, 0.09), _SUIT),
        block((0.01, 0.0, 0.67), (0.15, 0.2, 0.26), PAINT, taper=1.45),
        block((-0.13, 0.0, 0.7), (0.1, 0.2, 0.24), _TRIM),
        ball((0.015, 0.0, 0.905), (0.092, 0.085, 0.098), PAINT),
        block((0.08, 0.0, 0.91), (0.06, 0.115, 0.04), _VISOR),
        limb([(0.0, 0.19, 0.73), (0.1, 0.17, 0.6), (0.25, 0.02, 0.62)], (0.05, 0.045, 0.035), _TRIM),
        limb([(0.0, -0.19, 0.73), (0.0, -0.2, 0.58), (0.14, -0.08, 0.59)], (0.05, 0.045, 0.035), _TRIM),
        limb([(0.06, -0.11, 0.63), (0.3, 0.03, 0.665)], (0.048, 0.04), _SUIT),
        limb([(0.3, 0.03, 0.665), (0.41, 0.09, 0.68)], (0.02, 0.02), _STEEL),
    ])  # fmt: skip


@cache
def _creature() -> Mesh:
    half = [
        limb([(-0.1, 0.1, 0.48), (0.06, 0.2, 0.33), (-0.13, 0.21, 0.16)], (0.09, 0.06, 0.035), _TRIM),
        limb([(-0.13, 0.21, 0.16), (0.0, 0.22, 0.0)], (0.035, 0.04), _TRIM),
        limb([(0.1, 0.12, 0.68), (0.12, 0.27, 0.55), (0.27, 0.22, 0.7)], (0.055, 0.04, 0.035), _TRIM),
        limb([(0.27, 0.22, 0.7), (0.38, 0.17, 0.52), (0.36, 0.14, 0.3)], (0.035, 0.03, 0.003), _BONE),
        ball((0.31, 0.05, 0.86), (0.025, 0.02, 0.02), _VISOR, sides=4),
    ]
    spines = [((-0.16, 0.0, 0.62), (-0.3, 0.0, 0.8)), ((-0.05, 0.0, 0.72), (-0.17, 0.0, 0.95))]
    return joined([
        joined(half).with_mirror_image(),
        ball((-0.1, 0.0, 0.52), (0.17, 0.14, 0.15), PAINT),
        ball((0.05, 0.0, 0.66), (0.17, 0.17, 0.17), PAINT),
        ball((0.22, 0.0, 0.83), (0.16, 0.085, 0.085), PAINT),
        limb([(0.2, 0.0, 0.87), (0.02, 0.0, 0.99)], (0.06, 0.005), _BONE),
        limb([(-0.2, 0.0, 0.48), (-0.36, 0.04, 0.3), (-0.38, 0.16, 0.16)], (0.08, 0.045, 0.005), _TRIM),
        *(limb(spine, (0.05, 0.003), _BONE) for spine in spines),
    ])  # fmt: skip


@cache
def _mech() -> Mesh:
    half = [
        block((0.03, 0.17, 0.03), (0.27, 0.13, 0.06), _SUIT, taper=0.8),
        limb([(0.02, 0.17, 0.05), (-0.1, 0.17, 0.29)], (0.045, 0.06), _STEEL),
        limb([(-0.1, 0.17, 0.29), (0.02, 0.14, 0.53)], (0.06, 0.09), PAINT),
        block((0.0, 0.26, 0.76), (0.22, 0.12, 0.17), _TRIM, taper=0.8),
        limb([(0.0, 0.27, 0.65), (0.19, 0.27, 0.65)], (0.06, 0.05), _SUIT),
        limb([(0.19, 0.27, 0.65), (0.33, 0.27, 0.65)], (0.025, 0.025), _STEEL),
        block((-0.06, 0.11, 0.94), (0.18, 0.12, 0.12), _STEEL),
    ]
    return joined([
        joined(half).with_mirror_image(),
        block((0.0, 0.0, 0.53), (0.16, 0.26, 0.1), _SUIT),
        block((0.0, 0.0, 0.73), (0.28, 0.28, 0.3), PAINT, taper=1.3),
        block((0.17, 0.0, 0.77), (0.1, 0.18, 0.13), _TRIM, taper=0.8),
        block((0.21, 0.0, 0.79), (0.03, 0.13, 0.04), _VISOR),
    ])  # fmt: skip


_FIGURES: dict[str, Callable[[], Mesh]] = {"trooper": _trooper, "creature": _creature, "mech": _mech}


def appearance(model: Model) -> tuple[object, ...]:
    """A key that is equal for models that have the same mesh."""
    return _look(model), model.miniature, model.base, model.base_shape, model.height, model.status


def model_meshes(model: Model) -> list[Mesh]:
    """The figure on its base, in inches about the middle of the base's underside."""
    thickness = min(_BASE_THICKNESS, model.height / 4)
    height, lift = model.height - thickness, (0.0, 0.0, thickness)
    figure, base = _figure(model, height), _base(model, thickness)
    if model.miniature and (coats := model.miniature.skin().coats):
        return [base, *(_posed(model, coated(it).scaled((height,) * 3), figure).shifted(lift) for it in coats)]
    return [joined([base, _posed(model, figure, figure).shifted(lift)])]


def _look(model: Model) -> str:
    return model.look or ("mech" if "mech" in model.keywords else "trooper")


def _figure(model: Model, height: float) -> Mesh:
    if model.miniature:
        return coloured(*model.miniature.fitted(height), _UNPAINTED)
    # Between lean and stocky, as the base allows, so that the figure stays inside the volume that the rules use.
    depth, width = np.minimum(np.array(model.base) * 1.2, height * (1.15 if _look(model) == "trooper" else 1.7))
    return _FIGURES[_look(model)]().scaled((depth, width, height))


def _posed(model: Model, figure: Mesh, whole: Mesh) -> Mesh:
    """A figure, or a part of the `whole` one, standing or lying down."""
    if "down" in model.status:
        x, y, z = figure.vertices.T
        top, back = whole.vertices[:, 2].max(), whole.vertices[:, 0].min()
        return figure._replace(vertices=np.c_[(0.5 - z / top) * model.base[0], y, 0.6 * (x - back)])
    return figure


def _base(model: Model, thickness: float) -> Mesh:
    sides, reach = (4, 2**0.5) if model.base_shape == "rectangle" else (28, 1.0)
    rim = revolved([(reach, 0.0), (0.94 * reach, 0.95)], PAINT, sides)
    ground = revolved([(0.84 * reach, 0.9), (0.8 * reach, 1.05)], _EARTH, sides)
    return joined([rim, ground]).scaled((model.base[0] / 2, model.base[1] / 2, thickness))
