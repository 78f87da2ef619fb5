import json
from typing import NamedTuple

import pytest

from tabletop.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs `tabletop WORDS` in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, words)))
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run
