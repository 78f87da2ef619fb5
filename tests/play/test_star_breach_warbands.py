"""Star Breach's scoring for several players, and what its warbands come with."""

import pytest

from tabletop.play.game import Game

from ..rosters import objections_to, parse_roster
from .duels import anyone, duel, soldier, under_way
from .test_turns import STAR, score


class TestStarBreach:
    KILL = {}, "6 6", "1 1"

    @staticmethod
    def three_sided():
        return duel(STAR, soldier(STAR, "c", 30, 30, team="green"), b={"stats": {"health": 1}})

    def test_every_opponent_scores_a_casualty(self):
        game = under_way(self.three_sided()).choose("fire", "a", "b", False, *self.KILL)
        assert [score(game, team, "UC eliminated") for team in ("red", "green", "blue")] == [40, 40, 0]

    @pytest.mark.parametrize(
        ("keywords", "cost", "points"),
        [(["alpha"], 3, 58), (["alpha", "hunting-party"], 45, 55), (["first-mate", "thick-as-thieves"], 0, 25)],
    )
    def test_leaders_have_a_worth_of_their_own(self, keywords, cost, points):
        scene = duel(STAR, b={"stats": {"health": 1}, "keywords": keywords, "cost": cost})
        assert score(under_way(scene).choose("fire", "a", False, *self.KILL), "red", "UC eliminated") == points

    def test_of_three_the_second_highest_roll_deploys_first(self):
        game = Game.start(self.three_sided(), 1).choose("switch-dice").choose("begin", None, "6", "2", "4")
        assert game.state.teams == ("green", "blue", "red")

    @pytest.mark.parametrize(
        ("at", "points"), [((18, 3), 10), ((3, 3), 15), ((18, 33), 15), ((18, 18), 25), ((9, 27), 30)]
    )
    def test_sectors_for_three_go_by_who_began_there(self, at, points):
        corners = {"red": (15, 0, 21, 6), "blue": (0, 24, 3, 36), "green": (33, 24, 36, 36)}
        zones = [
            {"team": team, "outline": [[left, near], [right, near], [right, far], [left, far]]}
            for team, (left, near, right, far) in corners.items()
        ]
        scene = duel(STAR, soldier(STAR, "c", 30, 15, team="green"), b_at=(3, 15), zone=zones).moved("a", at)
        assert score(under_way(scene), "red", "sectors") == points

    @pytest.mark.parametrize("keyword", ["ancient-spring", "auto-mend-protocol"])
    def test_some_warbands_mend_four_with_no_roll(self, keyword):
        game = under_way(duel(STAR, a={"keywords": [keyword, "mech"], "wounds": 6})).choose("mend", "a")
        assert anyone(game, "a").wounds == 2

    @pytest.mark.parametrize(("power", "targets"), [("scar", {"a", "c"}), ("halt", {"b", "d"})])
    def test_a_power_is_for_friends_or_for_enemies(self, power, targets):
        others = soldier(STAR, "c", 4.5, 14, team="red"), soldier(STAR, "d", 13.5, 14)
        game = under_way(duel(STAR, *others, a={"keywords": ["psychic", power], "weapons": []})).choose("fire", "a")
        assert {each.value for each in game.question.choices} == targets

    @pytest.mark.parametrize(
        ("faction", "relic", "stats"),
        [
            ("Coven Empire", "Armored Bracing", (6, 3, 8, 3)),
            ("The Inquisition", "Blessed Helm", (6, 3, 8, 3)),
            ("L'Orani Empire", "Emerald Sunstone", (5, 3, 11, 2)),
            ("U'rak Warlords", "War Paint", (6, 4, 8, 0)),
        ],
    )
    def test_a_relic_changes_stats_and_may_be_unique(self, faction, relic, stats):
        member = (
            f'name = "Ox"\ncount = 2\ngear = ["{relic}"]\nstats = {{ move = 5, initiative = 3, health = 8, armor = 2 }}'
        )
        roster = parse_roster(f'rules = "{STAR}"\nfaction = "{faction}"\n[[model]]\n{member}', "")
        assert tuple(roster.members[0].equipped.stats.values()) == stats
        is_unique = relic in ("Blessed Helm", "Emerald Sunstone")
        assert any(relic in each for each in objections_to(roster)) == is_unique

    @pytest.mark.parametrize(
        ("faction", "profile", "keywords"),
        [
            ("Hunters", "Manta'lur", {"jetpack"}),
            ("U'rak Warlords", "Doc Shaman", {"shrooms"}),
            ("Nomadic Raiders", "Mercenary Surgeon", {"opiate-pack"}),
            ("Nomadic Raiders", "1st Mate", {"first-mate"}),
            ("The Hive", "Drone Z", {"drone-z"}),
            ("Terror Cult", "Specter of Chaos", {"ethereal-presence", "soul-leech"}),
            ("The Ancient Machine", "Bot Mk1", {"auto-mend-protocol"}),
            ("Machine Cult", "Hacker", {"hack", "enrage"}),
        ],
    )
    def test_a_profile_has_all_that_it_comes_with(self, faction, profile, keywords):
        roster = parse_roster(f'rules = "{STAR}"\nfaction = "{faction}"\n[[model]]\nprofile = "{profile}"', "")
        assert keywords <= set(roster.members[0].equipped.keywords)

    @pytest.mark.parametrize(("weapons", "is_warned"), [("[]", True), ('["Bolt Pistol"]', False)])
    def test_a_model_with_no_weapon_is_pointed_out(self, weapons, is_warned):
        text = f'rules = "{STAR}"\nfaction = "The Resistance"\n[[model]]\nprofile = "Hired Gun"\nweapons = {weapons}'
        assert ("Hired Gun has no weapon." in objections_to(parse_roster(text, ""))) == is_warned
