"""Provinces, fields and tasks go by their names in the reader's language."""

import io
import json

import pytest
from openpyxl import load_workbook

from evaluators.errors import Rejected
from evaluators.findings import Finding
from evaluators.messages import Named, say
from evaluators.uploads.upload import read_upload
from leaderboard.rules.provinces import provinces_found
from leaderboard.service import fields
from leaderboard.service.contests import closing
from leaderboard.service.errors import Invalid
from tests.support.forms import Files, drawn_fields
from tests.support.pages import Document
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload
from tests.support.uploads import as_zip

TEAMS = {"Owls": "云南省", "Ants": "Hubei", "Bees": "Atlantis"}


@pytest.fixture
def call(pages):
    def called(name, lang="en", **state):
        return pages.call(name, contest="quiz", token=ORGANISER_TOKEN, lang=lang, **state)

    return called


@pytest.fixture
def published(stage):
    stage.open(quiz(awards={"min_pool": 1, "shares": [1.0]}))
    for right, (name, province) in enumerate(TEAMS.items()):
        stage.submit("quiz", stage.team("quiz", name, province=province), quiz_upload(right, right))
    stage.score()
    closing.close(stage.site, stage.organiser, "quiz")
    closing.publish(stage.site, stage.organiser, "quiz")


def text_of(reply):
    ((name, content),) = reply.downloads.items()
    if not name.endswith(".xlsx"):
        return content.decode()
    return str([list(sheet.values) for sheet in load_workbook(io.BytesIO(content))])


def teams_in(text):
    return [name for name in TEAMS if name in text]


def test_pages_and_files_give_provinces_in_the_readers_language(published, call):
    for lang, wanted, other in (("en", "Yunnan", "云南"), ("zh", "云南", "Yunnan")):
        shown = {
            "board": call("boards.show", lang).text,
            "awards": call("awards.show", lang, params={"pool": "云南"}).text,
        }
        for section in ("teams", "reproduction"):
            shown[section] = call("organiser.show", lang, params={"section": section}).text
        for action, form in [
            ("boards.download", "csv"),
            ("boards.download", "xlsx"),
            ("awards.download_results", "html"),
            ("awards.download_results", "xlsx"),
        ]:
            shown[action, form] = text_of(call(action, lang, args={"form": form}))
        for place, text in shown.items():
            assert wanted in text and "Atlantis" in text and other not in text, (lang, place)


def test_searches_and_filters_take_either_name_and_json_keeps_one(published, stage, call):
    for written in ("Yunnan", "云南", "yunnan province"):
        for param in ("search", "province"):
            board = stage.http.get("/api/v1/contests/quiz/boards/A", params={param: written}).json()
            assert [(row["team"], row["province"]) for row in board["rows"]] == [("Owls", "云南")]
        assert teams_in(call("awards.show", params={"q": written}).text) == ["Owls"]
    menu = Document(call("boards.show", params={"province": "Yunnan"}).html).elements
    options = [(a["value"], "selected" in a) for tag, a in menu if tag == "option" and a["value"]]
    assert options == [("Atlantis", False), ("湖北", False), ("云南", True)]


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("shanxi", {"山西"}),
        ("西", {"山西", "陕西", "西藏"}),
        ("Tibet", {"西藏"}),
        ("OVERSEAS", {"海外"}),
        ("atlan", {"Atlantis"}),
        (" ", set()),
    ],
)
def test_a_search_finds_provinces(search, found):
    assert provinces_found(search, ["山西", "陕西", "西藏", "海外", "Atlantis", None]) == found


@pytest.mark.parametrize(
    ("field", "on_a_page", "for_a_program"),
    [
        ("captain", "队长", "Captain (captain)"),
        ("name", "队伍名称", "Team name (name)"),
        ("reason", "理由", "Reason (reason)"),
        ("note", "备注", "Note (note)"),
        ("model", "模型", "Model (model)"),
        ("text", "公告", "Announcements (text)"),
        ("code_url", "代码链接", "Link to the code (code_url)"),
        ("Idempotency-Key", "Idempotency-Key", "Idempotency-Key"),
    ],
)
def test_a_field_goes_by_its_label(field, on_a_page, for_a_program):
    with pytest.raises(Invalid) as refused:
        fields.short_text(field, "ab", 1)
    assert refused.value.render("zh") == f"“{on_a_page}”过长，最多 1 个字符。"
    assert str(refused.value) == f"“{for_a_program}” is too long: at most 1 characters."


def test_refused_settings_are_worded_as_the_form_is(stage, call):
    stage.open(quiz())
    form = call("organiser.show", params={"section": "settings"}).html
    drawn = drawn_fields(form, "organiser.save_settings")
    late = {"opens": "2027-05-02T10:00", "deadline": "2027-05-01T10:00"}
    opens, deadline, points = (
        say(f"setup.{key}").render("zh") for key in ("opens", "deadline", "awards-min-pool")
    )
    for changed, words in [
        (late, f"{deadline}：必须晚于 {opens}。"),
        ({"level-2": "150"}, "二等奖：150% 超出范围，必须 ≤ 100%。"),
        ({"awards.min_pool": "0"}, f"{points}：0 超出范围，必须 > 0。"),
    ]:
        assert call("organiser.save_settings", "zh", args=drawn | changed).text.strip() == words
    new = {"id": "next", "preset": "power-qa", "keys": Files({"questions.json": b"[]"}), **late}
    new |= {"boards": "2", "answers": "hidden", "title.en": "Next"}
    said = call("organiser.create_contest", "zh", args=new).text
    assert f"{deadline}：必须晚于 {opens}。" in said and "opens" not in said


def test_a_fix_names_its_field_and_its_task_as_the_page_does(stage, call):
    stage.open(quiz())
    item = {"task": "single", "id": "0"}
    refused = call("organiser.correct", "zh", args=item | {"answer": "Z"}).text
    assert "题目 0 的“正确答案”：" in refused
    assert call("organiser.correct", args=item | {"answer": "B"}).ok
    log = call("organiser.show", "zh", params={"section": "audit"}).text
    assert "单选题 · 0" in log and "single" not in log


def test_findings_name_a_task_by_its_title(demo_contest):
    contest = demo_contest("zhengming")
    rows = json.dumps([{"id": contest.tasks["ACLUE"].items[0].id, "answer": "A"}]).encode()
    with pytest.raises(Rejected) as twice:
        read_upload(contest, as_zip({"ACLUE.json": rows, "old/ACLUE.json": rows}), "a.zip")
    assert "“古代文学知识理解”有不止一个文件" in twice.value.render("zh")
    assert "for Classical knowledge (ACLUE): " in str(twice.value)

    rows = json.dumps([{"id": i.id, "answer": "A"} for i in contest.tasks["ACLUE"].items]).encode()
    found = read_upload(contest, as_zip({"ACLUE.json": rows}), "a.zip").findings
    missing = next(one for one in found if one.code == "missing-tasks")
    stored = Finding.load(json.loads(json.dumps(missing.dump())))
    # The entrant needs the id to name the file that is missing.
    assert "文学语言风格转换（ClaTrans）" in stored.text.render("zh")


def test_a_finding_stored_with_plain_ids_still_renders():
    text = {"key": "reading.missing-tasks", "values": {"tasks": ["ACLUE", "ClaTrans"]}}
    stored = {"level": "warning", "code": "missing-tasks", "file": None, "line": None, "text": text}
    assert Finding.load(stored).located("zh") == "以下任务没有答案，记 0 分：ACLUE、ClaTrans。"


def test_a_task_without_a_title_is_named_once():
    assert Named("qa", "qa", "qa").with_id().render("en", ids=True) == "qa"


def test_the_roster_is_searched_and_saved_in_either_language(published, call):
    for written in ("Yunnan", "云南省", "owl"):
        listed = call("organiser.show", params={"section": "teams", "q": written}).text
        assert teams_in(listed) == ["Owls"]
    assert "'Yunnan'" in text_of(call("organiser.download_teams"))
    assert "'云南'" in text_of(call("organiser.download_teams", "zh"))


def test_missing_details_go_by_label_and_the_api_adds_their_names(stage):
    stage.open(quiz(registration={"required": ["captain", "email"]}))
    with pytest.raises(Invalid) as refused:
        stage.team("quiz", "Owls")
    assert refused.value.render("zh") == "本场比赛还需要填写：队长、电子邮箱。"
    reply = stage.http.post("/api/v1/contests/quiz/teams", json={"name": "Owls"})
    assert reply.json()["detail"] == "This contest also needs: Captain (captain), E-mail (email)."
