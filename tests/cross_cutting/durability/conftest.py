import os

import pytest

from benchmarks.live_site import LiveSite

# These tests fork, freeze and signal processes.
collect_ignore_glob = [] if os.name == "posix" else ["test_*.py"]


@pytest.fixture
def live(tmp_path, database_url):
    """Real processes, on the same database as `stage`."""
    with LiveSite(tmp_path, database_url) as site:
        yield site
