"""What a contest's organiser should know of its settings and its key."""

from collections.abc import Sequence

from evaluators.contest.probing import is_open_to_probing
from evaluators.findings import Finding
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.site import Site


def contest_warnings(site: Site, viewer: Viewer, contest_id: str) -> Sequence[Finding]:
    """Settings with no effect, and fields that entrants do not get."""
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (_, live):
        return live.contest.warnings


def lacks_quota(site: Site, viewer: Viewer, contest_id: str) -> bool:
    with site.read_transaction(contest_id) as (_, live):
        return is_open_to_probing(live.spec)
