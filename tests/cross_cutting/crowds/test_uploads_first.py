"""An upload that arrived in time is accepted, whatever else the server was asked for."""

import asyncio

import pytest

from leaderboard.api import transfers
from leaderboard.service.boards import exports
from leaderboard.service.contests import closing
from leaderboard.service.errors import Conflict
from leaderboard.service.traffic import admission, callers
from tests.support.call_channel import call
from tests.support.site import quiz_upload
from tests.support.uploads import as_zip

API = "/api/v1/contests/quiz"
MEGABYTE = 2**20


def by_api(http, stage, team, content):
    return http.post(f"{API}/submissions", files={"file": content}, headers=stage.bearer(team))


def by_page(http, stage, team, content, **state):
    files = {"file": ("result", content)}
    return call(http, "submit.submit_file", token=stage.tokens[team], files=files, **state)


def is_receipt(reply):
    return reply.status_code == 202 or "SHA-256" in reply.text


def zipped(right):
    return as_zip({"result": quiz_upload(right)})


def is_zip(contest, content, name):
    return content.startswith(b"PK")


def test_an_upload_is_stamped_before_even_its_token_is_looked_up(stage, http, hold, monkeypatch):
    monkeypatch.setattr(callers, "viewer_of", hold.around(callers.viewer_of))
    stage.site.team_tokens.clear()
    arrived = stage.clock()

    async def rush():
        sending = asyncio.create_task(by_api(http, stage, "Owls", quiz_upload(1)))
        await hold.until(lambda: hold.entered)
        stage.clock.advance(days=2)
        hold.let_go()
        return await sending, await by_api(http, stage, "Owls", quiz_upload(2))

    waited, late = asyncio.run(rush())
    assert waited.json()["received_at"] == arrived.isoformat().replace("+00:00", "Z")
    assert late.status_code == 403


@pytest.mark.parametrize("send", [by_api, by_page])
def test_waiting_uploads_keep_their_stamps_and_their_order(stage, http, hold, send):
    stage.site.files.read_upload = hold.around(stage.site.files.read_upload, is_zip)
    in_hand, stamps = stage.site.admission.uploads_in_hand, []

    async def rush():
        waiting = []
        for content in (zipped(1), quiz_upload(2), zipped(3)):
            stage.clock.advance(seconds=1)
            stamps.insert(0, stage.clock().isoformat().replace("+00:00", "Z"))
            waiting.append(asyncio.create_task(send(http, stage, "Owls", content)))
            await hold.until(lambda: len(in_hand("quiz")) == len(waiting))
        # One team's pile takes one place, and holds up nobody else.
        assert is_receipt(await send(http, stage, "Ants", quiz_upload(4)))
        assert (await http.get(f"{API}/boards/A")).status_code == 200
        assert len(hold.entered) == 1
        stage.score()
        stage.clock.advance(days=2)
        with pytest.raises(Conflict, match="still being read: 3"):
            closing.publish(stage.site, stage.organiser, "quiz")
        hold.let_go()
        assert all(map(is_receipt, await asyncio.gather(*waiting)))
        return (await http.get(f"{API}/submissions", headers=stage.bearer("Owls"))).json()

    assert [row["received_at"] for row in asyncio.run(rush())["submissions"]] == stamps


def test_a_team_with_too_many_uploads_waiting_is_told_when_to_come_back(
    stage, http, hold, monkeypatch
):
    monkeypatch.setattr(admission, "MOST_UPLOADS_A_TEAM", 2)
    stage.site.files.read_upload = hold.around(stage.site.files.read_upload)

    async def rush():
        sending = [asyncio.create_task(by_api(http, stage, "Owls", zipped(n))) for n in range(4)]
        refused = await next(asyncio.as_completed(sending))
        hold.let_go()
        return refused, await asyncio.gather(*sending)

    refused, replies = asyncio.run(rush())
    assert refused.headers["Retry-After"] == "5" and "No try was used" in refused.text
    assert sorted(reply.status_code for reply in replies) == [202, 202, 202, 429]


def test_a_pile_of_exports_and_checks_holds_up_no_upload_board_or_organiser(
    stage, http, hold, monkeypatch
):
    monkeypatch.setattr(exports, "export_board", hold.around(exports.export_board))
    stage.site.files.read_to_check = hold.around(stage.site.files.read_to_check)

    async def rush():
        asked = [http.get(f"{API}/boards/A/export.xlsx") for _ in range(100)]
        asked += [http.post(f"{API}/check", files={"file": zipped(1)}) for _ in range(30)]
        piled = list(map(asyncio.create_task, asked))
        await hold.until(lambda: sum(task.done() for task in piled) == 49 + 25)
        refused = [task.result() for task in piled if task.done()]
        assert {(r.status_code, r.headers["Retry-After"]) for r in refused} == {(503, "5")}
        assert is_receipt(await by_api(http, stage, "Owls", zipped(1)))
        assert is_receipt(await by_page(http, stage, "Ants", zipped(2)))
        assert (await call(http, "boards.show")).status_code == 200
        assert (await http.get(f"{API}/teams/export.xlsx", headers=stage.bearer())).is_success
        assert len(hold.entered) == 2
        for task in piled:
            task.cancel()
        hold.let_go()
        await asyncio.wait(piled)

    asyncio.run(rush())


def test_when_uploads_wait_all_is_shed_but_what_it_takes_to_submit(stage, http, hold):
    stage.site.files.read_upload = hold.around(stage.site.files.read_upload, is_zip)
    names = [f"team {n}" for n in range(5)]
    for name in names:
        stage.team("quiz", name)

    async def statuses():
        replies = [
            await http.get(f"{API}/boards/A/export.csv"),
            await http.post(f"{API}/check", files={"file": quiz_upload(1)}),
            await call(http, "charts.show", params={"add": str(len(hold.entered))}),
            await call(http, "rules.show", tick=True),
            await call(http, "shell.header"),
            await call(http, "submit.show", token=stage.tokens["Owls"]),
        ]
        return [reply.status_code for reply in replies]

    async def rush():
        calm = await statuses()
        waiting = [asyncio.create_task(by_api(http, stage, name, zipped(1))) for name in names]
        await hold.until(lambda: stage.site.admission.is_crowded and len(hold.entered) == 4)
        crowded = await statuses()
        assert is_receipt(await by_page(http, stage, "Owls", quiz_upload(1)))
        hold.let_go()
        assert all(map(is_receipt, await asyncio.gather(*waiting)))
        return calm, crowded, await statuses()

    assert asyncio.run(rush()) == ([200] * 6, [503, 503, 503, 503, 200, 200], [200] * 6)


def test_a_teams_file_from_the_page_takes_none_of_the_strangers_room(stage, http, monkeypatch):
    counted, grow = set(), transfers.Transfers.grow
    monkeypatch.setattr(
        transfers.Transfers, "grow", lambda *given: (counted.add(given[-1].is_known), grow(*given))
    )
    assert is_receipt(asyncio.run(by_page(http, stage, "Owls", quiz_upload(1) + b"\n" * 200_000)))
    assert counted == {True}


def test_strangers_unfinished_files_make_room_and_a_teams_never_does_for_them(
    stage, http, hold, monkeypatch
):
    monkeypatch.setattr(transfers, "MOST_BYTES", 30 * MEGABYTE)
    opening = b'--x\r\nContent-Disposition: form-data; name="file"; filename="f"\r\n\r\n'
    go_on, begun = asyncio.Event(), []

    async def slowly(megabytes):
        yield opening + quiz_upload(1)
        for _ in range(megabytes):
            yield b"\n" * MEGABYTE
        begun.append(megabytes)
        await go_on.wait()
        yield b"\r\n--x--\r\n"

    def send(route, megabytes, headers):
        headers = headers | {"Content-Type": "multipart/form-data; boundary=x"}
        sending = http.post(f"{API}/{route}", content=slowly(megabytes), headers=headers)
        return asyncio.create_task(sending)

    async def rush():
        sent = []
        for route, megabytes in (("submissions", 9), ("check", 5), ("check", 3), ("check", 2)):
            sent.append(send(route, megabytes, stage.bearer("Owls") if not sent else {}))
            await hold.until(lambda: len(begun) == len(sent))
        dropped = await sent[1]
        go_on.set()
        return dropped, await asyncio.gather(*sent)

    dropped, replies = asyncio.run(rush())
    assert "too many files at once" in dropped.text and dropped.headers["Retry-After"] == "5"
    assert [reply.status_code for reply in replies] == [202, 503, 200, 200]
