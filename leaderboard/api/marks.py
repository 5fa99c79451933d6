"""Marks that the organiser imports."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from leaderboard.api.bodies import files_in, multipart_schema, organisers_form, text_in
from leaderboard.api.common import CONTEST, Calling, Exporting, Sending, download
from leaderboard.service.marks import marks

router = APIRouter(prefix=f"{CONTEST}/marks", tags=["organiser"])


@router.get("", response_model=marks.MarksStatus)
def marks_status(call: Calling, contest: str) -> Response:
    """How many answers of the submissions that count are marked, and how many are not."""
    return call.reply(marks.marks_status(call.site, call.viewer, contest))


@router.get("/sheet.{form}", response_class=Response)
def marks_sheet(
    call: Exporting, contest: str, form: str, query: Annotated[marks.SheetQuery, Query()]
) -> Response:
    """`form` is xlsx, csv or jsonl. 409 if no answer needs a mark."""
    return download(marks.marks_sheet(call.site, call.viewer, contest, form, call.language, query))


@router.post("", response_model=marks.MarksImported, openapi_extra=multipart_schema("reason"))
async def import_marks(call: Sending, contest: str, request: Request) -> Response:
    """`file` is repeated for each filled sheet. The marks are a proposal until it is applied."""
    async with organisers_form(call, request) as form:
        files, reason = await files_in(form), text_in(form, "reason") or ""
    return call.reply(await call.run("organiser", marks.import_marks, contest, files, reason))
