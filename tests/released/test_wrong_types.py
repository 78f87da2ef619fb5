"""A public function given the wrong type raises SceneError, and names the argument."""

import inspect

import pytest

import tabletop
from tests.play.duels import duel

SCENE = duel("star-breach")
RIGHT = {"scene": SCENE, "a": "a", "b": "b", "at": (8, 8), "template": "grenade", "path": "refinery"}
RIGHT["game"] = tabletop.start_game(SCENE, 1)
PHOTO = {"corners": [(0, 90), (90, 90), (70, 0), (20, 0)], "size": (36, 36)}
# What a message calls an argument, where that is not its name.
CALLED = {"b": "b|the target", "at": "at|the target"}
FUNCTIONS = [name for name in tabletop.__all__ if inspect.isfunction(getattr(tabletop, name))]
ARGUMENTS = [(name, each) for name in FUNCTIONS for each in inspect.signature(getattr(tabletop, name)).parameters]


@pytest.mark.parametrize("wrong", [object(), [["x"]], 2j, b"a"], ids=["object", "list", "complex", "bytes"])
@pytest.mark.parametrize(("name", "argument"), ARGUMENTS)
def test_each_argument_is_checked(name, argument, wrong):
    function = getattr(tabletop, name)
    right = {key: value for key, value in RIGHT.items() if key in inspect.signature(function).parameters}
    right |= PHOTO if name == "read_photo" else {}
    with pytest.raises(tabletop.SceneError, match=rf"\b({CALLED.get(argument, argument)})\b"):
        function(**right | {argument: wrong})


def test_a_maps_name_is_not_a_scene():
    with pytest.raises(tabletop.SceneError, match="scene: expected a Scene, not 'refinery'"):
        tabletop.line_of_sight("refinery", "marksman", "howler")
