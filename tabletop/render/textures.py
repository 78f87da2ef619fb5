"""Tiling textures for terrain and the mat, made from noise and arithmetic."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from scipy import fft

from ..geometry import Floats
from .colours import colour_of

TEXELS = 256
TILE_INCHES = 4.0
_ALONG, _UP = np.meshgrid(*[(np.arange(TEXELS) + 0.5) * TILE_INCHES / TEXELS] * 2, sparse=True)
# Each look's darker and lighter ground.
_MATS = {
    "ash": ("#55534f", "#7a746a"),
    "desert": ("#a2855a", "#c7ac7c"),
    "grass": ("#4a6636", "#77874a"),
    "deck": ("#4c545d", "#606973"),
    "snow": ("#aab7c4", "#dde3e9"),
}


@lru_cache(maxsize=1)  # a look asks for the same noise for its walls and its tops
def _noise(seed: int, smoothness: float, texels: int = TEXELS) -> Floats:
    """A square of noise that tiles seamlessly, with a mean of zero and a spread of one. Single precision, for speed."""
    across = fft.fftfreq(texels, 1 / texels).astype(np.float32)
    weights = (np.hypot(across[:, None], across[: texels // 2 + 1]) + 2) ** -smoothness
    weights[0, 0] = 0
    white = np.random.default_rng(seed).normal(size=(texels, texels)).astype(np.float32)
    noise = fft.irfft2(fft.rfft2(white) * weights)
    return noise / noise.std()


def _seams(inches: Floats, every: float, width: float = 0.025) -> Floats:
    """A pattern that is one on a seam `every` so many inches, falling to zero beside it."""
    return np.clip(1.5 - abs((inches + every / 2) % every - every / 2) / width, 0, 1)


def _courses(length: float, height: float, joint: float) -> Floats:
    """Staggered blocks, each its own shade."""
    row = _UP // height
    along = _ALONG + row % 2 * length / 2
    shade = np.sin(row * 12.9 + along % TILE_INCHES // length * 78.2) * 437.5 % 1 - 0.5
    return 0.2 * shade - 0.28 * np.maximum(_seams(_UP, height, joint), _seams(along, length, joint))


def _panels(every: float) -> Floats:
    return np.maximum(_seams(_ALONG, every), _seams(_UP, every))


def _ribs() -> Floats:
    return 0.12 * np.clip(2 * np.sin(_ALONG * np.pi * 6), -1, 1) + 0.03 * _noise(4, 1.3)


def _planks() -> Floats:
    return 0.04 * _noise(5, 0.8) - 0.3 * _seams(_UP, 0.25, 0.014)


# How much lighter or darker a look is, on walls and on tops.
_LOOKS: dict[str, Callable[[], tuple[Floats, Floats]]] = {
    "plain": lambda: (0.015 * _noise(0, 1.0),) * 2,
    "concrete": lambda: (0.045 * _noise(1, 1.1) - 0.1 * _panels(2), 0.045 * _noise(1, 1.1) - 0.14 * _panels(2)),
    "brick": lambda: (0.04 * _noise(2, 1.0) + _courses(0.5, 0.2, 0.014), 0.06 * _noise(2, 1.1) - 0.12 * _panels(1)),
    "metal": lambda: (0.035 * _noise(3, 1.4) - 0.22 * _panels(4 / 3), 0.03 * _noise(3, 1.4) - 0.2 * _panels(0.5)),
    "container": lambda: (_ribs(), 0.7 * _ribs()),
    "crate": lambda: (_planks(),) * 2,
    "rock": lambda: (0.1 * _noise(6, 1.3),) * 2,
    "sandbags": lambda: (0.03 * _noise(7, 0.6) + _courses(0.5, 0.25, 0.03),) * 2,
    "grass": lambda: (0.09 * _noise(8, 0.9) - 0.1, 0.07 * _noise(8, 0.8)),
}
LAYERS = {look: layer for layer, look in enumerate(_LOOKS)}


@cache
def terrain_patterns() -> bytes:
    """The pixels of the terrain's textures: a layer for each look, two bytes a texel. 128 leaves a colour as it is."""
    layers = np.array([np.stack(pattern(), axis=2) for pattern in _LOOKS.values()])
    return np.clip(128 * (1 + layers), 0, 255).astype(np.uint8).tobytes()


@cache
def mat_pattern(look: str, texels: int) -> bytes:
    """The pixels of a square mat with this look, three bytes a texel."""
    patches = np.clip(0.5 + 0.27 * _noise(9, 1.45, texels), 0, 1)
    grain = 255 + 255 * 0.035 * _noise(10, 0.35, texels)
    ends = zip(*(colour_of(text)[:3] for text in _MATS[look]), strict=True)
    channels = [np.clip((dark + (light - dark) * patches) * grain, 0, 255).astype(np.uint8) for dark, light in ends]
    return np.stack(channels, axis=2).tobytes()
