import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from evaluators.caching import SizedCache
from leaderboard.jobs import contest_process
from leaderboard.jobs.contest_process import ContestProcess
from leaderboard.service.access import VISITOR
from leaderboard.service.contests import contests
from leaderboard.service.site import Site
from leaderboard.store import store
from tests.support.idle_work import times_seen
from tests.support.site import quiz


def test_a_loop_just_too_long_for_a_cache_mostly_hits():
    cache, loads = SizedCache(32), []
    for key in list(range(33)) * 30:
        assert cache.get_or_load(key, lambda k=key: (loads.append(k) or str(k), 1)) == str(key)
    assert 33 < len(loads) < 33 * 30 / 5


def test_a_cache_keeps_within_its_size_but_for_its_fewest_entries():
    cache = SizedCache(10, at_least=2)
    assert [cache.put(key, key, 5) for key in "abc"] == [[], [], ["a"]]
    assert cache.put("large", "large", 100) == ["b"]
    assert [cache.get(key) for key in ("a", "c", "large")] == [None, "c", "large"]


def test_listing_loads_no_key_or_each_key_once(stage, monkeypatch):
    names = [stage.open(quiz(f"quiz-{n}", questions=2 + n)) for n in range(6)]
    monkeypatch.setattr(store, "_BYTES_OF_KEYS", 0)
    loaded, contest_from = [], store.contest_from
    monkeypatch.setattr(store, "contest_from", lambda *a: loaded.append(a[0]) or contest_from(*a))
    kept = stage.site.store
    site = Site(store.Store(kept.data_dir, kept.database, kept.blobs), stage.clock)

    titles = contests.contest_titles(site)
    assert (contests.first_contest_id(site), loaded) == (names[0], [])
    listed = contests.list_contests(site, VISITOR).contests
    assert contests.list_contests(site, VISITOR).contests == listed
    assert loaded == names
    assert list(titles.items()) == [(contest.id, contest.title) for contest in listed]
    assert [(c.boards, c.tasks[0].items) for c in listed] == [(("A", "B"), 2 + n) for n in range(6)]


def test_loading_one_contest_holds_up_only_its_own_readers(stage, monkeypatch):
    stage.open(quiz("slow"))
    stage.open(quiz("other"))
    kept, contest_from = stage.site.store, store.contest_from
    fresh = store.Store(kept.data_dir, kept.database, kept.blobs)
    loading, go_on = threading.Event(), threading.Event()

    def held_up(contest_id, *rest):
        if contest_id == "slow":
            loading.set()
            assert go_on.wait(60)
        return contest_from(contest_id, *rest)

    monkeypatch.setattr(store, "contest_from", held_up)
    with ThreadPoolExecutor() as pool:
        first, second = (pool.submit(fresh.contest, 1) for _ in range(2))
        assert loading.wait(60)
        assert fresh.contest(2).id == "other" and not first.done()
        go_on.set()
        assert first.result() is second.result()


def test_a_process_is_sent_many_small_contests_once_and_forgets_what_does_not_fit(monkeypatch):
    monkeypatch.setattr(contest_process, "_BYTES_HELD", 100_000)
    small = [quiz(f"small-{n}") for n in range(6)]
    with closing(ContestProcess("counting", times_seen, 120)) as process:
        for times in (1, 2):
            assert [process.carry_out(c, None) for c in small] == [(c.id, times) for c in small]
        process.carry_out(quiz("large", questions=2000), None)
        again = dict(process.carry_out(contest, None) for contest in small)
        assert list(again) == [contest.id for contest in small] and 1 in again.values()
