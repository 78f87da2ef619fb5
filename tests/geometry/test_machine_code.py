"""Compiled kernels on disk: shipped, damaged, foreign, unwritable and old."""

import os
import random
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from tabletop import bundled
from tabletop.geometry import machine_code
from tabletop.geometry.topology import group_labels

# One small kernel, in an installation that shipped none.
ASK = """
from tabletop import bundled; bundled.KERNELS = bundled.Path("no such folder")
from tabletop.geometry import topology
labels = topology.group_labels(4, [0], [2]).tolist()
print(labels, "compiled" if topology._label_groups.compiled._cache_misses else "loaded")
"""
COMPILED, LOADED = "[0, 1, 0, 2] compiled", "[0, 1, 0, 2] loaded"


def started(cache, *words, **settings):
    settings = os.environ | settings | {"TABLETOP_CACHE": str(cache)}
    return subprocess.Popen([sys.executable, *(words or ("-c", ASK))], env=settings, stdout=subprocess.PIPE, text=True)


def answer(process):
    return process.communicate()[0].strip()


@pytest.fixture(scope="module")
def full_cache(tmp_path_factory):
    """As two first starts at once leave it."""
    cache = tmp_path_factory.mktemp("cache")
    assert {answer(each) for each in [started(cache), started(cache)]} <= {COMPILED, LOADED}
    assert answer(started(cache)) == LOADED
    return cache


@pytest.mark.parametrize("damage", [lambda raw: raw[: len(raw) // 2], lambda raw: random.Random(1).randbytes(len(raw))])
def test_a_damaged_cache_is_rebuilt(full_cache, tmp_path, damage):
    (file,) = shutil.copytree(full_cache, tmp_path / "cache").rglob("*.gz")
    file.write_bytes(damage(file.read_bytes()))
    assert [answer(started(tmp_path / "cache")) for _ in range(2)] == [COMPILED, LOADED]


@given(st.data())
def test_no_damage_to_a_file_passes_for_other_code(full_cache, tmp_path_factory, data):
    (whole,) = full_cache.rglob("*.gz")
    file, raw = tmp_path_factory.mktemp("damaged") / whole.parent.name / whole.name, whole.read_bytes()
    start, length = data.draw(st.integers(0, len(raw))), data.draw(st.integers(0, len(raw)))
    file.parent.mkdir()
    file.write_bytes(raw[:start] + data.draw(st.binary(max_size=9)) + raw[start + length :])
    assert machine_code._read(file) in (None, machine_code._read(whole))


def test_code_under_another_name_or_for_another_processor_is_not_run(full_cache, tmp_path):
    (file,) = shutil.copytree(full_cache, tmp_path / "cache").rglob("*.gz")
    assert machine_code._read(file)
    assert machine_code._read(shutil.copyfile(file, file.with_name("another.gz"))) is None
    assert answer(started(tmp_path / "cache", NUMBA_CPU_NAME="generic")) == COMPILED


def test_a_cache_that_cannot_be_written_is_passed_over(tmp_path):
    (tmp_path / "a file").touch()
    assert answer(started(tmp_path / "a file" / "cache")) == COMPILED


def test_only_kernels_that_have_long_lain_unused_are_removed(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLETOP_CACHE", str(tmp_path))
    own, old, in_use = machine_code.folder_name(), f"kernels-{'0' * 16}", f"kernels-{'1' * 16}"
    for name, days in {own: 30, old: 30, in_use: 1, "kernels-of-mine": 30}.items():
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (time.time() - days * 86400,) * 2)
    machine_code.remove_old_folders.__wrapped__()
    assert {each.name for each in tmp_path.iterdir()} == {own, in_use, "kernels-of-mine"}


@pytest.mark.skipif(
    not (os.environ.get("CI") or (bundled.KERNELS / machine_code.folder_name()).is_dir()),
    reason="the geometry has been edited since it was installed",
)
def test_a_first_ruling_compiles_nothing_and_loads_no_heavy_library(tmp_path):
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import tabletop.__main__"
    printed = answer(started(tmp_path, "-c", script, "los", "refinery", "marksman", "ripper"))
    assert "No: hidden" in printed
    assert not [*tmp_path.glob("kernels-*")]
    heavy = {"scipy.sparse", "scipy.spatial", "scipy.linalg", "trimesh", "PIL", "tabletop.play", "numba.np.arraymath"}
    assert not heavy & set(printed.split())


@given(st.lists(st.tuples(st.integers(0, 19), st.integers(0, 19)), max_size=30))
def test_groups_are_labelled_as_scipy_labels_them(links):
    first, second = np.array(links, np.int64).reshape(-1, 2).T
    graph = coo_matrix((np.ones(len(links)), (first, second)), shape=(20, 20))
    assert group_labels(20, first, second).tolist() == connected_components(graph, directed=False)[1].tolist()


def test_a_ruling_is_the_same_from_an_empty_a_full_and_a_damaged_cache(tmp_path):
    def ruling():
        return answer(started(tmp_path, "-m", "tabletop", "los", "refinery", "marksman", "--json"))

    first, second = ruling(), ruling()
    files = list((tmp_path / "meshes").iterdir())
    for number, file in enumerate(files):
        raw = file.read_bytes()
        file.write_bytes(raw[: len(raw) // 2] if number % 2 else random.Random(1).randbytes(len(raw)))
    assert len(files) > 1
    assert first == second == ruling() != ""
