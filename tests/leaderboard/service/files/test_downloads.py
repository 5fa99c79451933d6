"""The pages and the commands, and the ticket between a page and its download."""

import asyncio
import json
import random
from contextlib import ExitStack

import pytest

from leaderboard.cli import board_client
from leaderboard.service import staff, streams
from leaderboard.service.files import offering
from leaderboard.service.hand_ins.defining import define_item
from leaderboard.service.streams import read_stream
from leaderboard.service.teams import roster
from leaderboard.service.traffic import downloads
from leaderboard.service.traffic.lines import Caller
from leaderboard.ui.shell.visit import LISTING
from tests.support.call_channel import call, site_client
from tests.support.commands import jinbang  # noqa: F401
from tests.support.forms import Files, drawn_fields
from tests.support.offers import FILES, as_json, key_records, offer
from tests.support.server import listening
from tests.support.site import ORGANISER_TOKEN

DATA = random.Random(0).randbytes(4_500)


@pytest.fixture
def pages(quiz, built_pages):
    built_pages.stage = quiz
    return built_pages


def test_a_ticket_ends_with_its_time_its_token_and_the_right_to_the_file(quiz, pages):
    file, asking = offer(quiz, "train.bin", DATA), (quiz.site, quiz.organiser, "quiz")
    helper = staff.give_token(*asking, "Second", "organiser").token

    def ask(method):
        # Each call reaches a process that has only just started.
        return asyncio.run(method(site_client(quiz.site, pages.handlers)))

    def ticket_for(token):
        args = {"id": str(file.id)}
        reply = ask(lambda http: call(http, "files.download", token=token, args=args))
        return reply.json()["effects"][0]["ticket"]

    def get(ticket):
        return ask(lambda http: http.get(f"/pages/download/{ticket}"))

    owner, second, owls = map(ticket_for, (ORGANISER_TOKEN, helper, quiz.tokens["Owls"]))
    assert [get(ticket).content for ticket in (owner, second, owls)] == [DATA] * 3
    for damaged in (owner[:-1], owner[1:], owner.partition("~")[0], "甲"):
        assert "no longer works" in get(damaged).text

    staff.revoke_token(*asking, "Second")
    renewed = roster.replace_token(*asking, "Owls").token
    assert [get(ticket).status_code for ticket in (second, owls)] == [403, 403]
    owls = ticket_for(renewed)
    offering.edit_file(*asking, file.id, offering.Terms(phase="b"))
    assert [get(ticket).status_code for ticket in (owls, owner)] == [404, 200]
    quiz.clock.advance(minutes=16)
    assert get(owner).status_code == 403


def test_strangers_downloads_leave_room_for_teams_and_pages(quiz):
    path, room = f"{FILES}/{offer(quiz, 'a', public=True).id}", quiz.site.admission.downloads.room
    with ExitStack() as slow:
        for number in range(downloads.MOST_FOR_STRANGERS):
            slow.enter_context(room(Caller(f"stranger {number}")))
        assert quiz.http.get(path).status_code == 503
        assert quiz.http.get(FILES).is_success
        assert quiz.http.get(path, headers=quiz.bearer("Owls")).content == b"some data"
    assert quiz.http.get(path).is_success


def test_files_are_offered_and_changed_in_the_pages(quiz, pages):
    desk = {"contest": "quiz", "token": ORGANISER_TOKEN}
    fields = {"en": "<b>Training</b> data", "phase": "quiz.b", "access": "teams"}
    assert pages.call("organiser.add_file", **desk, args=fields | {"file": Files(t=DATA)}).ok
    assert "Training" not in pages.call("files.show", contest="quiz").text

    asked = pages.call("organiser.ask_about_file", **desk, args={"step": "edit-file", "id": "1"})
    form = drawn_fields(asked.html, "organiser.edit_file")
    assert form.items() >= fields.items()
    unsealing = {"args": form | {"phase": ""}}
    assert "offered at once" in pages.call("organiser.edit_file", **desk, **unsealing).text
    pages.do("organiser.edit_file", **desk, **unsealing)
    shown = pages.call("files.show", contest="quiz", token=quiz.tokens["Wrens"])
    assert "<b>Training</b> data" in shown.text and "Accept the data agreement" in shown.text
    assert "files.download" not in shown.html

    key = {"id": "1", "file": Files({"k.json": as_json(key_records(1))})}
    assert "hidden answers" in pages.call("organiser.replace_file", **desk, args=key).text
    owls = {"contest": "quiz.b", "token": quiz.tokens["Owls"], "args": {"id": "1"}}
    assert pages.call("files.download", **owls).downloads == {"t": DATA}
    pages.do("organiser.replace_file", **desk, args=key)
    pages.do("organiser.remove_file", **desk, args={"id": "1"})
    log = pages.call("organiser.show", **desk, params={"section": "audit"}).text
    assert "Replaced the file t with k.json" in log and "Removed the file k.json" in log


@pytest.fixture
def served(quiz, tmp_path, monkeypatch):
    with listening(quiz.http.app) as address:
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("JINBANG_SERVER", address)
        monkeypatch.setenv("JINBANG_ADMIN_TOKEN", ORGANISER_TOKEN)
        yield quiz


def test_commands_offer_files_and_resume(served, jinbang, tmp_path, monkeypatch):  # noqa: F811
    (tmp_path / "训练.bin").write_bytes(DATA)
    (tmp_path / "sample.txt").write_bytes(b"sample")
    added = json.loads(jinbang("admin", "--json", "add-file", "quiz", "训练.bin", "--zh", "训练集"))
    jinbang("admin", "add-file", "quiz", "sample.txt", "--public")
    assert "sealed: True" in jinbang("admin", "add-file", "quiz", "sample.txt", "--phase", "b")
    assert "id instead" in jinbang("admin", "remove-file", "quiz", "sample.txt", status=2)
    assert "public: True" in jinbang("admin", "edit-file", "quiz", "3", "--public")
    assert "训练集" in jinbang("files", "quiz")

    saved, wrens = tmp_path / "quiz" / "files", ("--token", served.tokens["Wrens"])
    assert "Not downloaded: 训练.bin" in jinbang("files", "quiz", "--all", *wrens, status=1)
    assert [path.name for path in saved.iterdir()] == ["sample.txt"]
    # What it has already is not fetched again, so only the digest can tell that this is wrong.
    part = saved / f".训练.bin.{added['sha256'][:12]}.part"
    part.write_bytes(bytes(1_500))
    command = ("files", "quiz", "训练.bin", "--accept-terms", *wrens)
    assert "thrown away" in jinbang(*command, status=2)
    part.write_bytes(DATA[:1_500])
    jinbang(*command)
    assert (saved / "训练.bin").read_bytes() == DATA and not part.exists()
    assert "up to date" in jinbang(*command)

    def broken_off(*arguments):
        yield next(read_stream(*arguments))
        raise OSError("the disk is gone")

    (saved / "训练.bin").unlink()
    with monkeypatch.context() as patch:
        patch.setattr(board_client, "PAUSES", (0,))
        patch.setattr(streams, "read_stream", broken_off)
        jinbang(*command)
    assert (saved / "训练.bin").read_bytes() == DATA

    jinbang("admin", "replace-file", "quiz", "2", "sample.txt")
    (saved / "sample.txt").write_bytes(b"my own")
    served.clock.advance(days=4)
    assert "--force" in jinbang("files", "quiz", "sample.txt", status=2)
    jinbang("files", "quiz", "sample.txt", "--force")
    assert [path.read_bytes() for path in tmp_path.glob("quiz*/files/s*")] == [b"sample"] * 2


def test_a_store_that_does_not_answer_is_no_crash(quiz, monkeypatch):
    file = offer(quiz, "train.bin", DATA, public=True)

    def get(digest):
        raise TimeoutError

    monkeypatch.setattr(quiz.site.store.blobs, "get", get)
    refused = quiz.http.get(f"{FILES}/{file.id}")
    assert refused.status_code == 503 and "cannot reach its stored files" in refused.text


def test_a_team_is_led_to_the_open_phase_and_to_the_item_that_its_data_waits_for(quiz, pages):
    offer(quiz, "train.bin")
    define_item(quiz.site, quiz.organiser, "quiz", "signed", {"required_for": "data"})
    quiz.clock.advance(days=5)
    owls = quiz.tokens["Owls"]
    signed_in = pages.call("shell.sign_in", args={"token": owls}, params={LISTING: "yes"})
    assert signed_in.effect("go")[0]["contest"] == "quiz.b"
    assert "Go to Hand-ins" in pages.call("files.show", contest="quiz.b", token=owls).text
