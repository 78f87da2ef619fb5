import json

import pypdf
import pytest

import tabletop
from tabletop import check_setup, find_route, threat_map
from tabletop.cli import main
from tabletop.explain.route_marks import route_marks
from tabletop.explain.tape_list import in_eighths
from tabletop.explain.threat_marks import threat_view
from tabletop.games import layout_of
from tabletop.render.marks import FloorColours, Label
from tabletop.rules.movement.first_sightings import first_sightings_along
from tests.tables import box, model, scene_text


@pytest.fixture
def file(tmp_path):
    things = box("wall", (8, 0.5, 9), (6, 5)), model("a", 4, 1.5, name="Zoë <1>"), model("b", 30, 34.5)
    (tmp_path / "table.toml").write_text(scene_text(*things), encoding="utf-8")
    return tmp_path / "table.toml"


@pytest.fixture
def run(capsys):
    def command(*words, status=0):
        with pytest.raises(SystemExit) as stop:
            main([str(word) for word in words])
        printed = capsys.readouterr()
        assert stop.value.code == status, printed.err
        return printed.out + printed.err

    return command


def test_json_is_what_the_functions_give(run, file):
    scene = tabletop.load(file)
    assert (
        json.loads(run("route", file, "a", 9, 9, "--mode", "run", "--json"))
        == find_route(scene, "a", (9, 9), "run").to_dict()
    )
    assert json.loads(run("threat", file, "a", "--step", 3, "--json")) == threat_map(scene, "a", 3).to_dict()
    assert json.loads(run("check", file, "--json")) == check_setup(scene).to_dict()


def test_a_route_says_who_sees_it(run, file):
    printed = run("route", file, "a", 20, 4.5, "--via", "16,1.5")
    assert 'It costs a 17" to walk there' in printed
    assert "First sees all of it" in printed


def test_check_exits_with_one_for_faults(run, file):
    assert "legal" in run("check", file)
    tabletop.save(tabletop.load(file).moved("a", (20, 8)), file)
    assert "[outside-zone]" in run("check", file, status=1)


def test_a_suggestion_is_kept_as_a_plan_and_compared(run, file):
    assert "Hidden from every enemy" in run("suggest", file, "red", "-o", file, "--plan", "safe")
    assert [each["plan"] for each in json.loads(run("plans", file, "red", "--json"))] == ["as it stands", "safe"]


def test_a_generated_table_passes_the_check(run, file):
    run("generate", "breachstorm", "--seed", 4, "--models", 2, "-o", file)
    assert "The sides are even" in run("check", file)
    assert "red-2  sees" in run("threat", file, "red-1", "--reverse", "--step", 3)


def test_scenarios_are_listed_and_laid_out(run, file):
    assert "steal-the-beacon" in run("scenario", file)
    run("scenario", file, "rescue-mission", "--swap-sides", "-o", file)
    assert tabletop.load(file).model("a").at == (32, 34.5, 0)


def test_the_sheet_gives_distances_from_the_nearest_edges(run, file):
    run("sheet", file, "-o", file.with_suffix(".pdf"))
    text = " ".join(pypdf.PdfReader(file.with_suffix(".pdf")).pages[0].extract_text().split())
    assert 'Zoë <1> (red) 3 1/2" from left (8.9 cm) 1" from near' in text
    assert 'b (blue) 5 1/2" from right (14.0 cm) 1" from far' in text


@pytest.mark.parametrize(("inches", "text"), [(0, '0"'), (0.26, '1/4"'), (2.99, '3"'), (-1.5, '-1 1/2"')])
def test_lengths_are_in_eighths(inches, text):
    assert in_eighths(inches) == text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("route", "a", 3, 3, "--mode", "sprint"), "mode"),
        (("route", "a", 3, "x"), "at"),
        (("threat", "a", "--step", "0.002"), "finest"),
        (("threat", "a", "--from", "orbit"), "standing"),
        (("suggest", "green"), "team"),
        (("suggest", "red", "--fire", "nan"), "weights"),
        (("scenario", "battle"), "-o"),
        (("sheet", "-o", "table.toml"), ".pdf"),
        (("sheet", "-o", "a.pdf", "--paper", "a0"), "letter"),
    ],
)
def test_bad_input_names_its_cause(run, file, words, cause):
    assert cause in run(words[0], file, *words[1:], status=2)


def test_pictures_say_what_they_show(file):
    scene = tabletop.load(file)
    found, route = threat_map(scene, "a", 2), find_route(scene, "a", (20, 1.5))
    marks = (
        *threat_view(scene, found, (800, 500)).marks,
        *route_marks(scene, route, first_sightings_along(layout_of(scene), route)),
    )
    hidden = sum(spot["state"] == "hidden" for spot in found.spots) / len(found.spots)
    assert {*found.assumptions, f"{hidden:.0%} hidden", '16"', "seen by b"} <= {
        mark.text for mark in marks if isinstance(mark, Label)
    }
    assert [len(mark.spots) for mark in marks if isinstance(mark, FloorColours)] == [len(found.at)]
