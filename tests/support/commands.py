"""The `jinbang` fixture. Import it into a conftest.py."""

import pytest
from typer.testing import CliRunner

from leaderboard.cli.main import app


def run_command(*arguments, status=0, **env):
    """Runs a command in this process. Returns what it printed, as one line."""
    done = CliRunner().invoke(app, list(map(str, arguments)), env=env, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return " ".join(done.output.split())


@pytest.fixture
def jinbang():
    return run_command
