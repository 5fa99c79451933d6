"""The demo's sample uploads."""

import secrets

from evaluators.messages import say
from leaderboard.service.access import Viewer, team_of, viewer_of
from leaderboard.service.errors import NotFound
from leaderboard.service.site import Sample, Site
from leaderboard.service.submitting import Receipt, Sent, submit
from leaderboard.service.teams import Registered, TeamForm, register
from leaderboard.service.views import StoredFile, View, Worded


class SampleView(View):
    key: str
    title: Worded
    file_name: str


class SampleList(View):
    samples: list[SampleView]


class Tried(View):
    # The team that was made for a viewer who had none.
    registered: Registered | None
    receipt: Receipt


def sample_uploads(site: Site, viewer: Viewer, contest_id: str) -> SampleList:
    """Empty for any contest but the demo's."""
    samples = site.samples.get(contest_id, {})
    views = [SampleView(key=k, title=s.title, file_name=s.file_name) for k, s in samples.items()]
    return SampleList(samples=views)


def sample_file(site: Site, viewer: Viewer, contest_id: str, key: str) -> StoredFile:
    sample = _sample(site, contest_id, key)
    return StoredFile(name=sample.file_name, content=sample.content)


def try_sample(
    site: Site, viewer: Viewer, contest_id: str, key: str, request_key: str | None = None
) -> Tried:
    """Submit a sample as the viewer's team, or as a guest team that is registered on the spot."""
    sample, registered = _sample(site, contest_id, key), None
    with site.reading(contest_id) as (session, live):
        has_team = team_of(session, live, viewer) is not None
    if not has_team:
        form = TeamForm(name=f"Guest 访客 {secrets.token_hex(3)}")
        registered = register(site, viewer, contest_id, form)
        viewer = viewer_of(site, registered.token)
    sent = Sent(sample.file_name, sample.content, sample.model, request_key=request_key)
    return Tried(registered=registered, receipt=submit(site, viewer, contest_id, sent))


def _sample(site: Site, contest_id: str, key: str) -> Sample:
    sample = site.samples.get(contest_id, {}).get(key)
    if sample is None:
        raise NotFound(say("service.no-sample", sample=str(key)[:80]))
    return sample
