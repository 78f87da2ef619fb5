"""What every mesh reader returns, and the limits that they share."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, AnyStr, NamedTuple

import numpy as np

from ...errors import NO_MEMORY, SceneError
from ...geometry import Floats, Ints

LARGEST_FILE = 500_000_000
MOST_TRIANGLES, MOST_PLACED = 4_000_000, 10_000
UNNAMED = ""
_BLOCK = 1_000_000


# How the files that `tabletop export` writes name their maker.
OUR_EXPORT = "A table from tabletop, to scale"

SideFileReader = Callable[[str], bytes]


class Texture(NamedTuple):
    name: str
    read: Callable[[], bytes]  # raises SceneError if it is missing


class Part(NamedTuple):
    """Triangles of one material, with whatever the file says of their look."""

    triangles: Floats  # (n, 3, 3)
    material: str = UNNAMED
    colours: Floats | None = None  # from 0 to 1: one for all, (3,), or for each corner, (n, 3, 3)
    uv: Floats | None = None  # (n, 3, 2), from the texture's top left
    texture: Texture | None = None

    def placed(self, matrix: Floats) -> "Part":
        """The part moved by a 4 x 4 matrix. A mirror image keeps its outside out."""
        moved = self._replace(triangles=self.triangles @ matrix[:3, :3].T + matrix[:3, 3])
        return moved.turned_over() if np.linalg.det(matrix[:3, :3]) < 0 else moved

    def turned_over(self) -> "Part":
        colours, uv = (each if each is None or each.ndim < 3 else each[:, ::-1] for each in (self.colours, self.uv))
        return self._replace(triangles=self.triangles[:, ::-1], colours=colours, uv=uv)


@dataclass(frozen=True)
class Soup:
    """Loose triangles, in the file's own units and axes, with its node transforms applied."""

    parts: tuple[Part, ...]
    units: str | None = None  # only where the format states them and programs keep to it
    is_a_table: bool = False  # one of our own exports, with the mat in it

    @classmethod
    def of(cls, parts: Iterable[Part], units: str | None = None, is_a_table: bool = False) -> "Soup":
        kept, triangles = [], 0
        for part in parts:
            check_count(triangles := triangles + len(part.triangles))
            kept += [part] if len(part.triangles) else []
        return cls(tuple(kept), units, is_a_table)

    @property
    def materials(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(part.material for part in self.parts if part.material != UNNAMED))


def at_corners(values: Any, faces: Ints) -> Any:
    """The value for each corner of each face."""
    if faces.size and (faces.min() < 0 or faces.max() >= len(values)):
        raise SceneError("is damaged or cut off: a face uses a corner that is not there")
    return values[faces]


def check_count(triangles: int) -> None:
    if triangles > MOST_TRIANGLES:
        raise SceneError(f"has {triangles:,} triangles or more, over the limit of {MOST_TRIANGLES:,}")


def check_placed(objects: int) -> None:
    if objects > MOST_PLACED:
        raise SceneError(f"is made of over {MOST_PLACED:,} objects, which is the limit. Export it as one")


def blocks(text: AnyStr, divider: AnyStr, start: int = 0) -> Iterator[tuple[int, int]]:
    """The starts and ends of stretches to search in turn, as a list of all the finds would fill the memory."""
    while (end := text.find(divider, start + _BLOCK)) >= 0:
        yield start, end
        start = end
    yield start, len(text)


@contextmanager
def damage_explained() -> Iterator[None]:
    """Turns any error of a parser into a SceneError, since each fails in ways of its own."""
    try:
        with np.errstate(all="ignore"):
            yield
    except SceneError:
        raise
    except MemoryError as error:
        raise SceneError(NO_MEMORY) from error
    except Exception as error:
        raise SceneError(f"is damaged or cut off ({type(error).__name__}: {error!s:.100})") from error
