import os

import pytest

from leaderboard.server import web

PROXY = "http://proxy.invalid:3128"


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        ({}, {}),
        ({"https": PROXY, "no": "*"}, {}),
        ({"https": PROXY}, {"https_proxy": PROXY, "no_proxy": "localhost,::1"}),
        ({"http": PROXY, "no": "lab"}, {"http_proxy": PROXY, "no_proxy": "lab,localhost,::1"}),
    ],
)
def test_a_proxy_in_the_systems_settings_stays_in_use_for_other_hosts(monkeypatch, found, expected):
    with monkeypatch.context() as patch:
        patch.setattr(web, "getproxies", found.copy)
        patch.setattr(os, "environ", written := {})
        web.spare_from_proxy("::1")
    assert written == expected
