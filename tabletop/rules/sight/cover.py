"""Cover for many pairs at once, as maps ask for it: the three answers, and the tests that games share."""

import numpy as np

from ...geometry import AT_LIMIT, TOUCHING, Flags, Floats, Ints
from ...geometry.bases import BOTTOM, TOP, insets
from ...geometry.convex_hull import pieces_in_hulls
from ...geometry.sight.best_eye import BUDGET, CHUNK, best_eyes
from ...geometry.spread import Spread
from .columns import SKY
from .layout import Layout

# In this order, so that of several grounds for cover the greatest decides.
OPEN, UNPROVED, COVERED = range(3)
# A spread that is this hard to decide is quicker to split.
_BUDGET_FOR_A_SPREAD = 3000


def covered_unless_seen(
    share: float, layout: Layout, counted: Flags, eyes: Floats, targets: Floats, spread: Spread
) -> Ints:
    """For each row, COVERED if no point of `eyes`, anywhere in its spread, sees that share of the target's outline."""
    # One spread can take a good part of a second, and work can only be stopped between chunks.
    budget, chunk = (BUDGET, CHUNK) if spread.offsets is None else (_BUDGET_FOR_A_SPREAD, 1)
    found = best_eyes(layout.obstacles, spread.anywhere(eyes), targets, counted, share, budget, chunk)
    return np.where(found.seen > 0, OPEN, np.where(found.proved, COVERED, UNPROVED))


def crossed_between(layout: Layout, counted: Flags, origins: Floats, targets: Floats, spread: Spread) -> Flags:
    """For each row, the counted pieces that a line between the bases crosses, seen from above, grazes aside."""
    origins, is_sure = spread.everywhere(origins)
    ends = [insets(each, TOUCHING + AT_LIMIT) for each in (origins, targets)]
    for each in ends:
        each[:, (BOTTOM, TOP)] = -SKY, SKY
    return pieces_in_hulls(layout.obstacles, counted & is_sure[:, None], *ends)
