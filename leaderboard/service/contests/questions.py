"""The contest as a folder in a zip: the questions for entrants, and all of it for the organiser."""

from dataclasses import replace

from evaluators.contest.contest import Contest
from evaluators.contest.folder import folder_files
from evaluators.contest.key_records import answered_item, public_item
from evaluators.contest.spec import ContestSpec
from evaluators.items import Item
from evaluators.solving.flat_zip import flat_zip
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.explorer.disclosure import disclosure, require_admitted
from leaderboard.service.site import Site
from leaderboard.service.views import StoredFile


def question_archive(site: Site, viewer: Viewer, contest_id: str) -> StoredFile:
    """`jinbang check` and `jinbang run` take its folder. The organiser gets what a team gets."""
    with site.read_transaction(contest_id) as (session, live):
        released = live.row.released_at is not None
        shown = replace(disclosure(site, session, live, viewer), everything=released)
        if not (viewer.organises(live) or released):
            require_admitted(session, live, viewer)

    def given(task: str, item: Item) -> Item:
        if not shown.shows(item):
            return public_item(item)
        return item if released else answered_item(item, live.spec, task)

    tasks = {
        name: replace(task, items=tuple(given(name, item) for item in task.items))
        for name, task in live.contest.tasks.items()
    }
    contest = Contest(live.id, _without_local_paths(live.contest), tasks)
    return _archive(contest, f"{live.id}-questions.zip")


def contest_archive(site: Site, viewer: Viewer, contest_id: str) -> StoredFile:
    """The version in force, with its key and its split."""
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (_, live):
        return _archive(live.contest, f"{live.id}-with-key.zip")


def _without_local_paths(contest: Contest) -> ContestSpec:
    spec = contest.spec.with_models(lambda model: model.without_paths())
    return spec.model_copy(update={"boards": 2 if contest.has_two_boards else spec.boards})


def _archive(contest: Contest, name: str) -> StoredFile:
    files = folder_files(contest)
    content = flat_zip({f"{contest.id}/{path}": data for path, data in files.items()})
    return StoredFile(name=name, content=content, media_type="application/zip")
