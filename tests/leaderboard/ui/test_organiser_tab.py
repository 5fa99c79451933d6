import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from sqlalchemy import select

from evaluators.contest.folder import key_files
from evaluators.messages import say, topic_texts
from leaderboard.jobs import results
from leaderboard.service import audit
from leaderboard.service.contests import editing
from leaderboard.service.teams import roster
from leaderboard.service.views import Paging
from leaderboard.store.tables import ResultRow
from leaderboard.ui.organiser.page import SECTIONS
from tests.support.forms import Files, drawn_fields
from tests.support.pages import Document
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload

MARKUP = "<img src=x>\"'{a}"


@pytest.fixture
def desk(pages):
    """Calls an organiser's handler with `args`, or draws a section with its `params`."""

    def call(name, contest="quiz", lang="en", /, **values):
        state = {"contest": contest, "token": ORGANISER_TOKEN, "lang": lang, "actor": "Ms Li"}
        if name in SECTIONS:
            return pages.call("organiser.show", params={"section": name, **values}, **state)
        return pages.do(f"organiser.{name}", args=values, **state)

    return call


@pytest.fixture
def save(stage, desk):
    """Sends the settings form as it is drawn, but for `changed`, and returns the reply."""

    def send(changed, contest="quiz"):
        shown = drawn_fields(desk("settings", contest).html, "organiser.save_settings")
        assert set(changed) <= set(shown)
        return desk("save_settings", contest, **shown | changed)

    return send


def settings(stage, contest="quiz"):
    return editing.current_settings(stage.site, stage.organiser, contest).settings


def field(stage, **entries):
    """Teams of the quiz, each with so many right on A and on B. Returns their submissions."""
    sent = {
        name: stage.submit("quiz", stage.team("quiz", name), quiz_upload(*right)).id
        for name, right in entries.items()
    }
    stage.score()
    return sent


def test_an_empty_site_offers_a_new_contest_and_previews_before_it_creates(stage, desk):
    shown = drawn_fields(desk("overview", "").html, "organiser.create_contest")
    assert (shown["preset"], shown["daily_limit"]) == ("power-qa", "3")
    records = [r | {"split": None} for r in json.loads(key_files(quiz())["questions.json"])]
    sent = shown | {"id": "cup", "practice": "4", "daily_limit": "7"}
    sent["keys"] = Files({"questions.json": json.dumps(records).encode()})
    preview = desk("create_contest", "", **sent).text
    assert "Single choice 8 8 4" in preview and "7 a team" in preview
    assert "Download a backup" in desk("overview", "cup").text
    assert desk("create_contest", "", **sent, create="yes").effect("go")[0]["contest"] == "cup"
    assert settings(stage, "cup")["daily_limit"] == 7
    assert "already exists" in desk("create_contest", "cup", **sent).text

    final = sent | {"id": "final", "follows": "cup", "create": "yes"}
    assert desk("create_contest", "cup", **final).ok
    assert settings(stage, "final")["awards"]["by_province"] is False


@pytest.mark.parametrize(
    ("wrong", "told"),
    [
        ({"keys": "not a file"}, "Add the key files"),
        ({"practice": "1.5"}, "whole number"),
        ({"daily_limit": "nan"}, "not a number"),
        ({"deadline": "soon"}, "Deadline:"),
        ({"id": "../up"}, "cannot be a contest's id"),
    ],
)
def test_a_wrong_draft_is_explained(desk, wrong, told):
    shown = drawn_fields(desk("new", "").html, "organiser.create_contest")
    sent = shown | {"id": "cup", "keys": Files(key_files(quiz())), "create": "yes"}
    reply = desk("create_contest", "", **sent | wrong)
    assert told in reply.text and not reply.effect("go")


def test_the_settings_form_changes_only_what_was_changed(stage, desk, save):
    stage.open(quiz(deadline="2027-04-01", awards={"shares": [0.07, 0.29]}))
    before = settings(stage)
    assert "change nothing" in save({}).text
    assert save({"daily_limit": "", "title.en": "", "title.zh": "杯"}).ok
    assert settings(stage) == before | {"daily_limit": None, "title": {"en": "杯", "zh": "杯"}}


def test_every_kind_of_setting_is_saved(stage, desk, save):
    stage.open(quiz())
    typed = {"deadline": "2027-05-20T18:00", "allowed_models": "GLM\r\n\r\n Qwen "}
    typed |= {"answers": "public", "tasks.single.points": "1.5", "registration.approval": "on"}
    typed |= {"registration.required.email": "on", "registration.agreement.en": "No sharing."}
    typed |= {"levels": "counts", "level-1": "1", "level-2": "4", "level-3": ""}
    typed |= {"awards.by_province": "", "awards.min_pool": "9", "awards.advance": "0"}
    typed |= {"registration.unique_contact": "on", "registration.max_size": "4"}
    typed |= {"total_limit": "30", "feedback": "rounded", "feedback_step": "2.5"}
    assert "in force" in save(typed | {"reproduction.tolerance": "0.5"}).text
    now = settings(stage)
    assert (now["total_limit"], now["feedback"], now["feedback_step"]) == (30, "rounded", 2.5)
    assert now["reproduction"] == {"tolerance": 0.5}
    assert (now["deadline"], now["answers"]) == ("2027-05-20T18:00:00+08:00", "public")
    assert (now["allowed_models"], now["tasks"]["single"]["points"]) == (["GLM", "Qwen"], 1.5)
    assert now["registration"] == {
        "opens": None,
        "closes": None,
        "required": ["email"],
        "approval": True,
        "unique_contact": True,
        "min_size": None,
        "max_size": 4,
        "agreement": {"en": "No sharing.", "zh": "No sharing."},
    }
    prizes = {"counts": [1, 4], "shares": [], "by_province": False, "min_pool": 9, "advance": 0}
    assert now["awards"] == prizes | {"defence_weight": 0.3}
    assert save({"levels": "shares", "level-1": "7", "level-2": "29"}).ok
    assert settings(stage)["awards"]["shares"] == [0.07, 0.29]
    log = desk("audit").text
    assert (
        "Deadline · none → 2027-05-20 18:00:00 (UTC+8)" in log and "· 10%, 20%, 30% → none" in log
    )
    assert "level · none → 7%, 29%" in log
    assert "150%" in save({"level-1": "60", "level-2": "60", "level-3": "30"}).text


def test_a_stale_settings_form_undoes_nothing(stage, desk):
    stage.open(quiz())
    stale = drawn_fields(desk("settings").html, "organiser.save_settings")
    editing.change_settings(stage.site, stage.organiser, "quiz", {"daily_limit": 9})
    assert not desk("save_settings", **stale | {"answers": "public"}).ok
    assert settings(stage)["daily_limit"] == 9


def test_a_setting_that_moves_scores_waits_in_the_key_section(stage, desk, save):
    stage.open(quiz())
    field(stage, Owls=(5, 5))
    reply = save({"tasks.single.points": "2"})
    assert "as a proposal" in reply.text and reply.effect("go")[0]["params"] == {"section": "key"}
    assert "Points an item: Single choice · 1 → 2" in desk("key").text
    assert desk("discard_change").ok and "Proposed change" not in desk("key").text


def test_a_key_fix_shows_how_ranks_move_and_only_the_seen_proposal_applies(stage, desk):
    stage.open(quiz())
    field(stage, Owls=(10, 0), Ants=(9, 0))
    assert "第 18 题" in desk("ask_answer", task="single", id="18").text
    assert desk("correct", task="single", id="18", answer="B").ok
    assert "Submissions left: 2" in desk("key").text
    stage.score()
    shown = desk("key")
    assert "Ants 2 → 1 ↑1 90.0000 100.0000 Owls 1 → 2 ↓1 100.0000 90.0000" in shown.text
    seen = re.search(r"version&quot;: &quot;(\d+)", shown.html)[1]
    desk("withdraw", task="single", id="0")
    assert "has changed since" in desk("apply_change", version=seen).text
    assert "0 Withdrawn" in desk("key", q="0").text


def test_a_changed_folder_waits_to_be_previewed(stage, desk):
    stage.open(quiz())
    field(stage, Owls=(5, 10))
    stage.open(quiz(b_answer="C"))
    assert "changed on disk" in desk("overview").text
    assert "Preview the ranks" in desk("key").text and desk("preview_change").ok
    stage.score()
    assert "Owls 1 100.0000 0.0000" in desk("key").text


def test_key_files_are_replaced_and_downloaded(stage, desk):
    stage.open(quiz())
    assert "in force" in desk("replace_key", keys=Files(key_files(quiz(b_answer="C")))).text
    archive = zipfile.ZipFile(io.BytesIO(desk("download_key").downloads["quiz-with-key.zip"]))
    assert json.loads(archive.read("quiz/data/questions.json"))[1]["answer"] == "C"


def test_teams_are_approved_edited_and_disqualified_with_a_reason(stage, desk, pages):
    stage.open(quiz(registration={"approval": True}))
    stage.team("quiz", "Owls", email="a@example.org", members=["Al", "Bo"], province="Otago")
    assert "waiting for approval: 1" in desk("overview").text
    assert "a@example.org" in desk("teams", status="pending", q="OWL", page="9").text
    assert desk("approve", team="Owls").ok and "Owls" not in desk("teams", status="pending").text
    form = drawn_fields(desk("ask_details", team="Owls").html, "organiser.edit_team")
    assert desk("edit_team", **form | {"phone": "123"}).ok
    assert "Edited Owls: Phone 2027" in desk("audit").text
    assert not desk("disqualify", team="Owls").ok
    assert desk("disqualify", team="Owls", reason="by hand").ok
    own = pages.call("submit.show", contest="quiz", token=stage.tokens["Owls"]).text
    assert "disqualified" in own and "Reason: by hand" in own
    assert "jb_" in desk("replace_token", team="Owls").text
    assert "no longer valid" in pages.call("submit.show", token=stage.tokens["Owls"]).text


def test_approving_all_takes_only_those_shown_that_still_wait(stage, desk):
    stage.open(quiz(registration={"approval": True}))
    for name in ("Owls", "Ants", "Bees"):
        stage.team("quiz", name)
    offered = [a["data-args"] for _, a in Document(desk("teams").html).elements if "data-args" in a]
    (args,) = [json.loads(one) for one in offered if "approve-all" in one]
    stage.team("quiz", "Late")
    desk("disqualify", team="Ants", reason="no captain")
    assert desk("approve_all", **drawn_fields(desk("ask", **args).html, "organiser.approve_all")).ok
    rows = roster.roster(stage.site, stage.organiser, "quiz", roster.RosterQuery()).rows
    assert [team.status for team in rows] == ["active", "disqualified", "active", "pending"]
    assert "Approved Owls, Bees" in desk("audit").text


def test_an_emailed_upload_is_judged_by_its_time_of_arrival(stage, desk):
    stage.open(quiz(deadline="2027-03-01 09:00"))
    assert "jb_" in desk("add_team", name="Owls", reason="late form").text
    sent = {"team": "Owls", "file": Files({"r": quiz_upload(5, 7)})}
    assert "closed" in desk("enter_upload", **sent).text
    assert desk("enter_upload", **sent, arrived="2027-03-01T08:59:59").ok
    stage.score()
    text = desk("teams", team="Owls").text
    assert "2027-03-01 08:59:59" in text and "50.0000 70.0000" in text
    assert "Reopen" not in desk("overview").text and "late form" in desk("audit").text


def test_a_job_in_trouble_is_pointed_out_and_retried(stage, desk):
    sent = stage.submit("quiz", stage.team(stage.open(quiz()), "Owls"), quiz_upload(5))
    with stage.site.store.write_transaction() as session:
        reason = say("common.verbatim", text="The hub is down.")
        results.wait(session.scalars(select(ResultRow)).one(), reason, stage.clock(), 30)
    assert "failed or are held up: 1" in desk("overview").text
    assert "The hub is down. Next try" in desk("queue").text
    assert "not scored yet" in desk("publish").text
    assert desk("retry", id=sent.id, reason="it is back").ok
    stage.score()
    assert "Everything is scored" in desk("queue").text
    newest = audit.audit_log(stage.site, stage.organiser, "quiz", Paging()).rows[0]
    assert (newest.actor, newest.reason) == ("Ms Li", "it is back")


def test_a_failure_promotes_the_next_team_and_a_final_takes_marks(stage, desk, pages, save):
    stage.open(quiz(awards={"counts": [1]}))
    field(stage, Owls=(9, 9), Ants=(8, 8))
    assert "not announced" in pages.call("awards.show").text
    desk("publish")
    assert "Ants" not in desk("reproduction").text
    desk("review", team="Owls", verdict="failed", reason="another model")
    desk("review", team="Ants", verdict="passed")
    shown = pages.call("awards.show").text
    assert "First prize Teams: 1 1 Ants confirmed advances 80.0000" in shown and "Owls" not in shown
    assert "no round follows" in desk("overview").text

    stage.open(quiz("final", follows="quiz"))
    desk("enter_upload", "final", team="Ants", file=Files({"r": quiz_upload(5, 5)}))
    stage.score()
    assert save({"awards.defence_weight": "40"}, "final").ok
    assert desk("mark_defence", "final", team="Ants", mark="90").ok
    assert "Ants 50.0000 90.0000 66.0000" in desk("reproduction", "final").text


def test_a_defence_mark_moves_no_team_in_the_list_of_marks(stage, desk):
    stage.open(quiz())
    stage.open(quiz("final", follows="quiz"))
    for name, right in (("Owls", 6), ("Ants", 5)):
        desk("add_team", "final", name=name)
        desk("enter_upload", "final", team=name, file=Files({"r": quiz_upload(right, right)}))
    stage.score()
    desk("mark_defence", "final", team="Ants", mark="90")
    assert re.search(r"2 Owls 60.0000 .* 1 Ants 50.0000 90.0", desk("reproduction", "final").text)


def test_users_text_stays_text_in_every_section_and_language(stage, desk, pages):
    contest = quiz(title=MARKUP, registration={"agreement": MARKUP}, allowed_models=[MARKUP])
    details = dict.fromkeys(("captain", "institution", "province", "phone"), MARKUP)
    viewer = stage.team(stage.open(contest), MARKUP, members=[MARKUP], **details)
    sent = [stage.submit("quiz", viewer, quiz_upload(n), MARKUP, model=MARKUP) for n in (4, 5)]
    stage.score()
    own = {"contest": "quiz", "token": stage.tokens[MARKUP]}
    team = {"team": MARKUP, "reason": MARKUP}
    report = {"report": Files({MARKUP: b"x"}), "code_url": f"https://example.org/{MARKUP}"}
    replies = [
        desk("announce", en=MARKUP, reason=MARKUP),
        desk("void", id=sent[0].id, reason=MARKUP),
        desk("refund", id=sent[0].id),
        desk("publish"),
        pages.call("submit.hand_in", args=report, **own),
        desk("reproduce", file=Files({MARKUP: quiz_upload(5)}), **team),
        desk("review", verdict="passed", **team),
        desk("withdraw", task="single", id="0", reason=MARKUP),
        desk("ask", step="disqualify", **team),
        desk("ask_details", **team),
    ]
    stage.score()
    for lang in ("en", "zh"):
        replies += [desk(name, "quiz", lang) for name in SECTIONS]
        replies += [desk(name, "quiz", lang, team=MARKUP) for name in ("teams", "reproduction")]
        for name in ("shell.header", "submit.show", "awards.show", "rules.show"):
            replies.append(pages.call(name, lang=lang, **own))
            assert MARKUP in replies[-1].text
    assert [reply.text for reply in replies if not reply.ok] == []
    assert "img" not in Document("".join(reply.html for reply in replies)).tags


def test_a_page_does_nothing_that_it_has_not_shown(stage, desk, pages):
    stage.open(quiz(awards={"counts": [1]}))
    field(stage, Owls=(9, 9), Ants=(8, 8))
    call = {"contest": "quiz", "token": ORGANISER_TOKEN, "args": {"team": "Owls", "reason": "no"}}
    asked = pages.call("organiser.disqualify", **call)
    assert "Owls First prize advances" in asked.text and "Not ranked" in asked.text
    assert "Owls" in desk("reproduction").text and not asked.ok
    assert "has changed since" in pages.call("organiser.disqualify", **call, confirmed="old").text
    assert pages.call("organiser.disqualify", **call, confirmed=asked.code).ok
    assert "The awards changed as a result Awards that change: 2" in desk("audit").text


def test_a_deadline_before_every_upload_is_pointed_out_in_place_of_publishing(stage, desk, save):
    stage.open(quiz())
    field(stage, Owls=(9, 9))
    save({"deadline": "2026-03-20T18:00"})
    shown = desk("overview").text
    assert "moved to before them: 1" in shown and "Publish the results" not in shown


def test_a_team_that_fails_before_the_results_is_told_why(stage, desk, pages):
    stage.open(quiz())
    field(stage, Owls=(9, 9), Ants=(8, 8))
    desk("review", team="Owls", verdict="failed", reason="another model")
    desk("review", team="Ants", verdict="passed")
    owls, ants = (pages.call("submit.show", token=token).text for token in stage.tokens.values())
    assert "out of the ranking. Reason: another model" in owls and "reproduced" not in ants


@pytest.mark.parametrize("section", ["teams", "reproduction"])
def test_a_link_to_a_renamed_team_keeps_the_menu_and_the_log_has_both_names(stage, desk, section):
    stage.team(stage.open(quiz()), "Owls")
    desk("edit_team", team="Owls", name="Larks")
    shown = desk(section, team="Owls").text
    assert "Overview" in shown and "may have been renamed" in shown
    assert "Owls → Larks" in desk("audit").text


def test_a_contest_is_hidden_and_shown_again(stage, desk):
    stage.open(quiz())
    stage.open(quiz("slip"))
    assert desk("hide", "slip", id="slip").effect("go")[0]["contest"] == "quiz"
    assert "slip Hidden Show again" in desk("site").text
    assert desk("unhide", id="slip").ok and "slip Shown" in desk("site").text
    assert zipfile.is_zipfile(io.BytesIO(*desk("download_backup").downloads.values()))


def test_every_question_leads_to_a_handler(stage, desk, pages):
    stage.open(quiz())
    for name in (key[:-4] for key in topic_texts("steps") if key.endswith("-ask")):
        elements = Document(desk("ask", step=name).html).elements
        assert next(a["data-action"] for tag, a in elements if tag == "form") in pages.handlers
    assert not desk("ask", step="nothing").ok


def test_every_logged_action_has_words():
    logged = re.compile(
        r'(?:organising|record|_edit)\(\s*site,[^"()]*"([a-z-]+)"|"action": "([a-z-]+)"'
    )
    sources = (p.read_text(encoding="utf-8") for p in Path(audit.__file__).parents[1].rglob("*.py"))
    actions = {"".join(found) for source in sources for found in logged.findall(source)}
    assert len(actions) > 15
    assert {a for a in actions - {"review"} if f"did-{a}" not in topic_texts("deeds")} == set()


def test_a_choice_with_an_underscore_is_offered_in_words(stage, desk):
    stage.open(quiz())
    assert "An object, by task and then id" in desk("settings").text
    assert "以题号为键的对象" in desk("settings", "quiz", "zh").text
