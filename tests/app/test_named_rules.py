"""Named rules in a real window: the list, a model's card, and what an answer leaves out."""

from tests.play.duels import duel


def test_the_list_is_searched(player):
    player.sit_down_at(duel("star-breach"))
    player.press("F2")
    player.type("crumble")
    assert player.reads("1 left to the players")
    assert player.reads("Cut an opening in the editor")


def test_a_card_gives_a_models_rules_and_a_ruling_names_what_it_left_out(player):
    player.sit_down_at(duel("xenotactics-2", a={"keywords": ["medic"]}, b={"keywords": ["lucky"]}))
    player.click("a")
    player.use("Its rules: 1")
    assert player.reads('Friends within 5" stand up for 2 points.')
    player.click("b")
    assert player.reads("Not applied: lucky (b)")
