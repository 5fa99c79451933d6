"""A release in which a metric gives another score for the same file."""

import pytest
from sqlalchemy import func, select

from evaluators.contest.fixing import Fix
from evaluators.contest.folder import contest_from, key_files
from evaluators.contest.settings import with_changes
from evaluators.metrics.choice_credit import Credit
from evaluators.metrics.registry import METRICS
from evaluators.metrics.rouge import RougeL
from evaluators.scoring.fingerprint import Fingerprint
from leaderboard.service.boards.boards import board_page
from leaderboard.service.contests import closing, editing, proposals
from leaderboard.service.contests.importing import propose_scorer_upgrades
from leaderboard.service.errors import Conflict
from leaderboard.store.tables import ResultRow
from leaderboard.store.versions import key_digests
from tests.support.pages import Pages
from tests.support.server import eventually
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload
from tests.support.stricter_credit import HalvedCredit, StricterCredit

SETTINGS = {"tasks": {"multi": None, "free": None}}


def digest(contest):
    return Fingerprint(contest).digest(key_digests(contest))


@pytest.fixture
def site(stage, monkeypatch):
    class Site:
        asking = stage.site, stage.organiser, stage.open(quiz(**SETTINGS))

        def enter(self, team):
            stage.submit("quiz", stage.team("quiz", team), quiz_upload(5, 5))
            stage.score()

        def restart(self, credit=StricterCredit):
            monkeypatch.setitem(METRICS, "credit", credit)
            stage.site.store._contests.clear()
            opened = propose_scorer_upgrades(stage.site)
            stage.score()
            return opened

        def board(self):
            return {row.team: row.score for row in board_page(*self.asking, "A").rows}

        def signature(self):
            return board_page(*self.asking, "A").signature

        def proposal(self):
            return proposals.proposal_status(*self.asking).proposal

        def results(self):
            with stage.site.store.read_transaction() as session:
                return session.scalar(select(func.count(ResultRow.id)))

        def apply(self):
            proposals.apply(*self.asking)
            stage.score()

    return Site()


def test_boards_stay_on_one_scorer_until_the_new_one_is_applied(stage, site):
    site.enter("早")
    before = site.signature()
    assert site.restart() == ["quiz"]
    site.enter("晚")
    assert (site.board(), site.signature()) == ({"早": 50}, before)
    proposal = site.proposal()
    assert (proposal.source, proposal.scorer) == ("scorer", {"credit": (1, 2)})
    assert [(r.score, r.new_score) for r in proposal.preview["A"]] == [(50, 45), (None, 45)]
    with pytest.raises(Conflict, match="change"):
        closing.publish(*site.asking)
    pages = Pages(stage)
    shown = pages.call("organiser.show", token=ORGANISER_TOKEN, params={"section": "key"}).text
    assert "credit: version 1 → 2" in shown
    assert "is safe" in pages.call("submit.show", token=stage.tokens["晚"]).text

    site.apply()
    assert site.board() == {"早": 45, "晚": 45} and site.proposal() is None
    assert site.signature() == before.replace("scorer:1", "scorer:1+credit.2")
    assert site.restart() == []
    closing.publish(*site.asking)


def test_a_discarded_upgrade_comes_back_only_when_an_upload_needs_it(site):
    site.enter("早")
    site.restart()
    with pytest.raises(Conflict, match="change"):
        closing.publish(*site.asking)
    proposals.discard(*site.asking)
    assert site.restart() == [] and site.board() == {"早": 50}
    site.enter("晚")
    assert site.board() == {"早": 50} and site.proposal().source == "scorer"


def test_published_results_stay_and_nothing_is_rescored_unasked(site):
    site.enter("早")
    closing.publish(*site.asking)
    site.restart()
    editing.change_settings(*site.asking, {"title": "Renamed"})
    assert (site.board(), site.proposal().state, site.results()) == ({"早": 50}, "waiting", 1)


@pytest.mark.parametrize(("credit", "kept"), [(StricterCredit, True), (HalvedCredit, False)])
def test_intervals_stay_unless_they_would_be_around_another_total(site, credit, kept):
    site.enter("早")
    site.restart(credit)
    shown = eventually(lambda: (page := board_page(*site.asking, "A")).intervals_ready and page)
    assert bool(shown.rows[0].interval) == kept


def test_two_upgrades_in_a_row_make_one_proposal(site):
    site.enter("早")
    site.restart()
    site.restart(HalvedCredit)
    assert site.proposal().scorer == {"credit": (1, 3)}
    site.apply()
    assert site.board() == {"早": 25}


@pytest.mark.parametrize("title", ["Renamed", "Another"])
def test_a_changed_folder_does_not_hide_the_upgrade(stage, site, title):
    site.enter("早")
    editing.change_settings(*site.asking, {"title": "Renamed"})
    site.restart()
    stage.open(quiz(**SETTINGS, title=title))
    assert site.proposal().scorer
    with pytest.raises(Conflict, match="change"):
        closing.publish(*site.asking)


@pytest.mark.parametrize("discarded", [False, True])
def test_other_changes_neither_switch_the_scorer_nor_rescore(stage, site, discarded):
    site.enter("早")
    site.restart()
    if discarded:
        proposals.discard(*site.asking)
    editing.change_settings(*site.asking, {"deadline": "2027-06-01"})
    stage.open(quiz(**SETTINGS, title="Renamed"))
    site.apply()
    assert (site.board(), site.results()) == ({"早": 50 if discarded else 45}, 2)


def test_a_fix_that_was_waiting_joins_the_upgrade(site):
    site.enter("早")
    editing.fix_items(*site.asking, [Fix(id=18, answer="B")])
    site.restart()
    proposal = site.proposal()
    assert proposal.scorer and proposal.items_changed == 1
    site.apply()
    assert site.board() == {"早": 54}


def test_a_contest_without_uploads_moves_at_once(site):
    assert site.restart() == []
    site.enter("早")
    assert site.board() == {"早": 45}


def test_an_older_release_neither_scores_nor_undoes_the_upgrade(site):
    site.restart()
    site.enter("早")
    assert site.restart(Credit) == []
    site.enter("晚")
    assert (site.board(), site.proposal()) == ({"早": 45}, None)


def test_the_version_of_a_metric_that_is_not_used_changes_nothing(site, monkeypatch):
    site.enter("早")
    monkeypatch.setattr(RougeL, "version", 2)
    assert site.restart(Credit) == [] and site.results() == 1


@pytest.mark.parametrize(
    ("change", "moves_scores"),
    [
        ({"tasks": {"single": {"rouge": "recall"}}}, True),
        ({"tasks": {"single": {"points": 3}}}, True),
        ({"total": "mean"}, True),
        ({"tasks": {"single": {"rouge": "f1", "instruction": "选一个"}}}, False),
        ({"bertscore": {"layer": 3}, "deadline": "2027-06-01"}, False),
    ],
)
def test_signature_and_rescoring_change_together(change, moves_scores):
    contest = quiz()
    changed = contest_from("quiz", with_changes(contest.spec, change), key_files(contest))
    old, new = Fingerprint(contest), Fingerprint(changed)
    assert (digest(contest) != digest(changed)) == moves_scores
    signatures = {one.signature("corrected", "A", {}) for one in (old, new)}
    assert (len(signatures) == 2) == moves_scores


def test_a_task_without_items_is_in_the_digest_as_it_is_in_the_scorer():
    assert digest(quiz()) != digest(quiz(**SETTINGS))


def test_a_new_option_at_its_default_changes_no_fingerprint(monkeypatch):
    def fingerprint():
        return digest(quiz()), Fingerprint(quiz()).signature("official", "A", {})

    class WithOption(Credit):
        penalty: float = 0

    before = fingerprint()
    monkeypatch.setitem(METRICS, "credit", WithOption)
    assert fingerprint() == before
