import asyncio
import itertools

import httpx

from leaderboard.api.app import build_api
from leaderboard.api.sharing import AWAITED_SECONDS, CROWD, SHARED_SECONDS, SharedReads
from tests.support.site import quiz


def replies(*requests):
    """Which reply each (moment, asker) gets."""
    now, count = [0.0], itertools.count(1)
    reads = SharedReads(lambda: now[0])

    async def answer():
        return next(count)

    async def ask():
        answers = []
        for now[0], asker in requests:
            answers.append(await reads.read("board", asker, answer))
        return answers

    return asyncio.run(ask())


def test_one_client_always_gets_a_fresh_reply_however_often_it_asks():
    assert replies(*[(0, "script")] * 30) == list(range(1, 31))


def test_a_crowd_shares_a_reply_for_a_moment_and_only_while_it_lasts():
    gathering = [(0, asker) for asker in range(CROWD - 1)]
    crowd = [(0.1, "a"), (0.2, 0), (SHARED_SECONDS, "b"), (SHARED_SECONDS + 0.1, "c")]
    after = [(5, "a"), (5, "b")]
    shared = replies(*gathering, *crowd, *after)[CROWD - 2 :]
    assert [number - shared[0] for number in shared] == [0, 0, 0, 1, 1, 2, 3]


def test_a_crowd_does_not_wait_for_a_reply_that_is_stuck():
    now = [0.0]
    reads = SharedReads(lambda: now[0])

    async def fresh():
        return "fresh"

    async def ask():
        waiting = []
        for now[0] in (0, 0.9 * AWAITED_SECONDS):
            stuck = (reads.read("board", n, asyncio.Event().wait) for n in range(CROWD))
            waiting += map(asyncio.create_task, stuck)
            await asyncio.sleep(0)
        now[0] = 1.1 * AWAITED_SECONDS
        return await asyncio.wait_for(reads.read("board", "late", fresh), 30)

    assert asyncio.run(ask()) == "fresh"


async def call(api, port, path, headers=None, method="GET"):
    """The port tells one connection from another."""
    transport = httpx.ASGITransport(api, client=("127.0.0.1", port))
    async with httpx.AsyncClient(transport=transport, base_url="http://site") as http:
        found = await http.request(method, f"/contests/quiz/{path}", headers=headers)
        return found.status_code, found.text


def replies_to_a_crowd(stage, requests):
    """Each (board, headers) is asked many times at once, each time on a connection of its own."""
    api = build_api(stage.site)

    def reply(port, request):
        return call(api, port, f"boards/{request[0]}", request[1])

    async def ask():
        return await asyncio.gather(*itertools.starmap(reply, enumerate(requests * 2 * CROWD)))

    replies = asyncio.run(ask())
    assert replies == replies[: len(requests)] * 2 * CROWD
    return replies[: len(requests)]


def test_the_organisers_reply_of_a_sealed_board_is_shared_with_nobody(stage):
    stage.team(stage.open(quiz()), "甲队")
    askers = [stage.bearer(), stage.bearer("甲队"), {}, {"Authorization": "Bearer wrong"}]
    replies = replies_to_a_crowd(stage, [("B", headers) for headers in askers])
    assert [status for status, _ in replies] == [200, 403, 403, 403]


def test_another_board_query_or_language_gets_a_reply_of_its_own(stage):
    stage.open(quiz())
    requests = [("A", {}), ("A?offset=5", {}), ("B", {}), ("B", {"Accept-Language": "zh"})]
    assert len(set(replies_to_a_crowd(stage, requests))) == 4


def test_a_change_shows_at_once_in_a_crowd(stage, monkeypatch):
    monkeypatch.setattr("leaderboard.api.sharing.SharedReads", lambda: SharedReads(lambda: 0))
    stage.open(quiz())
    api = build_api(stage.site)

    async def ask():
        before = [await call(api, port, "boards/B") for port in range(CROWD)]
        published = await call(api, 0, "publish", stage.bearer(), "POST")
        return before[-1][0], published[0], (await call(api, 0, "boards/B"))[0]

    assert asyncio.run(ask()) == (403, 200, 200)
