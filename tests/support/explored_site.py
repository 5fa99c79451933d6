"""Fixtures for a site with scored uploads to look into. Import them into a conftest.py."""

from types import SimpleNamespace

import pytest

from tests.support.mixed_contest import mixed_contest, mixed_upload
from tests.support.pages import Pages
from tests.support.site import Stage

UPLOADS = {
    "base": ("Baseline", "baseline", mixed_upload(wrong=(0, 2, 4, 8))),
    "mine-best": (
        "Mine",
        "entrant",
        mixed_upload(wrong=(0,), Mood={2: "不是消极，是积极", 4: "?"}),
    ),
    "mine-last": ("Mine", "entrant", mixed_upload(wrong=(0, 2, 4, 6), Word={1: "只在乙榜"})),
    "rival-first": ("Rival", "entrant", mixed_upload(wrong=range(9))),
    "rival-best": ("Rival", "entrant", mixed_upload(wrong=(1, 3, 5, 7))),
    "rival-last": ("Rival", "entrant", mixed_upload(wrong=(0, 2))),
}


@pytest.fixture(scope="package")
def site(tmp_path_factory, scoring_children):
    """One for all of these tests, each of which changes only the contests that it opens."""
    stage = Stage(tmp_path_factory.mktemp("explorer") / "data", scoring_children)
    stage.pages = Pages(stage)
    with stage.http:
        yield stage
    stage.site.store.close()


@pytest.fixture(scope="package")
def field(site):
    """Opens a mixed contest with scored uploads, and gives their ids and a way to ask about it."""

    def make(contest, uploads=UPLOADS, **settings):
        site.open(mixed_contest(contest, **settings))
        viewers, ids = {}, {}
        for name, (team, kind, upload) in uploads.items():
            viewers[team] = viewers.get(team) or site.team(contest, team, kind)
            ids[name] = site.submit(contest, viewers[team], upload, "result.zip").id
        site.score()
        tokens = {team: site.tokens[team] for team in viewers}
        tokens["organiser"] = site.site.organiser_token

        def named(values):
            return {name: ids.get(value, value) for name, value in values.items()}

        def get(path, who=None, status=200, **query):
            headers = {"Authorization": f"Bearer {tokens[who]}"} if who else {}
            url = f"/api/v1/contests/{contest}/{path}"
            reply = site.http.get(url, params=named(query), headers=headers)
            assert reply.status_code == status, reply.text
            return reply.json()

        def show(tab, who=None, lang="en", **params):
            state = {"contest": contest, "token": tokens.get(who), "params": named(params)}
            return site.pages.call(f"{tab}.show", lang=lang, **state)

        return SimpleNamespace(id=contest, ids=ids, get=get, show=show)

    return make


@pytest.fixture(scope="package")
def hidden(field):
    return field("hidden")


@pytest.fixture(scope="package")
def public(field):
    return field("public", answers="public")
