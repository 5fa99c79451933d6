"""The Hand-ins tab, and the organiser's section."""

from leaderboard.service.access import viewer_of
from leaderboard.service.contests.revisions import own_revision
from leaderboard.service.hand_ins.items import hand_ins_revision
from leaderboard.service.staff import give_token
from tests.support.forms import Files, drawn_fields
from tests.support.pages import Document
from tests.support.parts import LATER, Parts
from tests.support.site import ORGANISER_TOKEN, quiz

OWNER = {"contest": "quiz", "token": ORGANISER_TOKEN}
SECTION = {"section": "hand-ins"}
TEAM = "<b>Owls</b>"


def test_an_item_is_added_changed_and_removed_in_a_form(pages, stage):
    stage.open(quiz())

    def is_offered():
        return 'data-tab="handins"' in pages.call("shell.header", contest="quiz").html

    def save(known="", **typed):
        form = pages.call("organiser.ask_hand_in_item", **OWNER, args={"id": known}).html
        fields = drawn_fields(form, "organiser.save_hand_in_item")
        fields |= {n if n == "name" else f"hand_in.{n}": value for n, value in typed.items()}
        return pages.do("organiser.save_hand_in_item", **OWNER, args=fields)

    assert not is_offered()
    refused = save(name="nda", required_for="data", owed_by="ranked").text
    assert "must be owed by all teams" in refused and "contest.yaml" not in refused
    assert "cannot be a name" in save(name="my report").text
    assert save(name="nda", required_for="data", due="2027-03-05T18:00", **{"title.zh": "协议"}).ok
    assert "already" in save(name="nda").text
    assert save("nda", required_for="nothing").ok and is_offered()
    shown = pages.call("handins.show", contest="quiz").text
    assert "协议 Owed by every team · Due 2027-03-05 18:00" in shown and "Required" not in shown
    assert pages.do("organiser.remove_hand_in_item", **OWNER, args={"id": "nda"}).ok
    assert not is_offered()


def test_a_team_and_a_reviewer_pass_an_agreement_back_and_forth(pages, stage):
    Parts(stage, hand_ins={"nda": {"title": "NDA", "required_for": "data"}}).add_phase()
    stage.clock.advance(days=10)
    stage.team("quiz", TEAM)
    team = {"contest": LATER, "token": stage.tokens[TEAM]}
    token = give_token(stage.site, stage.organiser, "quiz", "Rev", "reviewer").token
    reviewer, whose = {"contest": LATER, "token": token}, {"item": "nda", "team": TEAM}
    revisions = set()

    def seen():
        asking = stage.site, viewer_of(stage.site, team["token"]), LATER
        now = {own_revision(*asking), hand_ins_revision(*asking)}
        assert now.isdisjoint(revisions), "a kept drawing would be shown"
        revisions.update(now)
        return pages.call("submit.show", **team).text, pages.call("handins.show", **team).text

    def send(content):
        sent = {"item": "nda", "file": Files({"<i>.pdf": content})}
        assert pages.call("handins.send", **team, args=sent).ok

    assert "once the organiser has accepted: NDA Missing" in seen()[0]
    send(b"unsigned")
    assert "NDA Waiting" in seen()[0]
    dialog = pages.call("organiser.open_hand_in", **reviewer, args=whose).html
    why = drawn_fields(dialog, "organiser.return_hand_in") | {"reason": "<i>Sign it</i>"}
    assert pages.do("organiser.return_hand_in", **reviewer, args=why).ok
    assert "Returned: <i>Sign it</i>" in seen()[1]

    def tick():
        section = pages.call("organiser.show", **reviewer, params=SECTION)
        assert "Add an item" not in section.text and TEAM in section.text
        (box,) = (a for _, a in Document(section.html).elements if a.get("type") == "checkbox")
        return {"item": "nda", box["name"]: box["value"]}

    send(b"signed")
    stale = tick()
    send(b"signed and stamped")
    assert "Look at it again" in pages.do("organiser.accept_hand_in", **reviewer, args=stale).text
    assert pages.do("organiser.accept_hand_in", **reviewer, args=tick()).ok
    submit, tab = seen()
    assert "Download the questions" in submit and "NDA Accepted" in tab
    first = pages.call("handins.download", **team, args=whose | {"version": "1"})
    assert first.downloads == {"<i>.pdf": b"unsigned"}
    log = pages.call("organiser.show", **OWNER, params={"section": "audit"}).text
    assert f"Accepted “nda” from {TEAM}" in log and f"version 1 of “nda” to {TEAM}" in log


def test_both_sides_see_what_a_provisional_award_waits_for(pages, stage):
    contest = Parts(stage, hand_ins={"paper": {"title": "Paper", "required_for": "award"}})
    stage.team("quiz", "Owls")
    contest.upload("quiz", "Owls", 5)
    stage.score()
    team = {"contest": "quiz", "token": stage.tokens["Owls"]}
    assert "provisional" not in pages.call("submit.show", **team).text
    contest.post("quiz", "/publish")
    assert "until the organiser has accepted: Paper" in pages.call("submit.show", **team).text
    assert "Your team is shortlisted" in pages.call("handins.show", **team).text
    section = pages.call("organiser.show", **OWNER, params=SECTION).text
    assert "Owls First prize Paper Reproduction" in section
