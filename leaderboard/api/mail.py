"""Mail. A link's code travels in the body, which no proxy logs. Without SMTP, asking gives 409."""

from typing import Annotated

from fastapi import APIRouter, Body, Query, Response

from leaderboard.api.common import CONTEST, Calling, Reason
from leaderboard.api.teams import RepeatKey, StatedLanguage
from leaderboard.service.mail import confirming, links, outbox
from leaderboard.service.teams.teams import Registered

router = APIRouter(prefix=CONTEST, tags=["mail"])

Code = Annotated[str, Body(embed=True, description="The `code` of the link that was mailed")]
Email = Annotated[str, Body(embed=True)]


@router.get("/team/address", response_model=confirming.OwnAddress)
def own_address(call: Calling, contest: str) -> Response:
    """Whether the team's e-mail address is confirmed."""
    return call.reply(confirming.own_address(call.site, call.viewer, contest))


@router.post("/team/address", status_code=202, response_model=confirming.OwnAddress)
def request_confirmation(call: Calling, contest: str, language: StatedLanguage) -> Response:
    """Mail the team a link that confirms its address."""
    asked = confirming.request_confirmation(call.site, call.viewer, contest, language)
    return call.reply(asked, 202)


@router.post("/mail/confirm", response_model=links.Link)
def confirm_address(call: Calling, contest: str, code: Code) -> Response:
    return call.reply(links.confirm_address(call.site, call.viewer, contest, code))


@router.post("/mail/recovery", status_code=202, response_model=links.RecoveryAsked)
def request_recovery(call: Calling, contest: str, email: Email) -> Response:
    """For a lost token. The reply is the same whether or not a team has that address."""
    return call.reply(links.request_recovery(call.site, call.viewer, contest, email), 202)


@router.post("/mail/token", response_model=Registered)
def recover_token(call: Calling, contest: str, code: Code, key: RepeatKey = None) -> Response:
    """The old token stops working. A repeat with the same key, a random secret, gets the same."""
    return call.reply(links.recover_token(call.site, call.viewer, contest, code, key))


@router.get("/mail", response_model=outbox.Outbox)
def list_mail(
    call: Calling, contest: str, query: Annotated[outbox.OutboxQuery, Query()]
) -> Response:
    """Whether the site sends mail, and the contest's messages. Organiser only."""
    return call.reply(outbox.outbox(call.site, call.viewer, contest, query))


@router.get("/mail/addresses", response_model=outbox.Readers)
def list_addresses(call: Calling, contest: str) -> Response:
    """Which teams have no confirmed address. Organiser only."""
    return call.reply(outbox.readers(call.site, call.viewer, contest))


@router.post("/mail/addresses", status_code=202, response_model=outbox.Queued)
def ask_to_confirm(call: Calling, contest: str, reason: Reason = "") -> Response:
    """Mail a link to every team whose address is not confirmed. Organiser only."""
    return call.reply(outbox.remind_unconfirmed(call.site, call.viewer, contest, reason), 202)


@router.post("/mail/retry", status_code=202, response_model=outbox.Queued)
def retry_mail(
    call: Calling, contest: str, id: Annotated[int | None, Body()] = None, reason: Reason = ""
) -> Response:
    """One message that waits or has failed, or with no `id` all of them. Organiser only."""
    return call.reply(outbox.retry_mail(call.site, call.viewer, contest, id, reason), 202)


@router.post("/mail/test", status_code=202, response_model=outbox.Queued)
def send_test(call: Calling, contest: str, email: Email, reason: Reason = "") -> Response:
    """Organiser only."""
    return call.reply(outbox.send_test(call.site, call.viewer, contest, email, reason), 202)
