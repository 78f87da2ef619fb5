import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, max_examples=25, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's kit, autosaves or rescued tables."""
    monkeypatch.setenv("TABLETOP_DATA", str(tmp_path_factory.mktemp("data")))
