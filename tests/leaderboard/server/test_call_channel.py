"""An action that a page sends again happens once, and a team's chosen file stays its own."""

import asyncio
import os
import time

from leaderboard.server import incoming
from leaderboard.service import audit
from leaderboard.service.contests import announcements
from leaderboard.service.durability import NotSaved
from leaderboard.service.views import Paging
from tests.support.call_channel import call, site_client
from tests.support.site import ORGANISER_TOKEN, quiz_upload

KEY = "k" * 40


def announce(http, key=KEY, **state):
    args = {"en": "Hello"}
    return call(
        http, "organiser.announce", token=ORGANISER_TOKEN, args=args, request_key=key, **state
    )


def test_an_action_happens_once_even_across_a_restart(stage, http, handlers, hold, monkeypatch):
    monkeypatch.setattr(announcements, "announce", hold.around(announcements.announce))

    def announced():
        return len(announcements.announcements(stage.site, stage.organiser, "quiz").rows)

    async def repeat():
        first = asyncio.create_task(announce(http))
        await hold.until(lambda: hold.entered)
        meanwhile = asyncio.create_task(announce(http, attempt=1))
        await asyncio.sleep(0.05)
        hold.let_go()
        replies = [await first, await meanwhile, await announce(http, attempt=2)]
        assert len({reply.text for reply in replies}) == 1
        restarted = site_client(stage.site, handlers)
        assert (await announce(restarted, attempt=3)).json()["ok"] and announced() == 1
        # This one's first attempt never arrived.
        assert (await announce(restarted, "n" * 40, attempt=1)).json()["ok"] and announced() == 2

    asyncio.run(repeat())
    log = audit.audit_log(stage.site, stage.organiser, "quiz", Paging())
    assert "request" not in log.as_json()


def test_a_change_that_the_bucket_lacks_is_shown_as_done_with_a_warning(stage, http):
    def fail():
        raise NotSaved("503 from a-private-bucket")

    stage.site.durability.save = fail
    reply = asyncio.run(announce(http))
    assert reply.json()["ok"] and "not yet saved" in reply.text
    assert "a-private-bucket" not in reply.text
    assert len(announcements.announcements(stage.site, stage.organiser, "quiz").rows) == 1


def hold_file(http, token, content):
    return call(http, "hold", token=token, files={"file": ("result", content)})


def submit_held(http, token, held):
    named = {"field": "file", "name": "result", "id": held}
    return call(http, "submit.submit_file", token=token, withheld=True, held=named)


def test_no_other_file_takes_the_place_of_a_teams_chosen_one(stage, http, monkeypatch):
    monkeypatch.setattr(incoming, "MOST_BYTES", 2_000)
    owls, ants = stage.tokens["Owls"], stage.tokens["Ants"]

    async def choose():
        async def held(token, content):
            return (await hold_file(http, token, content)).json()["id"]

        own = await held(owls, quiz_upload(7))
        others = [await held(ants, bytes(size)) for size in (1_000, 1_000, 1_900)]
        assert [bool(found) for found in others] == [True, True, False]
        assert await held(None, b"a stranger's") is None
        for token, wrong in ((ants, own), (None, own), (ants, others[0]), (owls, f"../{own}")):
            assert (await submit_held(http, token, wrong)).status_code == 409
        assert "SHA-256" in (await submit_held(http, owls, own)).text

    asyncio.run(choose())


def test_chosen_files_are_swept_away_once_they_are_old(stage, http):
    held = incoming.Incoming(stage.site.store.data_dir)
    old = asyncio.run(hold_file(http, stage.tokens["Owls"], b"old")).json()["id"]
    (held.folder / "left by an earlier release").mkdir()
    for entry in held.folder.iterdir():
        os.utime(entry, (time.time() - incoming.KEPT_SECONDS - 1,) * 2)
    asyncio.run(hold_file(http, stage.tokens["Ants"], b"fresh"))
    held.sweep()
    assert [path.read_bytes() for path in held.folder.iterdir()] == [b"fresh"]
    assert asyncio.run(submit_held(http, stage.tokens["Owls"], old)).status_code == 409
