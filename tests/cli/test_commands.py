"""Each command, as a person or a program would use it."""

import numpy as np
import pytest
import trimesh
from PIL import Image

import tabletop
from tabletop import bundled
from tabletop.explain.palette import BAD, GOOD
from tabletop.render.colours import as_bytes
from tests.files.builders_files import FIRETEAM
from tests.rosters import read_roster
from tests.tables import A, B, box, model, scene_text


@pytest.fixture
def duel(tmp_path):
    """A wall hides b from a, but not c."""
    file = tmp_path / "duel.toml"
    file.write_text(scene_text(box("wall", (0.5, 6, 3), (12, 18)), A, B, model("c", 6, 30)))
    return file


def pixels_of(file, colour):
    return int((abs(np.asarray(Image.open(file), int) - as_bytes(colour)[:3]).sum(axis=2) < 12).sum())


def test_json_is_exactly_the_functions_answer_with_the_usual_accuracy(run, duel):
    expected = tabletop.line_of_sight(tabletop.load(duel), "a", "c", accuracy=0.125).to_dict()
    assert run("los", duel, "a", "c", "--json").json == expected


def test_hidden_is_an_answer_and_names_the_blocker_and_the_rule(run, duel):
    status, out, _ = run("los", duel, "a", "b")
    assert status == 0
    assert all(words in out for words in ("No: hidden", "wall", "Full Cover"))


def test_without_a_pair_every_enemy_pair_is_listed_both_ways(run, duel):
    rulings = run("los", duel, "--json").json
    assert [(each["from"], each["to"], each["visible"]) for each in rulings] == [
        ("a", "b", False),
        ("a", "c", True),
        ("b", "a", False),
        ("c", "a", True),
    ]
    assert {each["close_call"] for each in rulings} == {None}
    assert len(run("los", duel, "a").out.splitlines()) == 3


def test_a_target_may_be_a_point_or_a_cube(run, duel):
    assert run("los", duel, "a", "20", "18", "--json").json["blocked_by"] == ["wall"]
    assert run("los", duel, "a", "20", "18", "30cm", "--json").json["visible"]
    assert run("los", duel, "a", "C2", "--rules", "Halo Flashpoint", "--json").json["cubes"] == 5


def test_a_wide_accuracy_makes_a_close_call_and_says_what_to_measure(run, duel):
    assert "Measure again" in run("los", duel, "a", "b", "--accuracy", "2in").out


def test_the_picture_of_a_ruling_shows_its_verdict(run, duel):
    run("los", duel, "a", "b", "--png", "hidden.png")
    run("los", duel, "a", "c", "--png", "seen.png")
    assert pixels_of("hidden.png", BAD) > 1000 > pixels_of("hidden.png", GOOD)
    assert pixels_of("seen.png", GOOD) > 1000 > pixels_of("seen.png", BAD)


def test_the_picture_of_all_pairs_shows_the_clear_lines(run, duel):
    run("render", duel, "-o", "table.png")
    run("los", duel, "--png", "lines.png")
    assert pixels_of("lines.png", GOOD) > 100 > pixels_of("table.png", GOOD)


def test_a_table_is_drawn_in_its_own_colours(run, tmp_path):
    (tmp_path / "block.toml").write_text(scene_text(box("block", (10, 10, 2), (18, 18), colour="#0000ff")))
    assert run("render", "block.toml", "-o", "top.png", "--top").status == 0
    red, green, blue = Image.open("top.png").getpixel((790, 490))
    assert blue > 200 > 30 > max(red, green)


def test_maps_lists_names_that_open(run):
    listed = run("maps", "--json").json
    assert [each["name"] for each in listed] == list(bundled.maps())
    assert all(tabletop.load(each["name"]).rules == each["rules"] for each in listed)
    assert bundled.FIRST_MAP in run("maps").out


def test_a_template_lists_who_is_caught(run, duel):
    answer = run("template", duel, "grenade", "a", "6", "29", "--json").json
    assert [each["id"] for each in answer["caught"]] == ["c"]
    assert answer == tabletop.place_template(tabletop.load(duel), "grenade", "a", (6, 29)).to_dict()
    assert "Nobody is caught" in run("template", duel, "grenade", "a", "6", "24").out


def test_a_survey_says_who_could_react(run, duel):
    (question, *_) = run("survey", duel, "a", "--rules", "xenotactics-2", "--json").json["questions"]
    assert {each["id"]: each["yes"] for each in question["answers"]} == {"b": False, "c": True}
    assert question["title"] in run("survey", duel, "a", "--rules", "xenotactics-2").out


def test_a_dispute_is_ruled_both_ways_and_saved_as_a_scene(run):
    readings = "--distance", "12", "--obstacle", "10 0 2,5", "--shooter", "standing-on=12"
    there, back = run("dispute", *readings, "-o", "dispute.toml", "--json").json
    assert (there["from"], back["from"]) == ("shooter", "target")
    assert "high-ground" in there["effects"]
    assert run("los", "dispute.toml", "shooter", "target", "--json").json == there
    assert not run("dispute", *readings[:4], "--json").json[0]["visible"]


def test_a_dispute_says_which_measurement_could_change_what(run):
    readings = "dispute", "--distance", 14, "--obstacle", "13 0 0.45 kind=barricade touching=target"
    readings += "--shooter", "standing-on=3"
    assert run(*readings, "--json").json[0]["uncertain"] == ["high-ground", "partial-cover"]
    there = run(*readings).out.split("\n\n")[0]
    assert "take away 'partial cover'. Measure again: the height of barricade" in there
    assert "take away 'high ground'. Measure again: the height of under-shooter" in there
    assert "would not change" not in there


@pytest.mark.parametrize(
    ("weapon", "in_range", "effects"), [("11", False, ["partial-cover"]), ("rocket launcher", True, [])]
)
def test_a_disputes_weapon_is_a_range_or_one_of_the_games(run, weapon, in_range, effects):
    readings = "--distance", 12, "--obstacle", "kind=barricade touching=target", "--weapon", weapon
    there, back = run("dispute", *readings, "--json").json
    assert (there["in_range"], there["effects"], back["in_range"]) == (in_range, effects, None)


def test_a_mesh_is_imported_as_a_scene(run):
    trimesh.creation.box((50.8, 50.8, 76.2)).export("tower.stl")
    assert '3.00"' in run("import", "tower.stl", "-o", "tower.toml").out
    assert tabletop.load("tower.toml").terrain.pieces[0].top == pytest.approx(3)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("los missing.toml a b", "missing.toml"),
        ("los refinary", "Did you mean 'refinery'?"),
        ("refinary", "Did you mean 'refinery'?"),
        ("los duel.toml a z", "no model 'z'"),
        ("los duel.toml a a", "two different models"),
        ("los duel.toml a b --rules chess", "star-breach"),
        ("los duel.toml a b --accuracy wide", "accuracy"),
        ("los duel.toml a 99 99", "off the board"),
        ("los duel.toml a b --png no/such/folder.png", "folder.png"),
        ("threat duel.toml a --step 100", "wider than the board"),
        ("lso duel.toml a b", "No such command"),
        ("template duel.toml grenad a b", "Did you mean 'grenade'?"),
        ("los refinery sergeant --weapon spoon", "Model 'sergeant' has: "),
        ("los refinery --weapon spoon", "give A too"),
        ("dispute --distance 5 --weapon spoon", "unknown weapon 'spoon'"),
        ("dispute --obstacle 3", "--distance"),
        ("dispute --distance 5 --obstacle hieght=3", "Did you mean 'height'?"),
        ("import duel.toml -o out.toml", "not a kind of file"),
    ],
)
def test_bad_input_is_explained_with_status_2(run, duel, words, message):
    status, out, err = run(*words.split())
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.parametrize("words", ["render refinery -o duel.toml", "dispute --distance 5 -o print.stl"])
def test_a_slip_in_an_outputs_name_destroys_nothing(run, duel, tmp_path, words):
    (tmp_path / "print.stl").write_text("solid")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert run(*words.split()).status == 2
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize("readings", ["5 0 1 1/2", "5 in, 0, 1.5 in", "127mm 0 1,5", "height = 1.5 along=5"])
def test_readings_may_be_written_as_any_length_may(run, readings):
    answers = (run("dispute", "--distance", 12, "--obstacle", each, "--json").json for each in (readings, "5 0 1.5"))
    assert next(answers) == next(answers)


def test_a_point_may_be_written_with_commas(run, duel):
    assert run("route", duel, "a", "8,20", "--json").json == run("route", duel, "a", "8", "20", "--json").json


@pytest.mark.parametrize(
    "words",
    [
        "route duel.toml a -2 18",
        "route duel.toml --mode run a 8 -.5inch --careful",
        "route duel.toml a -2,18",
        "los duel.toml a -2 18",
        "los duel.toml a -- -2 18",
        "template duel.toml grenade a -50mm 18",
    ],
)
def test_a_negative_coordinate_is_no_option(run, duel, words):
    _, out, err = run(*words.split())
    assert "the board" in out + err


@pytest.mark.parametrize(
    ("words", "message"),
    [("route duel.toml a -2 18 --mode", "requires an argument"), ("route duel.toml a 2 18 --carefull", "--careful")],
)
def test_a_slip_in_an_option_is_still_pointed_out(run, duel, words, message):
    status, _, err = run(*words.split())
    assert status == 2
    assert message in err


def test_no_name_in_a_file_can_give_the_terminal_orders(run, tmp_path):
    (tmp_path / "odd.obj").write_text("usemtl \x1b[2J\nv 0 0 0\nv 50 0 0\nv 0 50 50\nf 1 2 3\n")
    (tmp_path / "odd.toml").write_text(scene_text(A, B | {"id": "[red]{0}%s\u202e"}), encoding="utf-8")
    (tmp_path / "lost.toml").write_text(scene_text({"mesh": "\x1b[2J.stl", "height": 1}))
    assert r"Materials: \x1b[2J" in run("import", "odd.obj", "-o", "out.toml").out
    assert r"[red]{0}%s\u202e" in run("los", "odd.toml").out
    assert r"\x1b[2J.stl" in run("los", "lost.toml").err


def test_a_builders_roster_is_imported_but_never_over_a_scene(run, duel, tmp_path):
    (tmp_path / "team.ros").write_text(FIRETEAM, "utf-8")
    done = run("import", "team.ros", "-o", "team.toml")
    assert (done.status, "! Sgt. Ibère: Spare Cell is not in our lists" in done.out) == (0, True)
    assert len(read_roster(tmp_path / "team.toml").members) == 3
    for more, cause in ((("-o", duel), "is not a roster"), (("-o", "x.toml", "--rules", "breachstorm"), "for Halo")):
        refused = run("import", "team.ros", *more)
        assert (refused.status, cause in refused.err) == (2, True)
    assert tabletop.load(duel).models
