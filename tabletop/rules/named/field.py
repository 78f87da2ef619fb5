"""What the models of one scene do to each other: their auras, and the rules that they lend."""

from ...scene import Model, Scene
from .holdings import Held, Holdings, RuleIndex


class Field:
    def __init__(self, index: RuleIndex, scene: Scene) -> None:
        self.index, self.lent = index, dict[str, tuple[str, ...]]()
        self.items: dict[str, tuple[str, ...]] = {}
        for marker in scene.markers:
            if marker.carried_by:
                self.items[marker.carried_by] = (*self.items.get(marker.carried_by, ()), marker.name)
        self.find_auras(scene)

    def of(self, model: Model) -> Holdings:
        return self.index.of_model(model, self.lent.get(model.id, ()), self.items.get(model.id, ()))

    def find_auras(self, scene: Scene) -> None:
        self.auras: dict[str, list[tuple[Model, Held]]] = {}
        holdings = [self.of(model) for model in scene.models]
        self.words = frozenset[str]().union(*(each.words for each in holdings))
        for model, held in zip(scene.models, holdings, strict=True):
            for key, auras in held.auras.items():
                self.auras.setdefault(key, []).extend((model, each) for each in auras)
