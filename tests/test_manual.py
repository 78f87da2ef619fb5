"""The manual's links lead somewhere, and the README's commands run. Its Python examples run as doctests."""

import re
import shlex
from pathlib import Path

import pytest

from tabletop.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.is_file()
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize("line", re.findall(r"(?m)^tabletop (.*)", PAGES[0].read_text("utf-8")))
def test_the_readmes_commands_answer(line, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit) as stop:
        main(shlex.split(line))
    assert not stop.value.code
    assert "Can " in capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_python_example_is_a_doctest(page):
    examples = re.findall(r"(?ms)^```(?:python|py)\n(.*?)^```", page.read_text("utf-8"))
    assert [each for each in examples if not each.startswith(">>> ")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_module_that_is_named_exists(page):
    modules = [
        file.as_posix() for folder in ("tabletop", "tests", "benchmarks") for file in (ROOT / folder).rglob("*.py")
    ]
    named = re.findall(r"`([\w/]+\.py)`", page.read_text("utf-8"))
    assert [name for name in named if not any(module.endswith(f"/{name}") for module in modules)] == []
