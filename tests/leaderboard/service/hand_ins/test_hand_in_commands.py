"""`jinbang hand-in` and the organiser's commands, against a real server."""

import zipfile
from functools import partial

import pytest

from tests.support.server import listening
from tests.support.site import ORGANISER_TOKEN


@pytest.fixture
def run(stage, jinbang, tmp_path, monkeypatch):
    with listening(stage.http.app) as address:
        monkeypatch.chdir(tmp_path)
        yield partial(jinbang, JINBANG_SERVER=address, JINBANG_ADMIN_TOKEN=ORGANISER_TOKEN)


def test_items_are_asked_for_handed_in_and_decided_on_from_the_terminal(desk, run, tmp_path):
    desk.open({"coming": {"takes": "confirmation"}})
    (tmp_path / "报告.pdf").write_bytes(b"report")

    def admin(command, *more, status=0):
        name, *rest = command.split()
        return run("admin", name, "quiz", *rest, *more, status=status)

    def owls(*given, status=0):
        return run(
            "hand-in", "quiz", *given, status=status, JINBANG_TOKEN=desk.stage.tokens["Owls"]
        )

    assert "coming" in admin("set-hand-in 报告 title=Report due=2027-02-01")
    assert "Report a file 2027-02-01 23:59 (UTC+08:00) Missing · Overdue" in owls()
    assert "takes a file" in owls("报告", "--link", "https://example.org", status=1)
    assert "as version 1. Waiting · Late" in owls("报告", "报告.pdf")
    owls("coming", "--confirm")
    listed = admin("hand-ins 报告 --state waiting")
    assert "报告.pdf" in listed and "Wrens" not in listed and "missing=1, waiting=1" in listed
    admin("return-hand-in 报告 Owls --version 1 --reason", "No abstract")
    assert "Returned · Late No abstract" in owls()
    owls("报告", "报告.pdf")
    assert "--version" in admin("accept-hand-in 报告 Owls", status=2)
    assert "Owls" in admin("accept-hand-in 报告 Owls --version 2")
    assert "Owls" in admin("accept-hand-in coming --until 2027-03-01")
    assert owls().count("Accepted") == 2
    admin("save-hand-ins --out all.zip")
    admin("save-hand-ins 报告 Owls --version 1 --out one.pdf")
    assert zipfile.ZipFile(tmp_path / "all.zip").read("2-报告/0001-Owls-报告.pdf") == b"report"
    assert (tmp_path / "one.pdf").read_bytes() == b"report"
    admin("remove-hand-in coming")
    assert "coming" not in admin("hand-ins")
