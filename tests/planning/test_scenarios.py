from itertools import combinations

import pytest
import shapely

import tabletop
from tabletop import SceneError, bundled, check_setup
from tabletop.games import referee_of
from tabletop.planning.fairness import fairness_of
from tabletop.planning.scenarios import scenarios_of, sides_swapped, with_models_made_legal, with_scenario
from tabletop.planning.table_generator import generate_table
from tabletop.rules.setup.zones import zones_of
from tabletop.scene.editing.plans import with_plan
from tests.planning.seeded import GAMES
from tests.tables import A, B, model, table


@pytest.mark.parametrize("rules", GAMES)
def test_every_scenario_fits_the_board_and_can_be_saved(rules, tmp_path):
    bare = table(rules=rules)
    board = bare.board.outline
    for scenario in scenarios_of(bare):
        tabletop.save(with_scenario(bare, scenario.name), tmp_path / "table.toml")
        scene = tabletop.load(tmp_path / "table.toml")
        zones = [shapely.Polygon(zone.outline) for zone in scene.zones if zone.kind == "deployment"]
        assert (len(zones), scene.scenario, check_setup(scene).faults) == (scenario.players, scenario.name, ())
        assert all(board.covers(zone) and zone.area >= 18 - 1e-6 for zone in zones)
        assert not any(one.intersection(other).area for one, other in combinations(zones, 2))


@pytest.mark.parametrize("players", [5, 6])
def test_many_players_start_twelve_inches_apart(players):
    zones = [shapely.Polygon(zone.outline) for zone in with_scenario(table(), f"secret-objectives-{players}").zones]
    assert min(one.distance(other) for one, other in combinations(zones, 2)) >= 12 - 1e-6


def test_a_scenario_replaces_the_last():
    scene = with_scenario(with_scenario(table(), "Intel Retrieval"), "rescue-mission")
    assert ([marker.id for marker in scene.markers], len(scene.zones)) == (["pilot"], 2)
    with pytest.raises(SceneError, match="Did you mean 'battle'"):
        with_scenario(scene, "batle")


@pytest.mark.parametrize("name", bundled.maps())
def test_swapped_sides_are_legal(name):
    scene = tabletop.load(name)
    swapped, (first, second) = sides_swapped(scene), scene.teams
    assert zones_of(referee_of(swapped), first)[0].outline == zones_of(referee_of(scene), second)[0].outline
    assert check_setup(swapped).faults == ()


def test_models_follow_the_usual_zones_too():
    assert sides_swapped(table(model("a", 5, 1.5), model("b", 9, 34))).model("a").at == (31, 34.5, 0)


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("seed", [1, 2])
def test_generated_tables_are_legal_and_fair(rules, seed):
    forces = [
        model(f"{team}-{n}", 2 + 2 * n, 1.5 + 9 * side, team=team)
        for side, team in enumerate(("red", "blue"))
        for n in range(5)
    ]
    scene = generate_table(table(*forces, rules=rules), seed)
    assert len(scene.terrain) >= 9
    assert (check_setup(scene).faults, fairness_of(scene).remarks) == ((), [])


def test_a_seed_always_gives_the_same_table(tmp_path):
    first, again, other = (
        generate_table(table(rules="breachstorm"), seed, "retrieve-intelligence") for seed in (1, 1, 2)
    )
    assert first.terrain == again.terrain != other.terrain
    tabletop.save(first, tmp_path / "table.toml")
    assert check_setup(tabletop.load(tmp_path / "table.toml")).to_dict() == {"faults": [], "advice": []}


def test_kept_plans_follow_their_team_when_sides_are_swapped():
    scene = with_plan(with_models_made_legal(with_scenario(table(A, B), "Intel Retrieval")), "Ours", ["a"])
    swapped = sides_swapped(scene)
    assert swapped.plans[0].places[0].at == pytest.approx(swapped.model("a").at, abs=0.6)
    assert swapped.plans != scene.plans
