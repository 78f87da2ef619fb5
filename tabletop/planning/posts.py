"""The sight between a model at many spots and others that each stand at one place."""

import numpy as np
import scipy

from ..games import layout_of
from ..geometry import Floats, Ints
from ..rules.sight import ModelBatch
from ..scene import Model, Scene

# Each pair takes flags for every obstacle, so a large table is not asked about all at once.
_PAIRS_AT_ONCE = 8192


class Posts:
    """Other models, each imagined at a place. One model may hold several posts."""

    def __init__(self, scene: Scene, posts: list[tuple[Model, Floats]]) -> None:
        self._scene, self.models = scene, [model for model, _ in posts]
        places = np.reshape([place for _, place in posts], (-1, 3))
        shifts = places - np.reshape([model.at for model in self.models], (-1, 3))
        self._batch, self._tree = ModelBatch.of(scene, self.models)._replace(shift=shifts), scipy.spatial.KDTree(places)

    def __len__(self) -> int:
        return len(self.models)

    def verdicts(self, model: Model, spots: Floats, ranks: range | None = None, outward: bool = False) -> Ints:
        """For each spot and post: whether the post sees the model there, or `outward` the reverse.

        The columns are all the posts, or else those of these `ranks`, counted from the nearest to each spot.
        """
        if ranks:
            posts = self._tree.query(spots, [rank + 1 for rank in ranks])[1]
        else:
            posts = np.tile(np.arange(len(self)), (len(spots), 1))
        found, layout = np.empty(posts.shape, np.int64), layout_of(self._scene)
        # The spots for one post come together, since a proof first tries the lines of the pairs before it.
        pairs = np.argsort(posts.astype(np.min_scalar_type(len(self))), axis=None, kind="stable")
        for first in range(0, len(pairs), _PAIRS_AT_ONCE):
            rows, columns = np.unravel_index(pairs[first : first + _PAIRS_AT_ONCE], posts.shape)
            ends = self._batch.rows(posts[rows, columns]), ModelBatch.imagined(self._scene, model, spots[rows])
            found[rows, columns] = layout.prove(*(ends[::-1] if outward else ends))[0].verdicts
        return found
