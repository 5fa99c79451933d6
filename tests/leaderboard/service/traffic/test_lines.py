"""Who goes first in a line, and who is turned away."""

import asyncio
from contextlib import suppress

from leaderboard.service.traffic import lines
from leaderboard.service.traffic.lines import Caller, Line, LineFull


def served(line, names, work=lambda name: None, delay=None):
    """The callers, who all come while the one place is taken, in the order that they got it."""
    order = []

    async def wait(name):
        with suppress(LineFull):
            async with line.turn(Caller(name), (delay or {}).get(name, 0)):
                order.append(name)
                work(name)

    async def rush():
        async with line.turn(Caller("first")):
            waiting = [asyncio.create_task(wait(name)) for name in names]
            await asyncio.sleep(0.02)
        await asyncio.gather(*waiting)

    asyncio.run(rush())
    assert (line.working, line.waiting) == (0, 0)
    return "".join(order)


def test_a_full_line_turns_away_whoever_crowds_it_most():
    assert served(Line(1, most_waiting=4), "aaaaaabc") == "aabc"


def test_whoever_has_taken_long_goes_behind_the_others(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(lines, "time", type("Clock", (), {"monotonic": lambda: now[0]}))

    def work(name):
        now[0] += 2 if name == "a" else 0.01

    line = Line(1, most_waiting=9)
    assert served(line, "aabc", work) == "aabc"
    assert served(line, "aacc", work) == "ccaa"


def test_a_call_with_a_delay_lets_later_ones_pass():
    assert served(Line(1, most_waiting=9), "tTtC", delay={"t": 3600}) == "TCtt"


def test_nobody_waits_longer_than_the_line_allows():
    assert served(Line(1, most_waiting=9, longest_wait=0), "ab") == ""


def test_a_caller_that_gives_up_leaves_no_place_taken():
    line = Line(1, most_waiting=9)

    async def wait():
        async with line.turn(Caller("a")):
            await asyncio.Event().wait()

    async def leave():
        callers = [asyncio.create_task(wait()) for _ in range(3)]
        await asyncio.sleep(0)
        assert (line.working, line.waiting) == (1, 2)
        for caller in callers:
            caller.cancel()
        await asyncio.wait(callers)

    asyncio.run(leave())
    assert line.is_idle and not line.waiting
