"""The demo's sample uploads."""

import secrets
from datetime import datetime

from evaluators.messages import say
from leaderboard.rules.tracks import without_track
from leaderboard.service.access import Viewer, viewer_of
from leaderboard.service.errors import NotFound, NotSignedIn
from leaderboard.service.site import Sample, Site
from leaderboard.service.submissions.repeats import Submitted, submit_if_new
from leaderboard.service.submissions.submitting import Sent
from leaderboard.service.teams.identity import team_name
from leaderboard.service.teams.teams import Registered, TeamForm
from leaderboard.service.teams.token_requests import register
from leaderboard.service.views import StoredFile, View, Worded
from leaderboard.store.blobs import digest_of


class SampleView(View):
    key: str
    title: Worded
    file_name: str


class SampleList(View):
    samples: list[SampleView]


class Tried(View):
    # The team that was made for a viewer who had none.
    registered: Registered | None
    submitted: Submitted


def sample_uploads(site: Site, viewer: Viewer, contest_id: str) -> SampleList:
    """Empty for any contest but the demo's."""
    samples = site.samples.get(without_track(contest_id), {})
    views = [SampleView(key=k, title=s.title, file_name=s.file_name) for k, s in samples.items()]
    return SampleList(samples=views)


def sample_file(site: Site, viewer: Viewer, contest_id: str, key: str) -> StoredFile:
    sample = _sample(site, contest_id, key)
    return StoredFile(name=sample.file_name, content=sample.content)


def sample_upload(site: Site, viewer: Viewer, contest_id: str, key: str) -> Sent:
    sample = _sample(site, contest_id, key)
    return Sent(sample.file_name, sample.content, sample.model)


def try_sample(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    sent: Sent,
    secret: str = "",
    received_at: datetime | None = None,
) -> Tried:
    """Submit as the viewer's team, or register a guest team for a viewer who has never had one.

    The same `secret` gives the same guest.
    """
    registered = None
    if viewer.token_hash is None or viewer.is_staff:
        mark = digest_of(f"guest {secret}".encode())[:6] if secret else secrets.token_hex(3)
        registered = register(site, viewer, contest_id, TeamForm(name=f"Guest 访客 {mark}"), secret)
        viewer = viewer_of(site, registered.token)
    elif team_name(site, viewer, contest_id) is None:
        raise NotSignedIn(say("entry.stale-token"))
    submitted = submit_if_new(site, viewer, contest_id, sent, received_at)
    return Tried(registered=registered, submitted=submitted)


def _sample(site: Site, contest_id: str, key: str) -> Sample:
    sample = site.samples.get(without_track(contest_id), {}).get(key)
    if sample is None:
        raise NotFound(say("service.no-sample", sample=str(key)[:80]))
    return sample
