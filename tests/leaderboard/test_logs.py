import logging
import sys

import pytest

from leaderboard.logs import SecretFreeFormatter
from leaderboard.service.access import new_token


@pytest.mark.parametrize(
    "url", ["postgresql://me:p%40ss.1@db/x", "postgresql://db/x?password=p%40ss.1"]
)
def test_secrets_that_an_error_quotes_are_left_out(monkeypatch, url):
    monkeypatch.setenv("JINBANG_DATABASE_URL", url)
    monkeypatch.setenv("JINBANG_ADMIN_TOKEN", "chosen (by hand)")
    try:
        raise ValueError(f"p%40ss.1 p@ss.1 chosen (by hand) {new_token()}")
    except ValueError:
        record = logging.LogRecord("lib", logging.ERROR, "", 0, "Failed", (), sys.exc_info())
    assert SecretFreeFormatter().format(record).endswith("ValueError:" + " [secret]" * 4)
