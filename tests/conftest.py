import os
import shutil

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


@pytest.fixture
def foreign_font():
    """The system has a font with Japanese letters. Where CI is set, on Linux, it must."""
    from tabletop import bundled
    from tabletop.render.fonts import REGULAR
    from tabletop.render.system_fonts import font_with

    if font_with("狙", own := bundled.font(REGULAR)) == own:
        (pytest.fail if os.environ.get("CI") and shutil.which("Xvfb") else pytest.skip)("no font has Japanese letters")
