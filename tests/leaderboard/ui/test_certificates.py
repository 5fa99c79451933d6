"""Certificates and the awards sheet, over the API, in the pages and from the command line."""

import io

import pytest
from fastapi.testclient import TestClient
from openpyxl import load_workbook
from starlette.applications import Starlette

from leaderboard.api.app import routes
from leaderboard.jobs.mail.settings import mail_setup
from leaderboard.server.backing_up import restore
from leaderboard.service.awards.certificate_codes import Code
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables import ContestRow
from tests.support.commands import jinbang  # noqa: F401
from tests.support.operated import operated
from tests.support.pages import Document
from tests.support.server import listening
from tests.support.site import quiz
from tests.support.staffed import Staffed


@pytest.fixture
def site(stage):
    return Staffed(stage)


def codes(site, who="Chair"):
    rows = site.get("quiz/certificates", who).json()["rows"]
    return {(row["team"], row["occasion"]["address"], row["award"]): row["code"] for row in rows}


def verified(stage, code):
    return stage.http.get(f"/api/v1/certificates/{code}")


def sheets(reply):
    return {sheet.title: list(sheet.values) for sheet in load_workbook(io.BytesIO(reply.content))}


def test_each_confirmed_award_has_one_and_a_team_gets_only_its_own(site, pages):
    site.do("quiz.b/reviews", team="Owls", verdict="passed")
    assert codes(site) == {}
    assert site.get("quiz/certificates.html").status_code == 404
    site.do("quiz.b/publish")
    owls = {("Owls", "quiz.b@open", 1), ("Owls", "quiz.b@small", 2)}
    assert codes(site).keys() == owls
    waiting = pages.call("awards.show", contest="quiz.b", token=site.tokens["Wrens"])
    assert "once your award is confirmed" in waiting.text

    for team in ("Wrens", "Larks"):
        site.do("quiz.b/reviews", team=team, verdict="passed")
    assert codes(site).keys() - owls == {("Wrens", "quiz.b@open", 2), ("Wrens", "quiz.b@small", 1)}
    assert codes(site, "Owls").keys() == owls
    assert codes(site, "Larks") == {}
    assert site.get("quiz/certificates", "Owls", team="Wrens").status_code == 403
    assert site.get("quiz/certificates.html", None).status_code == 401
    own = pages.call("awards.show", contest="quiz.b@small", token=site.tokens["Owls"])
    assert codes(site)["Owls", "quiz.b@small", 2] in own.html
    assert "certificate" not in pages.call("awards.show", contest="quiz.b").html


def test_verification_tells_how_things_stand_now(site, stage, pages):
    issued = codes(site.confirm_awards())
    first, second = issued["Owls", "quiz.b@open", 1], issued["Wrens", "quiz.b@open", 2]

    def status(code):
        return verified(stage, code).json()["status"]

    found = verified(stage, first.lower().replace("-", " ").replace("o", "0"))
    assert found.json()["certificate"]["members"] == ["Captain of Owls", "Mate of Owls"]
    page = pages.call("certificate.show", contest="other", params={"code": first}).text
    assert "is valid" in page
    assert "Contest Quiz Phase Finals Track Open Team Owls Award First prize" in page
    assert not any(private in found.text + page for private in ("example.org", "13800138000"))
    for at in (0, 6, 10, 38):
        mistyped = first[:at] + ("7" if first[at] != "7" else "B") + first[at + 1 :]
        assert verified(stage, mistyped).status_code == 404
    assert verified(stage, "榜" * 32).status_code == 404

    site.do("quiz/teams/edit", team="Owls", fields={"email": "new@example.org"})
    site.do("quiz/settings", changes={"title": "The Quiz"})
    assert status(first) == "valid"
    for field, value, was in (
        ("members", ["Newcomer"], ["Mate of Owls"]),
        ("institution", "Elsewhere", "Birds' College"),
    ):
        site.do("quiz/teams/edit", team="Owls", fields={field: value})
        assert status(first) == "changed"
        assert "Newcomer" not in verified(stage, first).text
        assert status(codes(site)["Owls", "quiz.b@open", 1]) == "valid"
        site.do("quiz/teams/edit", team="Owls", fields={field: was})

    site.do("quiz.b/reviews", team="Owls", verdict="open")
    assert status(first) == "provisional"
    site.do("quiz.b/reviews", team="Owls", verdict="failed")
    assert (status(first), status(second)) == ("withdrawn", "changed")
    assert "no longer valid" in pages.call("certificate.show", params={"code": first}).text
    site.do("quiz/hide")
    assert verified(stage, second).status_code == 404


def test_a_printed_number_never_changes_with_a_release():
    live = LiveContest(ContestRow(id="quiz", address_key="secret"), quiz())
    assert (
        str(Code.issue(live, 7, [1, "all", "青鸾", None, ["甲"]]))
        == "7KA2-XZSS-F2P3-N6UB-VPQ6-YXJL-IUED-DURS"
    )


def test_links_outlast_a_restore_and_follow_the_sites_address(site, stage, tmp_path):
    code = codes(site.confirm_awards())["Owls", "quiz.b@open", 1]
    backup = tmp_path / "backup.zip"
    backup.write_bytes(stage.http.get("/api/v1/backup", headers=stage.bearer()).content)
    restore(backup, tmp_path / "restored")
    with operated(tmp_path / "restored", {}) as restored:
        assert verified(restored, code).json()["status"] == "valid"

    proxied = TestClient(Starlette(routes=routes(stage.site)), root_path="/board")
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "example.org"}
    path = "/board/api/v1/contests/quiz/certificates"
    link = proxied.get(path, headers=headers | stage.bearer("Owls")).json()["rows"][0]["link"]
    assert link == f"https://example.org/board/?contest=quiz.b&tab=certificate&code={code}"
    for wrong in ("javascript:alert(1)", "https://a:b@example.org", "http://[", "http://a/?b"):
        assert site.get("quiz/certificates.html", site=wrong).status_code == 422

    stage.rebuild(mail=mail_setup({"JINBANG_PUBLIC_URL": "https://contest.example.org/"}))
    own = site.get("quiz/certificates.html", "Owls", site="http://localhost").text
    assert (
        f'href="https://contest.example.org/?contest=quiz.b&amp;tab=certificate&amp;code={code}"'
        in own
    )
    assert "localhost" not in own and "only on this computer" not in own


def test_a_teams_text_stays_text(site, pages):
    hostile = "<script>$team</script>\"'&"
    names = {"captain": hostile, "members": [hostile, "无", "张伟", "张伟"]}
    fields = {"name": hostile, "institution": hostile, **names}
    site.confirm_awards().do("quiz/teams/edit", team="Owls", fields=fields)
    args = {"site": "https://example.org/", "language": "zh"}
    got = pages.call(
        "awards.download_certificates", contest="quiz", token=site.tokens["Owls"], args=args
    )
    page = Document(got.downloads["quiz-certificates-zh.html"].decode())
    assert "script" not in page.tags
    assert (
        page.text.count(
            f"一等奖 合并赛区 获奖队伍 {hostile} {hostile} {hostile} 张伟 张伟 证书编号"
        )
        == 1
    )
    assert [tag for tag, _ in page.elements].count("section") == 2
    assert "2027 年 3 月 1 日" in page.text


def test_the_sheet_covers_every_track_and_names_members_to_the_organiser(site, pages):
    site.confirm_awards().do("quiz/publish")
    book = sheets(site.get("quiz.b/results.xlsx", "Chair"))
    assert [(row[0], row[3], row[4], row[-1]) for row in book["Awards"][1::3]] == [
        ("Open", "Owls", "First prize", "Captain of Owls; Mate of Owls"),
        ("Small [7B]: a/b", "Wrens", "First prize", "Captain of Wrens; Mate of Wrens"),
    ]
    assert [table[1][1] for title, table in book.items() if "Board B" in title] == ["Owls", "Wrens"]
    for who in (None, "Owls", "Judge", "Neighbour"):
        assert "Mate" not in str(sheets(site.get("quiz.b/results.xlsx", who)))
    assert "Mate" not in site.get("quiz.b/results.html", "Chair").text

    elsewhere = "This phase gives no prizes. They are given in: Finals."
    assert sheets(site.get("quiz/results.xlsx", None))["Awards"] == [(elsewhere,)]
    assert elsewhere in site.get("quiz/results.html", None).text
    assert elsewhere in pages.call("awards.show", contest="quiz").text


def test_tokens_and_certificates_from_the_command_line(site, stage, jinbang, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    site.confirm_awards()
    with listening(stage.http.app) as url:

        def run(command, token=site.tokens["owner"], status=0):
            env = {"JINBANG_SERVER": url, "JINBANG_ADMIN_TOKEN": token, "JINBANG_TOKEN": token}
            return jinbang(*command.split(), status=status, **env)

        token = run("admin give-token quiz 秘书处 organiser").partition("token: ")[2].split()[0]
        assert "already has" in run("admin give-token quiz 秘书处 organiser", status=2)
        assert "秘书处 organiser" in run("admin staff quiz")
        assert "--as would have no effect" in run("admin --as Chair teams quiz", token, 2)
        assert f"{url}/?contest=quiz.b" in run("admin --json certificates quiz", token)
        run("admin save-certificates quiz --out all.html --site https://example.org", token)
        run("admin revoke-token quiz 秘书处")
        assert "has revoked" in run("admin certificates quiz", token, 2)

        run("certificate quiz --language zh", site.tokens["Wrens"])
        assert "no certificate yet" in run("certificate quiz --out a.html", site.tokens["Larks"], 2)
        assert ".html" in run("certificate quiz --out a.pdf", site.tokens["Wrens"], 2)
    every, own = (
        tmp_path.joinpath(n).read_text("utf-8") for n in ("all.html", "quiz-certificate.html")
    )
    assert every.count('href="https://example.org/?') == 4
    assert own.count("<h1>获奖证书") == 2
    assert "只能在本机打开" in own
