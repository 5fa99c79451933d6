"""The demo's sample uploads."""

from fastapi import APIRouter, Response

from leaderboard.api.common import CONTEST, Calling, Exporting, download
from leaderboard.service.submissions import samples

router = APIRouter(prefix=CONTEST, tags=["submissions"])


@router.get("/samples", response_model=samples.SampleList)
def sample_uploads(call: Calling, contest: str) -> Response:
    return call.reply(samples.sample_uploads(call.site, call.viewer, contest))


@router.get("/samples/{sample}", response_class=Response)
def sample_file(call: Exporting, contest: str, sample: str) -> Response:
    return download(samples.sample_file(call.site, call.viewer, contest, sample))
