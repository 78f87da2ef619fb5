"""A wood 4" wide, centred ever nearer to a 1" base at x = 18, under each setting of a house rule about woods."""

import pytest

_SETTINGS = ("touching", "overlapping", "completely-within")

# `seen_if` holds the settings under which the base is seen through the wood.
each_depth_in_a_wood = pytest.mark.parametrize(
    ("x", "seen_if", "needs"),
    [(x, _SETTINGS[:depth], needs) for depth, x in enumerate((15.4, 15.5, 15.7, 16.5)) for needs in _SETTINGS],
)
