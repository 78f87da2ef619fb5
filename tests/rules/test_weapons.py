"""A ruling says whether the weapon reaches, and only a named weapon changes its effects."""

import pytest

import tabletop
from tabletop import SceneError
from tests.rules.asking import los
from tests.tables import A, B, box, model, table

KNIFE = {"name": "Knife", "traits": ["melee"]}
SANDBAGS = box("sandbags", (0.5, 4, 0.8), (17.25, 18), "low")


def armed(*weapons):
    return A | {"weapons": list(weapons)}


@pytest.mark.parametrize(
    ("rules", "reaches"),
    [("star-breach", 11), ("xenotactics-0.9", 11), ("xenotactics-2", 11), ("breachstorm", 11), ("halo-flashpoint", 4)],
)
def test_range_is_that_of_the_first_ranged_weapon_unless_one_is_named(rules, reaches):
    guns = {"name": "Pistol", "range": reaches - 1}, {"name": "Rifle", "range": reaches}
    scene = table(armed(KNIFE, *guns), B, rules=rules)
    found = {weapon: los(scene, weapon=weapon).to_dict()["in_range"] for weapon in (None, "rifle", "Pistol", "knife")}
    assert found == {None: False, "rifle": True, "Pistol": False, "knife": False}
    assert los(scene.moved("b", (7, 18)), weapon="Knife").in_range is True
    assert los(table(armed(KNIFE), B, rules=rules)).in_range is None


def test_a_weapon_with_no_range_reaches_anywhere():
    assert los(table(armed({"name": "Rifle"}), B, rules="xenotactics-2")).in_range is True


def test_the_first_edition_of_xenotactics_measures_range_along_the_clear_line():
    things = armed({"name": "Rifle", "range": 2.01}), model("b", 9, 18), box("post", (0.5, 0.8, 3), (7.5, 18))
    assert [los(table(*things, rules=f"xenotactics-{each}")).in_range for each in (0.9, 2)] == [False, True]


def test_under_another_rulebook_a_weapon_means_nothing():
    scene = table(armed({"name": "Rifle", "range": 24}), B, judged_under="breachstorm")
    assert los(scene).in_range is None
    with pytest.raises(SceneError, match="for star-breach"):
        los(scene, weapon="Rifle")


@pytest.mark.parametrize(
    ("rules", "trait", "effect"),
    [
        ("star-breach", "ignores-cover", "partial-cover"),
        ("xenotactics-2", "ignores-cover", "cover"),
        ("breachstorm", "melee", "cover"),
    ],
)
def test_only_a_named_weapon_ignores_cover(rules, trait, effect):
    scene = table(armed({"name": "Flamer", "range": 12, "traits": [trait]}), B, SANDBAGS, rules=rules)
    plain, named = los(scene), los(scene, weapon="Flamer")
    assert (plain.effects, plain.in_cover, named.effects, named.in_cover) == ((effect,), True, (), False)
    assert "Flamer" in named.reasons[-1]


def test_an_unknown_weapon_names_the_models_own():
    scene = table(armed({"name": "Rifle", "range": 24}, KNIFE), B)
    for ask in (tabletop.line_of_sight, tabletop.attack_odds):
        with pytest.raises(SceneError, match=r"'Rifel'\. Model 'a' has: Rifle, Knife"):
            ask(scene, "a", "b", weapon="Rifel")


def test_the_eye_is_on_the_viewer_and_is_null_when_hidden():
    x, y, z = los(table(A, B)).to_dict()["eye"]
    assert (x - 6) ** 2 + (y - 18) ** 2 <= 0.5001**2
    assert 0 <= z <= 1.5
    assert los(table(A, B, box("wall", (1, 9, 4), (12, 18)))).to_dict()["eye"] is None
