"""Every form and button that changes something, in the order of a contest's life."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from sqlalchemy import select

from evaluators.messages import say
from leaderboard.jobs import rescoring
from leaderboard.store.tables import ResultRow, VersionRow
from tests.cross_cutting.browser.connection.scene import ANSWERS, KEYS, LARGE, Cup, Scene
from tests.support.browser import as_file
from tests.support.idioms import FOLDER, idiom_upload
from tests.support.server import eventually
from tests.support.site import ORGANISER_TOKEN

REASON = {"reason": "as agreed"}
OWLS = {"section": "teams", "team": "Owls"}
REVIEW = {"section": "reproduction", "team": "Owls"}


@dataclass
class Form:
    action: str
    button: str
    # What the page says in the end.
    said: str
    # The tab and its parameters, or a function of the scene that gives them.
    link: dict | Callable[[Scene], dict]
    fields: dict = field(default_factory=dict)
    # Pressed before the fields are filled, and after.
    opener: str | None = None
    then: str | None = None
    # The summary of a fold that holds the form.
    unfolds: str | None = None
    # The opener stands in a list of contests.
    in_own_row: bool = False
    # The label of a box.
    ticks: str | None = None
    # What the action changes on the server, if anything.
    trace: Callable[[Cup], object] | None = Cup.deeds
    prepare: Callable[[Scene], object] | None = None
    # It ends with its findings in a dialog. Any other dialog that is left holds a token.
    reports: bool = False
    # It moves something, so what is cut is the call that confirms it.
    asks: bool = False


def entrants(action, button, said, trace, fields=None, **more):
    return Form(action, button, said, {"tab": "submit"}, fields or {}, trace=trace, **more)


def organisers(action, button, said, link, fields=REASON, **more):
    link = {"tab": "organiser"} | ({"section": link} if isinstance(link, str) else link)
    return Form(f"organiser.{action}", button, said, link, fields, **more)


def dialog(action, button, said, link, fields=None, **more):
    fields, more = REASON | (fields or {}), {"opener": button} | more
    return organisers(action, button, said, link, fields, **more)


def teams(cup):
    return [(team["name"], team["agreed"]) for team in cup.get("teams")["rows"]]


def submissions(cup):
    return cup.submissions("Owls")


def handed_in(cup):
    return cup.get("reviews")["rows"][0]["handover"]["handed_in_at"]


def scored(scene):
    eventually(lambda: scene.cup.get("queue")["total"] == 0)


def published(scene):
    scored(scene)
    scene.cup.post("close")
    scene.cup.post("publish")


def two_waiting(scene):
    scene.cup.post("settings", changes={"registration": {"approval": True}})
    for name in ("Bees", "Cats"):
        scene.cup.team(name)


def owls_entered(scene):
    scene.owls = scene.cup.team("Owls")
    scene.cup.enter(scene.owls, idiom_upload(fill_01="成算"))


def proposed(scene):
    scene.cup.post("key/fixes", fixes=[{"id": "fill-01", "answer": "成算"}])
    scored(scene)


def in_a_final(scene):
    scene.cup = Cup.new(
        scene.cup.server, follows=scene.cup.id, boards=1, awards={"defence_weight": 0.3}
    )
    eventually(lambda: scene.cup.holder(scene.owls))
    scene.cup.enter(scene.owls, idiom_upload())


def awaiting_marks(scene):
    scene.cup = Cup.new(scene.cup.server)
    scene.cup.post("settings", changes={"tasks": {"fill": {"metrics": ["marks"]}}})
    owls_entered(scene)


def held_up(scene, **changes):
    """As the worker leaves the contest's one result when it cannot score it."""
    with scene.cup.rows() as (session, live):
        result = session.scalars(select(ResultRow).filter_by(version_id=live.row.basis_id)).one()
        result.reason, result.totals = say("service.model-unusable").dump(), None
        for name, value in changes.items():
            setattr(result, name, value)


def owls_waiting(scene):
    owls_entered(scene)
    held_up(scene, state="queued", not_before=datetime.now(UTC) + timedelta(hours=1))
    scene.sign_in(scene.owls)


def owls_failed(scene):
    scored(scene)
    held_up(scene, state="failed")
    scene.sign_in(ORGANISER_TOKEN)


def key_in_doubt(scene):
    for name in ("Ants", "Bees", "Cats", "Dogs", "Eels"):
        scene.cup.enter(scene.cup.team(name), idiom_upload(fill_01="成算"))
    eventually(lambda: scene.cup.get("insights")["state"] == "ready")


def not_previewed(scene):
    """As a changed folder leaves its proposal."""
    with scene.cup.rows() as (session, live):
        proposal = session.get_one(VersionRow, live.row.proposed_version_id)
        rescoring.propose(session, live.row, proposal)


def signed_out(scene):
    scene.page.evaluate("localStorage.clear(), jinbang.redraw()")


ENTRANTS = [
    entrants(
        "submit.register_team",
        "Register",
        "I have saved it",
        teams,
        {"name": "Owls", "institution": "夜校"},
    ),
    entrants("submit.accept_agreement", "Accept the agreement", "agreement is accepted", teams),
    entrants(
        "submit.check_file", "Check (free)", "valid, and not submitted", None, {"file": ANSWERS}
    ),
    entrants(
        "submit.submit_file",
        "Submit",
        "Your file is stored",
        submissions,
        {"model": "owl-7B", "note": "first", "file": ANSWERS},
    ),
    entrants(
        "submit.check_file", "Check (free)", "valid, and not submitted", None, {"file": LARGE}
    ),
    entrants("submit.submit_file", "Submit", "Your file is stored", submissions, {"note": "large"}),
    entrants(
        "submit.hand_in",
        "Hand in",
        "Handed in.",
        handed_in,
        {"report": as_file("报告.pdf", bytes(600_000)), "code_url": "https://example.org/owls"},
        prepare=published,
    ),
    entrants(
        "shell.sign_in",
        "Sign in",
        "Signed in as",
        None,
        {"token": ORGANISER_TOKEN},
        opener="Sign in",
        prepare=signed_out,
    ),
]

RENEW = entrants("submit.renew_token", "Renew the token", "I have saved it", None)

SAMPLE = entrants("submit.try_sample", "Submit this", "Your file is stored", None)

ORGANISERS = [
    organisers(
        "sign_as",
        "Save",
        "李老师",
        "overview",
        {"name": "李老师"},
        opener="Give your name",
        trace=None,
    ),
    organisers(
        "save_settings", "Save the settings", "in force", "settings", REASON | {"daily_limit": "7"}
    ),
    organisers("announce", "Announce", "is up", "announcements", {"en": "Hello", "zh": "你好"}),
    dialog("retract", "Retract", "is retracted", "announcements"),
    dialog("withdraw", "Withdraw", "in force", "key", asks=True),
    dialog("restore", "Restore", "in force", "key"),
    organisers(
        "replace_key",
        "Replace key files",
        "in force",
        "key",
        {"keys": as_file("fill.json", KEYS[0].read_bytes().replace(b"Hint", b"Clue"))},
    ),
    dialog("add_team", "Add a team", "I have saved it", "teams", {"name": "Ants"}),
    dialog("approve_all", "Approve all shown", "are admitted", "teams", prepare=two_waiting),
    dialog("approve", "Approve", "is admitted", "teams", prepare=lambda s: s.cup.team("Dogs")),
    dialog("disqualify", "Disqualify", "is disqualified", {"section": "teams", "team": "Ants"}),
    dialog("replace_token", "Replace the token", "saved it", {"section": "teams", "team": "Bees"}),
    dialog(
        "edit_team",
        "Save",
        "details are saved",
        {"section": "teams", "team": "Cats"},
        {"captain": "Ada"},
        opener="Edit",
    ),
    organisers(
        "remove_teams",
        "Remove the ticked teams",
        "are removed",
        {"section": "leads", "among": "all"},
        asks=True,
        ticks="Dogs",
    ),
    organisers(
        "restore_teams",
        "Restore the ticked teams",
        "as they were",
        {"section": "leads", "among": "removed"},
        ticks="Dogs",
    ),
    dialog("hide", "Hide", "is hidden", "site", in_own_row=True, trace=Cup.contests, asks=True),
    dialog("unhide", "Show again", "is shown again", "site", in_own_row=True, trace=Cup.contests),
]

ORGANISERS_LATER = [
    organisers(
        "enter_upload",
        "Enter an upload",
        "is entered",
        OWLS,
        REASON | {"file": LARGE},
        prepare=owls_entered,
    ),
    dialog("refund", "Refund the try", "is refunded", OWLS, prepare=scored),
    dialog("void", "Void", "is voided", OWLS, asks=True),
    dialog("unvoid", "Restore", "is restored", OWLS),
    dialog(
        "correct",
        "Correct",
        "as a proposal",
        {"section": "key", "q": "fill-01"},
        {"answer": "成算"},
    ),
    dialog("discard_change", "Discard", "is discarded", "key"),
    dialog("close", "Close the contest", "is closed", "overview"),
    dialog("reopen", "Reopen", "is undone", "overview"),
    dialog("apply_change", "Apply the change", "is in force", "key", prepare=proposed),
    dialog(
        "publish",
        "Publish the results",
        "are published",
        "overview",
        prepare=lambda scene: (scored(scene), scene.cup.post("close")),
    ),
    organisers(
        "reproduce", "Score the reproduced answers", "being scored", REVIEW, {"file": ANSWERS}
    ),
    organisers("review", "Record the verdict", "is recorded", REVIEW, {"verdict": "passed"}),
    dialog("release", "Release the items", "are released", "overview"),
    dialog(
        "mark_defence",
        "Give the mark",
        "is saved",
        "reproduction",
        {"mark": "88"},
        prepare=in_a_final,
    ),
    organisers(
        "import_marks",
        "Import marks",
        "The marks are imported",
        "marks",
        {"sheets": as_file("marks.csv", b"team,id,mark\nOwls,fill-01,80\n")},
        prepare=awaiting_marks,
        reports=True,
    ),
    organisers(
        "create_contest",
        "Create the contest",
        "is created",
        {"section": "new", "preset": "own"},
        {"id": "new-cup", "yaml": FOLDER / "contest.yaml", "keys": KEYS},
        then="Preview",
        trace=Cup.contests,
    ),
]

AFTER_TROUBLE = [
    entrants(
        "submit.retry",
        "Retry now",
        "Queued again",
        lambda cup: [job["reason"] for job in cup.get("queue")["rows"] if job["reason"]],
        prepare=owls_waiting,
    ),
    dialog("retry", "Retry", "queued again", OWLS, prepare=owls_failed, asks=True),
    Form(
        "insights.propose_fix",
        "Propose this fix",
        "Proposed. No board changes",
        {"tab": "insights"},
        prepare=key_in_doubt,
    ),
    dialog("preview_change", "Preview the ranks", "has started", "key", prepare=not_previewed),
]
