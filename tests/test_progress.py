"""Long work reports how far it has got, and stops when its watcher says so."""

import pytest

from tabletop import threat_map
from tabletop.progress import Stopped, report, steps, stop_if_asked, watching
from tests.tables import A, B, table


def test_inner_work_fills_its_part_of_the_outer_loop():
    heard = []
    with watching(lambda *said: heard.append(said)):
        for _ in steps("ab", "Outer"):
            for _ in steps(iter("cd"), "Inner", total=2):
                report(0.5, "Innermost")
    assert list(dict.fromkeys(heard)) == [(eighths / 8, "Outer") for eighths in range(9)]


def test_a_loop_that_is_left_early_no_longer_counts():
    heard = []
    with watching(lambda *said: heard.append(said)):
        for _ in steps(range(10), "Searching"):
            break
        report(0.5, "Drawing")
    assert heard[-1] == (0.5, "Drawing")


def test_a_watcher_stops_work_that_catches_its_own_errors():
    def stop(*_):
        raise Stopped

    def work():
        try:
            stop_if_asked()
        except Exception:
            pytest.fail("it was taken for an error")

    with pytest.raises(Stopped), watching(stop):
        work()
    assert list(steps("ab")) == ["a", "b"]


def test_a_map_says_how_far_it_has_got():
    heard = []
    with watching(lambda *said: heard.append(said)):
        threat_map(table(A, B), "a", step=2, enemies="moved", cover=True)
    shares = [share for share, words in heard if words.startswith("Mapping")]
    assert shares == sorted(shares)
    assert (shares[0], 0.5 in shares, shares[-1]) == (0, True, 1)
