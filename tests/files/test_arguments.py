"""An argument of the wrong type is refused by name."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import tabletop
from tests.tables import A, model, table

NO_PATHS = [None, 3, b"refinery", ["refinery"], "", "a\0.toml", Path("a\0.tabletop")]


@pytest.mark.parametrize("path", NO_PATHS, ids=repr)
def test_what_is_no_path(path):
    for call in (lambda: tabletop.load(path), lambda: tabletop.save(table(A), path)):
        with pytest.raises(tabletop.SceneError, match=r"^path: expected"):
            call()


@pytest.mark.parametrize("rules", [3, b"star-breach", ["star-breach"], False], ids=repr)
def test_what_is_no_name_of_a_game(rules):
    with pytest.raises(tabletop.SceneError, match=r"^rules: expected text"):
        tabletop.load("refinery", rules=rules)


@pytest.mark.parametrize("scene", ["refinery", None, {}], ids=repr)
def test_only_a_scene_is_saved(tmp_path, scene):
    with pytest.raises(tabletop.SceneError, match=r"^scene: expected a Scene"):
        tabletop.save(scene, tmp_path / "table.toml")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("id", [None, ["a"], b"a", 1.5, True], ids=repr)
def test_what_is_no_id(id):
    with pytest.raises(tabletop.SceneError, match=r"^id: expected text"):
        table(A).moved(id, (1, 1))


@pytest.mark.parametrize(
    "at", [None, 3, np.array(3), np.ones((2, 2)), {1, 2}, {"x": 1, "y": 2}, b"12", (1, None), "there"], ids=repr
)
def test_what_is_no_place(at):
    with pytest.raises(tabletop.SceneError, match="model 'a': at: "):
        table(A).moved("a", at)


def test_a_number_is_an_id_and_an_array_is_a_place():
    assert table(model(7, 1, 1)).moved(7, np.array([2, 3, 0])).models[0].at == (2, 3, 0)


def test_opening_a_map_imports_nothing_that_only_saving_or_importing_needs():
    script = "import sys, tabletop; tabletop.load('refinery'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"trimesh", "tomlkit", "PIL"} & set(modules) == set()
