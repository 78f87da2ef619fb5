"""Long work in the window shows its progress, and Esc stops it."""

import threading
import time

import pytest

from tabletop.progress import report
from tests.tables import A, B, table


class EndlessWork:
    def __init__(self):
        self.has_ended = threading.Event()

    def __call__(self, *_, **__):
        try:
            while True:
                report(0.5, "Counting the stars")
                time.sleep(0.01)
        finally:
            self.has_ended.set()


@pytest.mark.parametrize(
    ("slow", "keys", "controls"),
    [
        ("planner.threats_page.threat_maps", ["h"], []),
        ("planner.setup_page.fairness_of", ["h"], ["Set-up"]),
        ("planner.plans_page.compare_plans", ["h"], ["Plans"]),
        ("planner.deploy_page.suggest_deployment", ["h"], ["Plan", "Suggest a deployment"]),
        ("planner.route_tool.move_previews", ["n", "d"], []),
    ],
)
def test_it_says_what_it_is_doing_until_esc_stops_it(player, monkeypatch, slow, keys, controls):
    work, scene = EndlessWork(), table(A, B)
    monkeypatch.setattr(f"tabletop.app.{slow}", work)
    player.sit_down_at(scene)
    player.press(*keys)
    player.use(*controls)
    player.wait_for(lambda: player.reads("Counting the stars… Esc stops it"))
    player.press("Escape")
    player.wait_for(lambda: work.has_ended.is_set() and not player.reads("Counting the stars"))
    assert (player.app.scene, player.app.dialog) == (scene, None)


def test_closing_a_dialog_stops_its_work(player, monkeypatch):
    work = EndlessWork()
    monkeypatch.setattr("tabletop.app.dispute.dialog.rule_both_ways", work)
    player.sit_down_at(table(A, B))
    player.press("q", "9")
    player.wait_for(lambda: player.reads("Counting the stars"))
    player.press("Escape")
    player.wait_for(work.has_ended.is_set)
