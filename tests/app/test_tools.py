"""The tape, templates and rulebooks, in a real window."""

import pytest

import tabletop
from tabletop import bundled
from tabletop.app.commands import ALL
from tabletop.app.tools.template import TemplateTool
from tabletop.games import ruleset_of
from tabletop.render.marks import Icon
from tests.tables import A, B, box, model, table


def test_the_tape_measures_base_to_base_and_point_to_point(player):
    player.sit_down_at(table(A, B))
    player.press("m")
    player.drag("a", "b")
    assert player.reads('11.00"')
    player.click((10, 10, 0))
    player.click((13, 14, 0))
    assert player.app.tool.reading().inches == pytest.approx(5, abs=0.1)


def test_a_ring_of_any_size_can_be_typed_and_nonsense_is_explained(player):
    player.sit_down_at(table(A, B))
    player.click("a")
    player.use("##ring")
    player.type("20cm\n")
    assert player.app.settings.rings == {7.87}
    player.use("##ring")
    player.type("far\n")
    assert player.app.notice.is_problem
    assert player.app.settings.rings == {7.87}


def test_a_template_lists_who_is_caught(player):
    player.sit_down_at(table(A, model("b", 14, 18), model("c", 15.5, 18), model("d", 24, 18)))
    player.click("a")
    player.use("Tools", "Template", "Grenade")
    player.click((14.7, 16.8, 0))
    player.wait_for(lambda: player.reads("2 caught"))
    _, placement = player.app.tool_of(TemplateTool).placed()
    assert {each.model for each in placement.caught} == {"b", "c"}


def test_ctrl_click_rules_on_a_point_or_in_cubes_on_a_cube(player):
    for rules, target in (("star-breach", pytest.approx((13.5, 10.5, 0), abs=0.1)), ("halo-flashpoint", "E4")):
        player.sit_down_at(table(A, B, rules=rules))
        player.click("a")
        player.point_at((13.5, 10.5, 0))
        player.do("keydown", "ctrl", "click", 1, "keyup", "ctrl")
        assert player.ruling.target == target


def test_another_rulebook_judges_the_same_table_again(player):
    player.sit_down_at(table(box("wood", (5, 5, 4), (12, 18), "hiding"), A, B))
    player.press("n", "space")
    assert player.ruling.visible
    player.use("Rules", "Xenotactics 2.4")
    assert (player.ruling.rules, player.ruling.visible) == ("xenotactics-2", False)
    assert not player.app.document.is_modified


def test_a_house_rule_is_switched_and_named_in_the_ruling(player):
    player.sit_down_at(table(A, B, model("giant", 12, 18, base=4, height=4, team="red")))
    player.press("n", "space")
    player.use("Rules", "House rules", "Other models' bodies block", "Done")
    assert not player.ruling.visible
    assert player.ruling.house_rules == ("models_give_full_cover",)


def test_names_are_shown_as_they_were_written(player):
    name = "n%s{x}###2[bold]<b>"
    player.sit_down_at(table(model("a", 6, 18, name=name, team=name, status=[name]), B, name=name))

    def look(*keys, at=()):
        player.press(*keys)
        player.use(*at)
        shown = [each.replace("\u200b", "") for each in (*player.screen.texts, *player.screen.captions)]
        assert {name in each for each in shown if "n%s" in each} == {True}

    for keys in ((), ("n",), ("space",), ("d",), ("ctrl+e",), ("g",)):
        look(*keys)
    look("Escape", "h", at=["Deploy"])


def test_an_enemy_is_picked_from_the_list_and_then_from_the_icons(player):
    player.sit_down_at(table(box("wall", (0.5, 6, 3), (12, 18)), A, B, model("c", 6, 28)))
    player.press("n")
    player.use("##c")
    assert player.ruling.target == "c"
    player.use(Icon.CROSS)
    assert player.ruling.target == "b"


@pytest.mark.parametrize("name", {each.rules: each.path.stem for each in bundled.map_headings()}.values())
def test_a_map_of_each_game_is_ruled_on_and_takes_every_template(player, name):
    player.sit_down_at(tabletop.load(name))
    player.press("n", "space")
    assert player.ruling.proved
    target = player.ruling.target
    player.press("b")
    for template in ruleset_of(player.app.scene).sight.templates:
        player.use(template.title)
        player.app.tool._aim, player.app.tool._is_pinned = target, True
        player.window.wake()
        player.wait_for(lambda wanted=template.name: (p := player.app.tool.placed()) and p[1].template == wanted)


def test_no_letter_is_the_key_of_two_commands():
    letters = [key for command in ALL for key in command.keys if len(key) == 1]
    assert len(letters) == len(set(letters))
