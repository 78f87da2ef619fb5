"""The shape of the code: no circle of imports, and the same files in every game."""

import ast
import graphlib
import re
from pathlib import Path

import grimp
import pytest

import tabletop
from tabletop.games import RULESETS

PACKAGE = Path(tabletop.__file__).parent
GAME_FILES = {
    *("constants", "named_rules", "keywords", "sight", "cover", "templates", "survey", "movement", "table_setup"),
    *("attacks", "dice", "costing", "turns", "actions", "combat", "damage"),
}


def imports_in(package):
    """What each module imports: at its top, inside a function, for type checking, or by naming a module in a string."""
    graph = grimp.build_graph(package.name, cache_dir=None)
    imports = {}
    for file in package.rglob("*.py"):
        module = ".".join(file.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__")
        nodes = ast.walk(ast.parse(file.read_text("utf-8")))
        texts = (node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
        named = {name for text in texts for name in modules_meant_by(text, module)}
        imports[module] = (graph.find_modules_directly_imported_by(module) | (named & graph.modules)) - {module}
    return imports


def modules_meant_by(text, module):
    """As "package.module", or as "module:Class" from a package or from beside that module."""
    if not re.fullmatch(r"\w+(\.\w+)+|[\w.]+:\w+", text):
        return ()
    name = text.partition(":")[0]
    return name, f"{module}.{name}", f"{module.rpartition('.')[0]}.{name}"


def test_no_modules_import_each_other_in_a_circle():
    imports = imports_in(PACKAGE)
    assert set(graphlib.TopologicalSorter(imports).static_order()) == set(imports)


@pytest.mark.parametrize(
    ("name", "way_back"),
    [
        ("in_a_function", "def later():\n    from . import one"),
        ("for_types", "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from . import one"),
        ("dotted", "NAME = 'dotted.one'"),
        ("with_a_class", "NAME = 'one:Thing'"),
    ],
)
def test_a_hidden_circle_would_be_found(name, way_back, tmp_path, monkeypatch):
    (tmp_path / name).mkdir()
    for file, text in (("__init__", ""), ("one", "from . import other"), ("other", way_back)):
        (tmp_path / name / f"{file}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(graphlib.CycleError):
        graphlib.TopologicalSorter(imports_in(tmp_path / name)).prepare()


@pytest.mark.parametrize("rules", RULESETS)
def test_every_game_has_the_same_files(rules):
    folder = PACKAGE / "games" / type(RULESETS[rules]).__module__.rpartition(".")[2]
    assert GAME_FILES - {file.stem for file in folder.glob("*.py")} == set()
