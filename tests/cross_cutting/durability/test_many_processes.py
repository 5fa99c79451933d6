import json
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.live_site import ORGANISER_TOKEN, Client, LiveSite, eventually
from benchmarks.power_night import CONTEST, answers, write_contest
from examples.cast import FINISHED
from tests.support.impatient import impatient_jinbang
from tests.support.postgres import PASSWORD


def test_processes_that_start_together_make_one_demo_and_share_one_quota(tmp_path, postgres_url):
    with LiveSite(tmp_path, postgres_url) as site:
        webs = [site.serve("--lanes", "none"), site.serve("--lanes", "none")]
        for process in [*webs, site.worker(), site.worker()]:
            process.ready()
        clients = [Client(webs[n % 2].port, "power-qa") for n in range(12)]
        assert clients[0].get("/healthz")["workers"] == {"quick": 2, "bulky": 2, "model": 2}

        token, file = clients[0].register("racers"), b'{"ID": 0, "answer": "A"}'
        with ThreadPoolExecutor(len(clients)) as pool:
            replies = list(pool.map(lambda client: client.upload(token, file)[0], clients))
        assert Counter(replies) == {202: 3, 429: 9}

        finished = [Client(web.port, FINISHED) for web in webs]
        eventually(lambda: finished[0].call("awards")[0] == 200, every=0.3)
        ranks = [[(r["rank"], r["team"]) for r in c.get("boards/B")["rows"]] for c in finished]
        assert ranks[0] == ranks[1] != []
        accepted = site.output().count(f"of {FINISHED} from team")
        assert site.output().count(f"of {FINISHED} against version") == accepted
        assert "Traceback" not in site.output()


def test_a_site_outlives_a_crash_of_its_database_and_logs_no_secret(tmp_path, postgres):
    with LiveSite(tmp_path, postgres.new_database()) as site:
        web, worker = site.serve(write_contest(tmp_path)), site.worker()
        client = Client(web.ready().port, CONTEST)
        worker.ready()
        token = client.register("甲队")
        first = client.upload(token, answers(1))[1]

        postgres.stop()
        try:
            status, health = client.call("/healthz")
            assert (status, json.loads(health)["status"]) == (503, "down")
            status, refusal = client.upload(token, answers(2), "second")
            assert (status, "database" in refusal["detail"]) == (503, True)
            worker.signal(signal.SIGTERM)
            assert worker.exit_code() == 0
        finally:
            postgres.start()

        assert client.upload(token, answers(2), "second")[1]["tries_left"] == 1
        eventually(lambda: not client.unscored())
        assert client.get("/healthz")["status"] == "ok"
        web.signal(signal.SIGINT)
        assert web.exit_code() == 0

    log = site.output()
    assert (
        f"Z INFO leaderboard.service.submissions.submitting: Accepted submission {first['id']}"
        in log
    )
    assert "Z INFO leaderboard.jobs.runner: Scored submission" in log
    assert "Z ERROR leaderboard.store.database: The database failed" in log
    assert [secret for secret in (token, ORGANISER_TOKEN, PASSWORD) if secret in log] == []


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_in_mid_job_is_clean_and_leaves_the_job_for_the_next_start(live, tmp_path, stop):
    web = live.serve(write_contest(tmp_path)).ready()
    client = Client(web.port, CONTEST)
    token = client.register("甲队")
    client.upload(token, answers(1))
    eventually(lambda: not client.unscored())
    [child] = web.scoring_children()
    child.suspend()
    for seed in (2, 3):
        client.upload(token, answers(seed))

    web.signal(stop)
    assert web.exit_code() == 0
    assert not child.is_running()
    assert [word for word in ("Traceback", "ERROR", "WARNING") if word in web.output()] == []
    worker = live.worker()
    eventually(lambda: worker.output().count("Scored submission") == 2)


def test_a_web_process_replaces_its_worker_and_its_readers_when_they_die(live, tmp_path):
    web = live.serve(write_contest(tmp_path)).ready()
    client = Client(web.port, CONTEST)
    token = client.register("甲队")
    assert client.upload(token, answers(1))[0] == 202
    [worker], readers = web.workers(), web.readers()
    assert readers
    for process in (worker, *readers):
        process.kill()

    status, refusal = client.upload(token, b"PK\x03\x04 cut off")
    assert (status, refusal["findings"][0]["level"]) == (422, "error")
    assert client.upload(token, answers(2))[1]["tries_left"] == 1
    eventually(lambda: not client.unscored())
    assert "The worker ended with code -9" in web.output()


def test_a_web_process_replaces_a_worker_that_freezes(live, tmp_path):
    web = live.serve(write_contest(tmp_path), program=impatient_jinbang).ready()
    [frozen] = web.workers()
    frozen.suspend()
    client = Client(web.port, CONTEST)
    assert client.upload(client.register("甲队"), answers(1))[0] == 202
    eventually(lambda: not client.unscored())
    assert not frozen.is_running()
