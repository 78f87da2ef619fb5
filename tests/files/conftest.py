import pytest

from tabletop.files.meshes import cache


@pytest.fixture(autouse=True)
def _own_folders(tmp_path_factory, monkeypatch):
    """No test sees the user's kit or cached meshes."""
    folder = tmp_path_factory.mktemp("user")
    monkeypatch.setenv("TABLETOP_DATA", str(folder))
    monkeypatch.setattr(cache, "folder", lambda: folder / "meshes")
