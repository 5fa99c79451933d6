"""A contest's own page, and its images."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Body, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from evaluators.messages import Language
from leaderboard.api.bodies import files_in, multipart_schema, organisers_form, sent_files, text_in
from leaderboard.api.common import CONTEST, PRIVATE, Calling, Reason, Sending
from leaderboard.service.pages import editing, reading
from leaderboard.service.pages.images import require_small
from leaderboard.service.pages.reading import PageSource

router = APIRouter(tags=["page"])

_PAGE = f"{CONTEST}/page"
_IMAGE_HEADERS = PRIVATE | {
    # Its address holds a hash of its content.
    "Cache-Control": "public, max-age=31536000, immutable",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
}


class PageEdit(BaseModel):
    model_config = ConfigDict(extra="forbid")

    en: str | None = None
    zh: str | None = None
    base: int | None = Field(default=None, description="The version that it was made from")
    reason: str = ""


@router.get(_PAGE, response_model=reading.ContestPage)
def contest_page(call: Calling, contest: str) -> Response:
    """The page as Markdown, with the contest's dates and tracks."""
    return call.reply(reading.contest_page(call.site, call.viewer, contest))


@router.get(f"{_PAGE}/source", response_model=PageSource)
def page_source(call: Calling, contest: str, version: int | None = None) -> Response:
    """Both languages and every image, now or in an earlier version. Organiser only."""
    return call.reply(reading.page_source(call.site, call.viewer, contest, version))


@router.post(_PAGE, response_model=PageSource)
def set_page(call: Calling, contest: str, edit: PageEdit) -> Response:
    """A language that is left out stays. 409 if it has changed since `base`. Organiser only."""
    given: dict[Language, str | None] = {"en": edit.en, "zh": edit.zh}
    texts = {language: text for language, text in given.items() if text is not None}
    saved = editing.set_page(call.site, call.viewer, contest, texts, edit.reason, base=edit.base)
    return call.reply(saved)


@router.post(
    f"{_PAGE}/images",
    status_code=201,
    response_model=PageSource,
    openapi_extra=multipart_schema("reason"),
)
async def add_images(call: Sending, request: Request, contest: str) -> Response:
    """`file` is repeated for each PNG, JPEG, GIF or WebP image. Organiser only."""
    async with organisers_form(call, request) as form:
        for file in sent_files(form):
            require_small(file.name[:120], file.size)
        files, reason = await files_in(form), text_in(form, "reason") or ""
    return call.reply(await call.run("organiser", editing.add_images, contest, files, reason), 201)


@router.post(f"{_PAGE}/images/remove", response_model=PageSource)
def remove_image(
    call: Calling, contest: str, name: Annotated[str, Body(embed=True)], reason: Reason = ""
) -> Response:
    """Organiser only."""
    return call.reply(editing.remove_image(call.site, call.viewer, contest, name, reason))


@router.get(f"{_PAGE}/images/{{digest}}", response_class=Response)
def page_image(call: Calling, contest: str, digest: str) -> Response:
    """An image, at the `url` that the page gives it."""
    image = reading.page_image(call.site, call.viewer, contest, digest)
    named = {"Content-Disposition": f"inline; filename*=UTF-8''{quote(image.name, safe='')}"}
    return Response(image.content, 200, _IMAGE_HEADERS | named, image.media_type)
