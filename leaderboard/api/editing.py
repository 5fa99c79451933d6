"""Making a contest, and changing its settings or its key."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response
from starlette.datastructures import FormData

from evaluators.contest.fixing import Fix
from evaluators.formats.yaml_file import read_yaml
from evaluators.messages import say
from leaderboard.api.bodies import files_in, multipart_schema, organisers_form, text_in
from leaderboard.api.common import CONTEST, Calling, Reason, Sending, download
from leaderboard.service.contests import editing, key_files, proposals, questions, setting_up
from leaderboard.service.contests.proposals import ProposalStatus
from leaderboard.service.errors import Invalid

router = APIRouter(tags=["organiser"])

DRAFT = multipart_schema("id", "settings", "practice", "reason")
_WITH_TRIAL = multipart_schema("id", "settings", "practice", "reason", other_file="trial")


@router.post("/contests", status_code=201, response_model=setting_up.Created, openapi_extra=DRAFT)
async def create_contest(call: Sending, request: Request) -> Response:
    """`settings` is the text of a contest.yaml, and `file` is repeated for each key file.

    A `file` may also be a contest.yaml, a scorer, or a zip of the contest's folder.
    """
    async with organisers_form(call, request) as form:
        draft, reason = await draft_in(form), text_in(form, "reason") or ""
    made = await call.run("organiser", setting_up.create_from_draft, draft, reason)
    return call.reply(made, 201)


@router.post("/drafts", response_model=setting_up.DraftPreview, openapi_extra=_WITH_TRIAL)
async def preview_draft(call: Sending, request: Request) -> Response:
    """What `POST /contests` would make of the same body, and the score of a `trial` upload.

    Nothing is stored.
    """
    async with organisers_form(call, request) as form:
        draft = await draft_in(form)
    return call.reply(await call.run("organiser", setting_up.preview_draft, draft))


@router.post(
    "/drafts/settings", response_model=setting_up.DraftSettings, openapi_extra=multipart_schema()
)
async def draft_settings(call: Sending, request: Request) -> Response:
    """A contest.yaml proposed from the key files, with what was guessed. Nothing is stored."""
    async with organisers_form(call, request) as form:
        files = await files_in(form)
    return call.reply(await call.run("organiser", setting_up.draft_settings, files, call.language))


@router.get(f"{CONTEST}/settings", response_model=editing.Settings)
def current_settings(call: Calling, contest: str) -> Response:
    return call.reply(editing.current_settings(call.site, call.viewer, contest))


@router.post(f"{CONTEST}/settings", response_model=ProposalStatus)
def change_settings(
    call: Calling, contest: str, changes: Annotated[dict[str, Any], Body()], reason: Reason = ""
) -> Response:
    """In force at once, unless it would move scores: then it joins the proposal."""
    return call.reply(editing.change_settings(call.site, call.viewer, contest, changes, reason))


@router.get(f"{CONTEST}/key", response_class=Response)
def contest_archive(call: Calling, contest: str) -> Response:
    """A zip of the contest's folder as it is in force, with its answers and split."""
    return download(questions.contest_archive(call.site, call.viewer, contest))


@router.post(
    f"{CONTEST}/key", response_model=key_files.KeyReplaced, openapi_extra=multipart_schema("reason")
)
async def replace_key_files(call: Sending, contest: str, request: Request) -> Response:
    async with organisers_form(call, request) as form:
        files, reason = await files_in(form), text_in(form, "reason") or ""
    status = await call.run("organiser", key_files.replace_key, contest, files, reason)
    return call.reply(status)


@router.post(f"{CONTEST}/key/fixes", response_model=ProposalStatus)
def fix_items(call: Calling, contest: str, fixes: list[Fix], reason: Reason = "") -> Response:
    """Correct or withdraw items. With uploads in, this is a proposal until it is applied."""
    return call.reply(editing.fix_items(call.site, call.viewer, contest, fixes, reason))


@router.get(f"{CONTEST}/proposal", response_model=ProposalStatus)
def proposal_status(call: Calling, contest: str) -> Response:
    """What would change and, once everyone is rescored, how the ranks would move."""
    return call.reply(proposals.proposal_status(call.site, call.viewer, contest))


@router.post(f"{CONTEST}/proposal/preview", response_model=ProposalStatus)
def preview_proposal(call: Calling, contest: str, reason: Reason = "") -> Response:
    return call.reply(proposals.preview(call.site, call.viewer, contest, reason))


@router.post(f"{CONTEST}/proposal/apply", response_model=ProposalStatus)
def apply_proposal(
    call: Calling, contest: str, version: Annotated[int | None, Body()] = None, reason: Reason = ""
) -> Response:
    """The boards switch at once when everyone is rescored. 409 if `version` is not the proposal."""
    return call.reply(proposals.apply(call.site, call.viewer, contest, version, reason))


@router.post(f"{CONTEST}/proposal/discard", response_model=ProposalStatus)
def discard_proposal(call: Calling, contest: str, reason: Reason = "") -> Response:
    return call.reply(proposals.discard(call.site, call.viewer, contest, reason))


async def draft_in(form: FormData) -> setting_up.Draft:
    written, practice = text_in(form, "settings"), text_in(form, "practice") or "0"
    if not practice.isdecimal() or len(practice) > 9:
        raise Invalid(say("api.bad-request", problems=["practice"]))
    settings = read_yaml(written.encode("utf-8", "replace"), "settings") if written else {}
    files, trials = await files_in(form), await files_in(form, "trial")
    if len(trials) > 1:
        raise Invalid(say("api.bad-request", problems=["trial"]))
    trial = next(iter(trials.items()), None)
    return setting_up.Draft(text_in(form, "id") or "", settings, files, int(practice), trial)
