"""Certificates, and verifying one."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from leaderboard.api.common import CONTEST, Calling, Exporting, download
from leaderboard.service.awards import certificates
from leaderboard.service.awards.certificate_pages import certificates_file

router = APIRouter(tags=["awards"])

_SITE = "For the links, on a site without JINBANG_PUBLIC_URL. By default, where this call came to."


def _site_url(
    request: Request, site: Annotated[str | None, Query(description=_SITE)] = None
) -> str:
    """A proxy's headers need no trust here, as they change only the caller's own reply."""
    base, headers = request.base_url, request.headers
    scheme = headers.get("x-forwarded-proto", base.scheme).partition(",")[0].strip()
    host = headers.get("x-forwarded-host", base.netloc).partition(",")[0].strip()
    return site or f"{scheme}://{host}{base.path}"


SiteUrl = Annotated[str, Depends(_site_url)]


@router.get(f"{CONTEST}/certificates", response_model=certificates.Certificates)
def list_certificates(
    call: Exporting, contest: str, site_url: SiteUrl, team: str | None = None
) -> Response:
    """Of every phase and track. A team gets its own, and the organiser all or one `team`'s."""
    return call.reply(certificates.certificates(call.site, call.viewer, contest, site_url, team))


@router.get(f"{CONTEST}/certificates.html", response_class=Response)
def print_certificates(
    call: Exporting, contest: str, site_url: SiteUrl, team: str | None = None
) -> Response:
    """The same as one file, with an A4 page for each. 404 while there are none."""
    return download(
        certificates_file(call.site, call.viewer, contest, site_url, call.language, team)
    )


@router.get("/certificates/{code}", response_model=certificates.Verification)
def verify_certificate(call: Calling, code: str) -> Response:
    """For anyone. It holds only if `status` is `valid`. 404 for a number that was never issued."""
    return call.reply(certificates.verify(call.site, code))
