"""Each kind of vertical movement, as a scene that can be opened, with its answers in `# expect:` comments."""

import json
from pathlib import Path

import pytest

import tabletop
from tabletop import find_route


@pytest.mark.parametrize("file", sorted((Path(__file__).parent / "cases").glob("*.toml")), ids=lambda file: file.stem)
def test_the_route_costs_what_the_case_expects(file):
    lines = [line for line in file.read_text().splitlines() if line.startswith("# expect:")]
    questions = [json.loads(line.removeprefix("# expect:")) for line in lines]
    costs = [find_route(tabletop.load(file, each.get("rules")), each["from"], each["to"]).cost for each in questions]
    assert questions
    assert costs == pytest.approx([each["cost"] for each in questions], abs=0.02)
