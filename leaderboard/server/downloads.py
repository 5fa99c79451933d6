"""A page's call that gives a streamed file, made once for a ticket and again for the bytes."""

from collections.abc import Mapping
from dataclasses import replace

from evaluators.messages import say
from leaderboard.service.errors import Forbidden
from leaderboard.service.site import Site
from leaderboard.service.streams import StreamedFile
from leaderboard.service.tickets import issue_ticket, redeem_ticket
from leaderboard.ui.shell.handlers import Handler, PageReply
from leaderboard.ui.shell.visit import ClientState, Visit


def with_ticket(handler: Handler, visit: Visit, reply: PageReply) -> PageReply:
    assert reply.download and not handler.writes, "an action that writes gives no download"
    state = ClientState(contest=visit.contest_id, lang=visit.language, args=visit.args)
    call = f"{handler.name} {state.model_dump_json(exclude_defaults=True)}"
    ticket = issue_ticket(visit.site, visit.viewer, call)
    effect = {"effect": "fetchFile", "ticket": ticket, "name": reply.download.name}
    return replace(reply, effects=[*reply.effects, effect], download=None)


def redeemed(
    site: Site, handlers: Mapping[str, Handler], ticket: str, address: str | None
) -> tuple[Handler, Visit]:
    viewer, call = redeem_ticket(site, ticket, address)
    name, _, state = call.partition(" ")
    if name not in handlers or handlers[name].writes:
        raise Forbidden(say("downloads.expired"))
    visit = Visit(site, ClientState.read(state), address=address)
    visit.viewer = viewer
    return handlers[name], visit


def file_of(handler: Handler, visit: Visit) -> StreamedFile:
    """The service decides anew, so the address stops working with the right to the file."""
    handler.function(visit)
    file = visit.downloaded
    if not isinstance(file, StreamedFile):
        raise Forbidden(say("downloads.expired"))
    return file
