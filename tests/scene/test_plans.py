"""Plans, and the state of the terrain: open doors, breaches and portal pairs."""

from dataclasses import replace

import pytest

import tabletop
from tabletop.files.editing.keys import with_keys
from tabletop.games import RULESETS
from tabletop.scene.editing.plans import laid_out, with_plan, without_plan
from tabletop.scene.editing.things import deleted
from tabletop.scene.editing.transforms import mirrored, turned
from tests.tables import A, B, box, model, table

SCHEMA = RULESETS["star-breach"].schema
GATES = box("in", (1, 1, 1), (5, 5), "portal", paired_with="out"), box("out", (1, 1, 1), (9, 5), "portal")


def reloaded(scene, folder):
    tabletop.save(scene, folder / "saved.toml")
    return tabletop.load(folder / "saved.toml")


def test_a_plan_is_saved_and_laid_out_again(tmp_path):
    scene = with_plan(turned(table(A, B, scenario="Supply Drop"), "a", 90), "Left hook", ["a"], "Go first")
    scene = reloaded(with_plan(turned(scene.moved("a", (9, 9)), "a", 10), "Centre"), tmp_path)
    assert [(plan.name, plan.notes) for plan in scene.plans] == [("Left hook", "Go first"), ("Centre", "")]
    again = laid_out(scene, "left hook").model("a")
    assert (again.at, again.turn, scene.scenario) == ((6, 18, 0), 90, "supply-drop")
    for changed in (with_plan(scene, "Centre", ["b"]), without_plan(scene, "Left hook")):
        assert reloaded(changed, tmp_path) == changed


def test_plans_follow_a_model_that_is_renamed_or_deleted():
    scene = deleted(with_keys(with_plan(table(A, B), "One"), "a", SCHEMA, id="sarge"), "b")
    assert [place.model for place in scene.plans[0].places] == ["sarge"]


def test_a_plan_passes_over_a_model_that_is_not_on_the_table():
    places = [{"model": "lost", "at": [1, 1]}, {"model": "a", "at": [2, 2]}]
    assert laid_out(table(A, plan=[{"name": "One", "places": places}]), "One").models[0].at == (2, 2, 0)


def test_doors_breaches_portals_facing_and_locks_are_saved(tmp_path):
    door, wall = box("door", (1, 9, 3), (12, 18), "door", open=True), box("wall", (1, 1, 3), (3, 3), breached_for="RED")
    scene = table(door, wall, *GATES, model("a", 6, 18, turn=45, locked=True), B)
    again = reloaded(replace(scene, source=None), tmp_path)
    assert again == scene
    assert (again.thing("wall").breached_for, again.model("a").turn, again.model("a").locked) == (("red",), 45, True)
    assert [again.terrain.other_end(again.thing(id)).id for id in ("in", "out")] == ["out", "in"]
    assert tabletop.line_of_sight(again, "a", "b").visible


def test_portals_stay_paired_through_edits():
    scene = table(*GATES)
    assert with_keys(scene, "out", SCHEMA, id="exit").thing("in").paired_with == "exit"
    assert deleted(scene, "out").thing("in").paired_with is None
    assert with_keys(scene, "out", SCHEMA, traits=None).thing("in").paired_with is None
    assert mirrored(scene, "in", "out").thing("in-2").paired_with == "out-2"
    assert mirrored(scene, "in").thing("in-2").paired_with is None


@pytest.mark.parametrize(
    ("things", "keys", "words"),
    [
        (GATES[:1], {}, "'in': paired_with: there is no other portal 'out'"),
        ((*GATES, box("x", (1, 1, 1), (1, 1), "portal", paired_with="out")), {}, "already paired with 'in'"),
        ((box("x", (1, 1, 1), (1, 1), paired_with="out"),), {}, "goes only with the trait"),
        ((A,), {"plan": [{"name": "One"}, {"name": "one"}]}, "its own name"),
        ((A,), {"plan": [{"name": "One", "places": [{"model": "a", "at": [1, 1]}] * 2}]}, "plan 'One'.*2 times"),
    ],
)
def test_references_that_make_no_sense_are_refused(things, keys, words):
    with pytest.raises(tabletop.SceneError, match=words):
        table(*things, **keys)
