"""The forms of a contest's page, files, phases, tracks, people, hand-ins and mail."""

from leaderboard.service.teams.teams import team_named
from tests.cross_cutting.browser.connection.forms import Form, dialog, organisers, signed_out
from tests.cross_cutting.browser.connection.scene import KEYS
from tests.support.browser import as_file
from tests.support.page_files import picture
from tests.support.server import eventually
from tests.support.site import ORGANISER_TOKEN

REFUSED = "nobody@example.org"


def as_owls(scene):
    scene.sign_in(scene.cup.team("Owls", email=f"{scene.cup.id}@example.org"))


def as_organiser(scene):
    scene.sign_in(ORGANISER_TOKEN)


def reports(cup):
    return [(row["team"], row["version"]) for row in cup.get("hand-ins/report/teams")["rows"]]


def two_waiting(scene):
    for name in ("Bees", "Cats"):
        headers = scene.cup.server.register(scene.cup.id, name)
        path, files = f"/contests/{scene.cup.id}/hand-ins/report", {"file": ("r.txt", b"ours")}
        assert scene.cup.server.http.post(path, headers=headers, files=files).is_success


def outbox(cup):
    return [row["id"] for row in cup.get("mail")["rows"]]


def delivered(scene):
    eventually(
        lambda: (
            {row["state"] for row in scene.cup.get("mail")["rows"]}
            <= {"sent", "failed", "cancelled"}
        )
    )


def mailed_link(scene):
    delivered(scene)
    own = (m for m in reversed(scene.cup.server.smtp.inbox) if scene.cup.id in m.to[0])
    return {"tab": "mail", "code": next(own).code}


def refused_once(scene):
    scene.cup.server.smtp.refusals[REFUSED] = "550 no such user"
    scene.cup.post("mail/test", email=REFUSED)
    delivered(scene)
    scene.cup.server.smtp.refusals.clear()


def confirmed(cup):
    return cup.get("mail/addresses")["confirmed"]


def token_hash(cup):
    with cup.rows() as (session, live):
        return team_named(session, live, "Owls").token_hash


PARTS = [
    organisers("save_page", "Save the page", "is saved", "about", {"page/{cup}/en": "# Hello"}),
    organisers(
        "add_images", "Add images", "are added", "about", {"images": as_file("a.png", picture())}
    ),
    dialog("remove_image", "Remove", "is removed", "about"),
    organisers(
        "add_file",
        "Offer the file",
        "is added",
        "files",
        {"file": as_file("a.txt", b"a"), "en": "Data"},
    ),
    dialog("edit_file", "Save", "are saved", "files", {"en": "Training data"}, opener="Edit"),
    dialog(
        "replace_file",
        "Replace the file",
        "is replaced",
        "files",
        {"file": as_file("a.txt", b"b")},
        opener="Replace",
    ),
    dialog("remove_file", "Remove the file", "is removed", "files", opener="Remove"),
    dialog(
        "save_track", "Save the track", "is saved", "phases", {"name": "open"}, opener="Add a track"
    ),
    dialog("remove_track", "Remove", "is removed", "phases"),
    organisers(
        "add_phase",
        "Add a phase",
        "is added",
        "phases",
        {"keys": KEYS, "name": "b", "opens": "2099-01-01T00:00"},
        unfolds="Add a phase",
        asks=True,
    ),
    dialog("drop_awards", "Give no awards", "gives no awards", "phases"),
    organisers(
        "give_token",
        "Give a token",
        "I have saved it",
        "staff",
        {"name": "Ada", "role": "organiser"},
    ),
    dialog("revoke_token", "Revoke", "is revoked", "staff"),
]

HAND_INS = [
    dialog(
        "save_hand_in_item",
        "Save",
        "is saved",
        "hand-ins",
        {"name": "report"},
        opener="Add an item",
    ),
    Form(
        "handins.send",
        "Hand in",
        "Handed in.",
        {"tab": "handins"},
        {"file": as_file("报告.pdf", bytes(600_000))},
        trace=reports,
        prepare=as_owls,
    ),
    organisers(
        "accept_hand_in", "Accept", "Accepted.", "hand-ins", {}, opener="Open", prepare=as_organiser
    ),
    dialog("return_hand_in", "Return it", "Returned.", "hand-ins", opener="Open"),
    dialog(
        "accept_waiting",
        "Accept them",
        "Accepted.",
        "hand-ins",
        {"until": "2099-01-01T00:00"},
        opener="Accept all waiting (2)",
        prepare=two_waiting,
        asks=True,
    ),
    dialog("remove_hand_in_item", "Remove the item", "is removed", "hand-ins"),
]

MAIL = [
    Form(
        "mail.send_link",
        "Mail the link again",
        "on its way",
        {"tab": "submit"},
        trace=outbox,
        prepare=lambda scene: (as_owls(scene), delivered(scene)),
    ),
    Form(
        "mail.confirm_address", "Confirm this address", "is confirmed", mailed_link, trace=confirmed
    ),
    Form(
        "shell.ask_recovery",
        "Mail me a link",
        "Look in your mailbox",
        {"tab": "mail"},
        {"email": "{cup}@example.org"},
        trace=outbox,
        prepare=signed_out,
        reports=True,
    ),
    Form(
        "mail.recover_token",
        "Give me a new token",
        "I have saved it",
        mailed_link,
        trace=token_hash,
    ),
    organisers(
        "test_mail",
        "Send",
        "in the outbox",
        "mail",
        {"email": "desk@example.org"},
        prepare=as_organiser,
    ),
    dialog("retry_mail", "Retry", "outbox again", "mail", prepare=refused_once),
    dialog("retry_all_mail", "Retry all", "outbox again", "mail", prepare=refused_once),
    dialog(
        "ask_to_confirm",
        "Ask them to confirm",
        "in the outbox",
        "mail",
        prepare=lambda scene: (
            scene.cup.post("teams", name="Ants"),
            scene.cup.post("teams/edit", team="Ants", fields={"email": "ants@example.org"}),
            delivered(scene),
        ),
    ),
]

TABLES = {"parts": PARTS, "hand-ins": HAND_INS, "mail": MAIL}
