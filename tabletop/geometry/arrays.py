"""Names for the kinds of array that geometry passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
# A structured array, and one element of it. The dtype beside each use lists the fields.
Records = Any
Record = Any


def record_type(**fields: str) -> np.dtype[np.void]:
    """A structured dtype that kernels can read, from NumPy type codes such as "f8" or "3f8"."""
    return np.dtype(list(fields.items()), align=True)
