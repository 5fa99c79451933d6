"""On a site kept in a bucket, a change is safe there before it is reported done."""

from leaderboard.service.access import Viewer
from leaderboard.service.site import Site


def save_for(site: Site, viewer: Viewer) -> None:
    """After the commit, and outside any transaction. Raises NotSaved."""
    # What the server does for itself, from a folder or for the demo, it does again at each start.
    if not (viewer.is_organiser and viewer.token_hash is None):
        site.durability.save()
