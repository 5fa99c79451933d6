"""Every API route and page handler, against visitors, teams, each kind of staff and the owner.

The endpoints are discovered, so a new one fails here until it has a line in the table. Each is
asked about the own team and its submission, in an open contest with hidden answers.
"""

import html
import io

import pytest
from sqlalchemy import select, update

from evaluators.messages import say
from leaderboard.service.access import token_hash
from leaderboard.service.contests.closing import close
from leaderboard.service.files.offering import Terms, add_file
from leaderboard.service.hand_ins.sending import Handed, hand_in
from leaderboard.service.pages.editing import add_images
from leaderboard.service.site import Sample
from leaderboard.service.staff import give_token, revoke_token
from leaderboard.service.traffic.sent_file import SentFile
from leaderboard.store.blobs import digest_of
from leaderboard.store.tables import Base, ReviewRow, TeamRow
from tests.support.page_files import picture
from tests.support.records import record_of
from tests.support.site import ORGANISER_TOKEN, Stage, quiz, quiz_upload
from tests.support.surface import Surface

VISITOR, OTHER, OWN = "visitor", "another team", "own team"
OUTSIDER, REVOKED = "another contest's organiser", "revoked organiser"
REVIEWER, ORGANISER, OWNER = "reviewer", "organiser", "owner"
ORGANISERS = (ORGANISER, OWNER)
STAFF = (REVIEWER, *ORGANISERS)
VIEWERS = (VISITOR, OUTSIDER, REVOKED, OTHER, OWN, *STAFF)
# A reviewer is let in only once uploads have closed.
RESULTS = """
    GET ~/awards | GET ~/results.{form} form=html | awards.show | awards.download_results form=html
    GET ~/reviews | POST ~/reviews | GET ~/reproductions | POST ~/defence
    organiser.show section=reproduction | organiser.review verdict=passed | organiser.ask_mark
    organiser.mark_defence
"""
# Who is let in. `~` is /contests/{contest}; `name=value` after an endpoint sets an argument,
# and `name=` leaves it out.
TABLE = {
    VIEWERS: """
        GET /healthz | GET /openapi.json | GET /contests | GET ~ | GET ~/announcements
        GET ~/samples | GET ~/samples/{sample} | POST ~/check | POST ~/teams | GET ~/timeline
        GET ~/boards/{board} | GET ~/boards/{board}/export.{form}
        GET ~/compare/candidates | GET ~/compare | GET ~/items/open
        playground.show | playground.run | playground.stop | playground.count
        playground.download_notes
        shell.header | shell.ask_token | boards.show | boards.download | charts.show
        shell.sign_in token=organiser-token-for-tests | compare.show | items.show | rules.show
        submit.show | submit.check_file | submit.register_team | submit.download_sample
        submit.try_sample
        GET ~/page | GET ~/page/images/{digest} | about.show | contests.show
        GET ~/files | files.show | GET ~/files/{file} file=1 | files.download id=1
        GET ~/hand-ins | handins.show | GET /certificates/{code} | certificate.show
        POST ~/mail/confirm | POST ~/mail/recovery | POST ~/mail/token | shell.ask_recovery
        mail.show | mail.confirm_address | mail.recover_token
    """,
    # Each about the caller's own team, whichever team the call names.
    (OTHER, OWN): """
        GET ~/team | POST ~/team/agreement | POST ~/team/token | GET ~/submissions
        POST ~/submissions | GET ~/handover | POST ~/handover
        submit.submit_file | submit.accept_agreement | submit.renew_token | submit.hand_in
        POST ~/hand-ins/{item} item=report | handins.send item=report
        GET ~/team/address | POST ~/team/address | mail.send_link
    """,
    (OTHER, OWN, *ORGANISERS): """
        GET ~/questions | submit.download_questions
        GET ~/files/{file} file=2 | files.download id=2
        GET ~/certificates team= | GET ~/certificates.html team= | awards.download_certificates
    """,
    (OTHER, OWN, *STAFF): """
        GET ~/handover/report | submit.download_report | organiser.download_report
        GET ~/hand-ins/{item}/file item=report | handins.download item=report
    """,
    (OWN,): "POST ~/submissions/{submission}/record",
    (OWN, *ORGANISERS): """
        GET ~/submissions/{submission} | GET ~/submissions/{submission}/file
        POST ~/submissions/{submission}/retry | GET ~/items against=
        submit.retry | submit.download_upload | organiser.download_upload
        GET ~/submissions/{submission}/record | submit.download_record | organiser.download_record
    """,
    STAFF: """
        organiser.show | organiser.show section=hand-ins | organiser.ask step=close
        GET ~/hand-ins/{item}/teams item=report | GET ~/hand-ins.zip
        POST ~/hand-ins/{item}/accept item=report | POST ~/hand-ins/{item}/return item=report
        organiser.open_hand_in item=report | organiser.download_hand_in item=report
        organiser.download_hand_ins item= | organiser.accept_hand_in item=report
        organiser.return_hand_in item=report | organiser.ask_accept_waiting item=report
        organiser.accept_waiting item=report
    """,
    ORGANISERS: RESULTS
    + """
        GET ~/boards/{board} board=B | GET ~/boards/{board}/export.{form} board=B | GET ~/moves
        GET ~/compare/candidates board=B | GET ~/compare board=B | boards.download board=B
        GET ~/submissions/{submission}/claims | submit.show_claims | organiser.show_claims
        GET ~/items | GET ~/insights | insights.show | insights.propose_fix
        GET ~/settings | POST ~/settings | GET ~/key | POST ~/key
        POST ~/key/fixes | GET ~/proposal | POST ~/proposal/preview | POST ~/proposal/apply
        POST ~/proposal/discard | POST ~/announcements | POST ~/announcements/{announcement}/retract
        GET ~/teams | GET ~/teams/export.xlsx | GET ~/teams/history | POST ~/teams/edit
        POST ~/teams kind=baseline | POST ~/teams/status | POST ~/teams/token
        POST ~/teams/submissions | POST ~/submissions/{submission}/refund
        POST ~/submissions/{submission}/void | POST ~/submissions/{submission}/unvoid
        GET ~/queue | GET ~/audit | POST ~/reproductions
        GET ~/marks | GET ~/marks/sheet.{form} | POST ~/marks
        organiser.show section=marks | organiser.download_sheet | organiser.import_marks
        POST ~/close | POST ~/reopen | POST ~/publish | POST ~/release
        organiser.show section=settings | organiser.show section=teams
        organiser.show section=announcements | organiser.show section=key
        organiser.show section=queue | organiser.show section=audit
        organiser.save_settings | organiser.download_key
        organiser.approve | organiser.approve_all | organiser.disqualify | organiser.replace_token
        organiser.ask_team | organiser.add_team | organiser.download_teams | organiser.ask_details
        organiser.edit_team | organiser.enter_upload | organiser.refund | organiser.void
        organiser.unvoid | organiser.retry | organiser.announce | organiser.retract
        organiser.ask_answer | organiser.correct | organiser.withdraw | organiser.restore
        organiser.replace_key | organiser.preview_change | organiser.apply_change
        organiser.discard_change | organiser.reproduce
        POST ~/phases | organiser.show section=phases | organiser.add_phase
        organiser.drop_awards id=quiz | organiser.ask_track | organiser.save_track
        organiser.remove_track
        GET ~/page/source | POST ~/page | POST ~/page/images | POST ~/page/images/remove
        organiser.show section=about | organiser.save_page | organiser.preview_page
        organiser.add_images | organiser.remove_image
        POST ~/files | POST ~/files/{file}/replace file=3 | POST ~/files/{file}/edit file=3
        POST ~/files/{file}/remove file=3 | organiser.show section=files | organiser.add_file
        organiser.ask_about_file | organiser.replace_file | organiser.edit_file
        organiser.remove_file
        POST ~/hand-ins/{item}/settings | POST ~/hand-ins/{item}/remove
        organiser.ask_hand_in_item | organiser.save_hand_in_item | organiser.remove_hand_in_item
        GET ~/mail | GET ~/mail/addresses | POST ~/mail/addresses | POST ~/mail/retry
        POST ~/mail/test | organiser.show section=mail | organiser.retry_mail
        organiser.retry_all_mail | organiser.test_mail | organiser.ask_to_confirm
        organiser.close | organiser.reopen | organiser.publish | organiser.release
        GET ~/leads | GET ~/leads/teams | POST ~/teams/remove | POST ~/teams/restore
        organiser.show section=leads | organiser.remove_teams | organiser.restore_teams
    """,
    (OWNER,): """
        POST /contests | POST /drafts | POST /drafts/settings | organiser.show section=new
        organiser.create_contest | organiser.ask_name | organiser.sign_as
        GET ~/staff | POST ~/staff | POST ~/staff/revoke | organiser.show section=staff
        organiser.give_token | organiser.revoke_token
        GET /backup | organiser.download_backup | organiser.show section=site | GET /hidden-contests
        organiser.hide | organiser.unhide | POST ~/hide | POST ~/unhide
    """,
}

# Refusals that turn on who asks, and not on what was sent or on the contest's state.
_TURNED_AWAY = [
    *(f"service.{name}" for name in ("organiser-only", "owner-only", "sign-in", "wrong-token")),
    *("service.no-submission", "service.sealed", "service.claims-hidden", "awards.sealed"),
    *("items.outputs-sealed", "insights.organiser-only"),
    *("people.token-revoked", "people.not-closed", "offers.teams-only"),
]
TURNED_AWAY = [str(say(key)) for key in _TURNED_AWAY]
# They find nothing in this scene, whoever asks.
NOTHING_THERE = ("report", "sheet.{form}", "{code}", "certificates.html", "{item}/file")
# In the own team's contact details, note, upload, report and hand-in.
PRIVATE = "owls-private"


def rows(table=TABLE):
    for allowed, text in table.items():
        for entry in filter(str.strip, text.replace("\n", "|").split("|")):
            words = entry.replace("~", "/contests/{contest}").split()
            name = " ".join(word for word in words if "=" not in word)
            yield name, dict(word.split("=") for word in words if "=" in word), allowed


class Scene:
    def __init__(self, stage):
        self.stage, upload = stage, quiz_upload(5, 7)
        stage.open(quiz(daily_limit=None, hand_ins={"report": {"required_for": "award"}}))
        stage.open(quiz("other"))
        owls = stage.team("quiz", "Owls", captain=PRIVATE, email=f"{PRIVATE}@example.org")
        content = upload.replace(b"}", f', "by": "{PRIVATE}"}}'.encode())
        own = stage.submit("quiz", owls, content, note=PRIVATE, record=record_of(content)).id
        other = stage.submit("quiz", stage.team("quiz", "Ants"), quiz_upload(4, 3)).id
        stage.score()
        report = stage.site.store.blobs.put(PRIVATE.encode())
        with stage.site.store.write_transaction() as session:
            self.teams = {team.name: team.id for team in session.scalars(select(TeamRow))}
            session.add(
                ReviewRow(team_id=self.teams["Owls"], report_name="r", report_digest=report)
            )
        stage.rebuild(samples={"quiz": {"s": Sample(quiz().title, "s_result", upload, "m")}})
        values = {
            "sample": ["s"],
            "key": ["s"],
            "team": ["Owls"],
            "submission": [own],
            "against": [other],
            "id": [own],
        }
        values |= {"item": ["0"], "task": ["single"], "site": ["https://example.org"]}
        values |= {"digest": [self._surround(owls)]}
        self.tokens = {OTHER: stage.tokens["Ants"], OWN: stage.tokens["Owls"]}
        self.tokens |= {OWNER: ORGANISER_TOKEN} | self._staff()
        self.surface = Surface(stage, "quiz", upload, **values)
        self.endpoints = {endpoint.name: endpoint for endpoint in self.surface.endpoints}

    def _surround(self, owls):
        """A page's image, whose digest is returned, files 1 to 3, and the own team's hand-in."""
        asking = (self.stage.site, self.stage.organiser, "quiz")
        for number, public in enumerate((True, False, False)):
            add_file(*asking, SentFile(f"{number}.txt", io.BytesIO(b"data")), Terms(public))
        report = Handed(SentFile("report.txt", io.BytesIO(PRIVATE.encode())), None, False)
        hand_in(self.stage.site, owls, "quiz", "report", report)
        add_images(*asking, {"logo.png": picture()})
        return digest_of(picture())

    def _staff(self):
        site, owner = self.stage.site, self.stage.organiser
        tokens = {
            who: give_token(
                site, owner, "other" if who == OUTSIDER else "quiz", f"A {who}", role
            ).token
            for who in (OUTSIDER, REVOKED, REVIEWER, ORGANISER)
            for role in ["reviewer" if who == REVIEWER else "organiser"]
        }
        revoke_token(site, owner, "quiz", f"A {REVOKED}")
        return tokens

    def call(self, name, arguments, viewer):
        token = self.tokens.get(viewer)
        endpoint = self.endpoints[name]
        return endpoint.call(token, {n: v for n, v in (endpoint.usual() | arguments).items() if v})

    def give_tokens_back(self):
        with self.stage.site.store.write_transaction() as session:
            for name, key in self.teams.items():
                hashed = token_hash(self.stage.tokens[name])
                session.execute(update(TeamRow).where(TeamRow.id == key).values(token_hash=hashed))

    def database(self):
        with self.stage.site.store.read_transaction() as session:
            return {t.name: session.execute(select(t)).all() for t in Base.metadata.sorted_tables}


@pytest.fixture(scope="module")
def scene(tmp_path_factory, scoring_children):
    """For the tests that leave it as it is."""
    stage = Stage(tmp_path_factory.mktemp("access") / "data", scoring_children)
    yield Scene(stage)
    stage.site.store.close()


def turned_away(seen):
    return any(words in html.unescape(seen.text) for words in TURNED_AWAY)


def test_every_endpoint_is_in_the_table(scene):
    assert {name for name, _, _ in rows()} == set(scene.endpoints)


def is_refused(scene, name, arguments, viewer):
    seen = scene.call(name, arguments, viewer)
    if "section" in arguments and viewer in STAFF:
        # Staff who name a section that is not theirs are shown the first that is.
        is_first = seen.text == scene.call(name, {}, viewer).text
        return is_first or turned_away(seen)
    # A section that is not for the reader is drawn as an explanation.
    refused = seen.status in (400, 401, 403, 404) or name.endswith(".show")
    return refused and turned_away(seen) and PRIVATE not in seen.text


def test_the_others_are_turned_away_learn_nothing_and_change_nothing(scene):
    before = scene.database()
    wrong = [
        (name, viewer, scene.call(name, arguments, viewer).text[-150:])
        for name, arguments, allowed in rows()
        for viewer in VIEWERS
        if viewer not in allowed and not is_refused(scene, name, arguments, viewer)
    ]
    assert wrong == []
    assert scene.database() == before


def let_in(scene, viewers, table):
    """Returns what went wrong, and who was shown what is private."""
    wrong, shown_private = [], set()
    for viewer in viewers:
        for name, arguments, _ in (row for row in rows(table) if viewer in row[2]):
            seen = scene.call(name, arguments, viewer)
            # An action may still be refused for its values or for the contest's state.
            must_work = scene.endpoints[name].reads and not name.endswith(NOTHING_THERE)
            # The list of files says why some of them are locked.
            is_list = name in ("GET /contests/{contest}/files", "files.show")
            if (turned_away(seen) and not is_list) or seen.status >= (300 if must_work else 500):
                wrong.append((name, viewer, seen.status, seen.text[-150:]))
            if PRIVATE in seen.text:
                shown_private.add(viewer)
            if "token" in name:
                scene.give_tokens_back()
    return wrong, shown_private


@pytest.mark.parametrize("viewers", [VIEWERS[:-1], [OWNER]], ids=["others", "owner"])
def test_the_listed_are_let_in_and_no_stranger_sees_what_is_private(stage, viewers):
    """Viewer by viewer, so that the organiser's steps end the contest last."""
    assert let_in(Scene(stage), viewers, TABLE) == ([], {OWN, *STAFF} & {*viewers})


def test_a_reviewer_is_let_in_to_the_results_once_uploads_have_closed(stage):
    scene = Scene(stage)
    close(stage.site, stage.organiser, "quiz")
    assert let_in(scene, [REVIEWER], {STAFF: RESULTS})[0] == []
    results = {name for name, _, _ in rows({STAFF: RESULTS})} - {"organiser.show"}
    assert not [
        (name, viewer)
        for name, arguments, allowed in rows()
        for viewer in (
            OUTSIDER,
            *([] if name in results or "reproduction" in arguments.values() else [REVIEWER]),
        )
        if viewer not in allowed and not is_refused(scene, name, arguments, viewer)
    ]
