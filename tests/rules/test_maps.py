"""The bundled maps are ready to play, by their own books."""

import itertools
import tomllib
from collections import Counter, defaultdict

import numpy as np
import pytest
import shapely

import tabletop
from tabletop import bundled
from tabletop.games import referee_of, ruleset_of, schemas
from tabletop.geometry.footprint import rim
from tabletop.rules.places import cube_at
from tabletop.rules.setup.zones import deployment_zones
from tests.rules.asking import los


@pytest.fixture(scope="module")
def maps():
    return {name: tabletop.load(name) for name in bundled.maps()}


def of_game(maps, rules):
    found = [scene for scene in maps.values() if scene.rules == rules]
    assert found
    return found


every_map = pytest.mark.parametrize("name", bundled.maps())


def test_every_game_has_its_maps(maps):
    counts = Counter(scene.rules for scene in maps.values())
    assert set(counts) == set(schemas())
    assert min(counts["star-breach"], counts["breachstorm"], counts["halo-flashpoint"]) >= 2


@every_map
def test_two_armed_forces_stand_completely_within_their_zones(maps, name):
    scene = maps[name]
    zones = {zone.team: shapely.Polygon(zone.outline) for zone in deployment_zones(referee_of(scene))}
    assert len(scene.teams) == 2
    for model in scene.models:
        base = shapely.Polygon(rim(model.volume))
        assert zones[model.team].covers(base), model.id
        assert min(base.bounds[3], scene.board.depth - base.bounds[1]) <= ruleset_of(scene).setup.deployment_depth(
            scene.board
        )
        assert all((model.name, model.stats, model.weapons)), model.id


@every_map
def test_the_two_forces_cost_the_same(maps, name):
    costs = {sum(each.cost or 0 for each in maps[name].models if each.team == team) for team in maps[name].teams}
    assert len(costs) == 1


@every_map
def test_a_weapon_that_a_faction_lists_has_the_traits_of_the_list(maps, name):
    listed = defaultdict(set)
    for file in (bundled.ASSETS / "forces" / maps[name].rules).glob("*.toml"):
        for weapon in tomllib.loads(file.read_text("utf-8")).get("weapons", []):
            listed[weapon["name"]].add(tuple(weapon.get("traits", ())))
    known = [weapon for model in maps[name].models for weapon in model.weapons if weapon.name in listed]
    assert listed
    assert [each.name for each in known if each.traits not in listed[each.name]] == []


@every_map
def test_every_ruling_is_proved_and_has_no_warning(maps, name):
    scene = maps[name]
    rulings = [los(scene, other.id, one.id) for one in scene.models for other in scene.enemies_of(one)]
    assert {(ruling.proved, ruling.warnings) for ruling in rulings} == {(True, ())}


@every_map
def test_all_terrain_is_on_the_board(maps, name):
    board = shapely.box(0, 0, maps[name].board.width, maps[name].board.depth).buffer(0.01)
    assert [piece.id for piece in maps[name].terrain if not board.covers(piece.footprint)] == []


def test_breachstorm_maps_place_the_whole_pool_of_replaceable_templates_by_the_book(maps):
    pool = {
        "obstructing-large": 1,
        "obstructing-small": 2,
        "low-square": 2,
        "low-long": 2,
        "obscuring": 1,
        "difficult": 1,
    }
    for scene in of_game(maps, "breachstorm"):
        outlines = [piece.footprint for piece in scene.terrain]
        assert Counter(piece.kit.removeprefix("template-") for piece in scene.terrain) == pool
        assert shapely.covers(shapely.box(6, 6, 30, 30), outlines).all()
        assert min(one.distance(other) for one, other in itertools.combinations(outlines, 2)) >= 2


@pytest.mark.parametrize(("rules", "share"), [("xenotactics-2", 1 / 3), ("xenotactics-0.9", 1 / 2)])
def test_xenotactics_maps_have_as_much_terrain_as_their_books_advise(maps, rules, share):
    for scene in of_game(maps, rules):
        covered = shapely.union_all([piece.footprint for piece in scene.terrain])
        assert covered.area >= share * scene.board.width * scene.board.depth
        lanes = [shapely.box(x, 0, x + 3, scene.board.depth) for x in np.arange(0, scene.board.width - 3, 0.25)]
        assert shapely.intersects(covered, lanes).all()


def test_no_cube_on_a_halo_map_holds_more_than_two_of_a_team(maps):
    for scene in of_game(maps, "halo-flashpoint"):
        assert max(Counter((model.team, cube_at(scene.board, model.at)) for model in scene.models).values()) <= 2
