"""Threat maps, deployments, plans and set-up checks, in a real window."""

import json

import pytest
from PIL import Image

import tabletop
from tabletop.app.current_view import view_of
from tabletop.explain.palette import BAD
from tabletop.explain.setup_marks import ROOM
from tabletop.planning.threat_map import MapQuestion
from tabletop.render.marks import Area
from tests.tables import box, model, table

WALL = box("wall", (8, 0.3, 5), (8, 4))
A, B = model("a", 20, 1.5), model("b", 12, 34.5)
FRIEND = model("c", 24, 1.5, team="red")


def finished_map(player):
    player.wait_for(lambda: player.app.tool.page.finished)
    player.settle()
    return player.app.tool.page.finished.found


def wait_for_work(player):
    player.wait_for(lambda: player.app.dialog is None)
    player.settle()


def edges(player):
    return [each.edge for each in view_of(player.app).marks_of(Area)]


def test_a_threat_map_is_painted_and_says_who_sees_a_spot(player):
    player.sit_down_at(table(WALL, A, B))
    player.press("h")
    found = finished_map(player)
    assert found.to_dict() == tabletop.threat_map(player.app.scene, "a").to_dict()
    assert player.reads("1 viewer, each where it stands")
    assert player.reads("% hidden")
    hidden, seen = player.colour_at((6, 3.2, 0)), player.colour_at((20, 15, 0))
    assert hidden[2] > hidden[0]
    assert seen[0] > seen[2]
    player.point_at((20, 15, 0))
    assert player.reads("Seen by b.")
    player.point_at((8, 2, 0))
    assert player.reads("Hidden from all.")


def test_every_option_of_a_threat_map_can_be_chosen(player):
    player.sit_down_at(table(WALL, A, B))
    player.use("Plan", "Threat map", '1"', "In range", "Cover", "Assault", "##viewers", "After one move")
    assert finished_map(player).question == MapQuestion(1.0, "moved", True, True, True)
    assert player.reads("within assault reach")
    player.use("Cover", "##viewers", "Anywhere in their zone")
    assert finished_map(player).question == MapQuestion(1.0, "zone", True)
    player.use("##viewers", "Where they stand", "What its team sees")
    assert finished_map(player).viewers == ("a",)
    assert player.reads("blind spots")


def test_the_map_follows_the_models_and_stops_with_its_tool(player):
    player.sit_down_at(table(WALL, A, B))
    player.press("h")
    before = finished_map(player)
    player.drag("a", (24, 12, 0))
    assert finished_map(player) is before
    player.click("b")
    assert finished_map(player).viewers == ("a",)
    page = player.app.tool.page
    player.press("v")
    assert page.drawn is None


def test_a_map_is_saved_as_a_picture_and_as_json(player, tmp_path):
    player.sit_down_at(table(WALL, A, B))
    player.press("h")
    found = finished_map(player)
    for button, name in (("Save as PNG", "map.png"), ("Save as JSON", "map.json")):
        player.use(button)
        player.type(f"{name}\n")
        wait_for_work(player)
    assert Image.open(tmp_path / "map.png").size == (1600, 1000)
    assert json.loads((tmp_path / "map.json").read_text()) == found.to_dict()


def test_a_suggestion_leaves_pinned_models_and_gives_reasons(player):
    player.sit_down_at(table(WALL, A, FRIEND, B))
    player.press("h")
    player.use("Deploy", "##pin c", "By sight alone", "Suggest a deployment")
    wait_for_work(player)
    assert player.app.scene.model("c").at == (24, 1.5, 0)
    assert not tabletop.line_of_sight(player.app.scene, "b", "a").visible
    assert player.reads("Hidden from every enemy")
    player.press("ctrl+z")
    assert player.app.scene.model("a").at == (20, 1.5, 0)
    assert not player.reads("Hidden from every enemy")


def test_a_force_that_does_not_fit_is_explained(player):
    zone = {"id": "nook", "kind": "deployment", "team": "red", "outline": [[0, 0], [1.4, 0], [1.4, 1.4], [0, 1.4]]}
    player.sit_down_at(table(A, FRIEND, B, zone=[zone]))
    player.use("Plan", "Suggest a deployment")
    player.wait_for(lambda: player.reads("does not fit nook"))
    assert not player.app.document.is_modified


def test_plans_are_kept_compared_and_laid_out(player):
    player.sit_down_at(table(WALL, A, B))
    player.use("Plan", "Compare plans", "##plan")
    player.type("bold ##1")
    player.use("Keep as a plan")
    player.drag("a", (8, 2, 0))
    player.wait_for(lambda: player.reads("1 of 1") and player.reads("0 of 1"))
    player.settle()
    assert player.reads("bold ##1")
    player.use("Lay out")
    assert player.app.scene.model("a").at == (20, 1.5, 0)
    player.wait_for(lambda: player.app.tool.page.summaries.is_current)
    player.settle()
    player.use("Remove")
    assert not player.app.scene.plans


def test_checks_follow_a_drag_and_the_sides_are_compared(player):
    player.sit_down_at(table(WALL, A, B))
    player.use("Plan", "Check the set-up")
    player.wait_for(lambda: player.reads("The set-up is legal") and player.reads("High ground"))
    assert BAD not in edges(player)
    player.drag("a", (20, 12, 0), midway=lambda: player.wait_for(lambda: player.reads("a is not completely within")))
    assert BAD in edges(player)


def test_the_editor_lists_and_draws_faults(player):
    player.sit_down_at(table(WALL, model("a", 20, 12), B))
    player.press("ctrl+e")
    player.wait_for(lambda: BAD in edges(player))
    player.settle()
    player.use("The set-up has 1 fault")
    assert player.reads("a is not completely within")
    player.use("###checks", "Plan", "Check while editing")
    assert BAD not in edges(player)


def test_a_template_is_placed_in_the_room_that_is_shown(player):
    player.sit_down_at(table(A, B, rules="breachstorm"))
    player.use("Plan", "Check the set-up")
    player.wait_for(lambda: ROOM in edges(player))
    player.settle()
    player.use("2 x ")
    player.wait_for(lambda: player.app.tool.page.room.is_current)
    unturned = player.app.tool.page.room.result
    player.use("Turn left")
    player.press("bracketleft")
    player.wait_for(lambda: player.app.tool.page.room.is_current)
    room = player.app.tool.page.room.result
    assert not room.equals(unturned)
    player.point_at((2, 18, 0))
    assert BAD in edges(player)
    player.click((*room.centroid.coords[0], 0))
    (piece,) = player.app.scene.terrain
    assert piece.turn == 30
    assert not [each for each in tabletop.check_setup(player.app.scene).faults if piece.id in each.ids]
    player.wait_for(lambda: player.app.tool.page.room.is_current)
    assert not player.app.tool.page.room.result.intersects(piece.footprint)
    player.press("Escape")
    player.click((8, 8, 0))
    assert len(player.app.scene.terrain) == 1


def test_a_scenario_is_laid_out_and_sides_are_swapped(player):
    player.sit_down_at(table(A, B, rules="breachstorm"))
    player.use("Plan", "Scenario", "##scenario", "Retrieve Intelligence", "Lay it out")
    wait_for_work(player)
    assert "retrieval-zone" in [zone.id for zone in player.app.scene.zones]
    player.use("Plan", "Swap sides")
    wait_for_work(player)
    assert player.app.scene.model("a").at[1] > player.app.scene.model("b").at[1]
    assert player.app.document.to_undo == "swapping sides"


def test_a_table_is_generated_from_the_welcome_panel(player):
    player.sit_down_at(table(A, B, rules="breachstorm"))
    player.use("Generate a table", "##seed")
    player.type("many\n")
    assert player.reads("Seed: give a whole number")
    player.use("##seed")
    player.type("7\n")
    wait_for_work(player)
    scene = player.app.scene
    assert (scene.name, len(scene.terrain), len(scene.models)) == ("Generated table 7", 9, 10)
    assert not tabletop.check_setup(scene).faults


def test_generated_terrain_can_be_undone(player):
    player.sit_down_at(table(A, B, rules="breachstorm"))
    player.use("Generate a table", "New terrain for this one", "Generate")
    wait_for_work(player)
    assert len(player.app.scene.terrain) == 9
    player.press("ctrl+z")
    assert not player.app.document.is_modified


def test_the_sheet_is_saved_as_a_pdf(player, tmp_path):
    player.sit_down_at(table(WALL, A, B))
    player.use("Plan", "A sheet to print", "Save as PDF")
    player.type("sheet\n")
    wait_for_work(player)
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("things", [(), (A,)], ids=["no models", "no enemies"])
def test_every_page_copes_with_a_bare_table(player, things):
    player.sit_down_at(table(*things))
    player.press("d", "h")
    expected = ("0 viewers", "Tick a model", "As it stands") if things else ["There are no models"] * 3
    for page, words in zip(("Threats", "Deploy", "Plans", "Set-up"), (*expected, "It takes two teams"), strict=True):
        player.use(page)
        player.wait_for(lambda words=words: player.reads(words))


@pytest.mark.parametrize("name", ["cargo-deck", "overgrown-temple"])
def test_other_games_are_mapped_and_checked(player, name):
    player.sit_down_at(tabletop.load(name))
    player.press("h")
    player.use('1"', "##viewers", "After one move")
    assert max(map(len, finished_map(player).positions)) > 4
    player.use("Set-up")
    player.wait_for(lambda: player.reads("The sides are even"))
