"""Adding, changing and removing one item, which leaves the others as they are."""

from collections.abc import Mapping
from typing import Any

from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.contests.editing import change_settings
from leaderboard.service.hand_ins.items import HandIns, hand_ins, item_named
from leaderboard.service.site import Site


def define_item(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    name: str,
    changes: Mapping[str, Any] | None,
    reason: str = "",
) -> HandIns:
    """`changes` is laid over the item's settings. None removes it, but not what was handed in."""
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (_, live):
        if changes is None:
            item_named(live, name)
    own = None if changes is None else dict(changes)
    change_settings(site, viewer, live.home_id, {"hand_ins": {name: own}}, reason)
    return hand_ins(site, viewer, contest_id)
