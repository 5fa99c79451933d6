"""Only an entrant who has every answer can write the two spreadsheets."""

import io
import zipfile

import pytest

from evaluators import load_contest
from evaluators.solving.flat_zip import flat_zip
from evaluators.solving.packing import pack_answers
from evaluators.uploads.upload import read_upload
from leaderboard.service.contests.questions import question_archive
from leaderboard.service.submissions.checking import check
from tests.support.tiny_contests import (
    SIX_TASKS,
    contest_of,
    gold_answers,
    unzipped,
    zhengming_files,
)


def warnings(findings):
    return [found.code for found in findings if found.level == "warning"]


@pytest.mark.parametrize(
    ("answers", "boards", "warned"),
    [("hidden", 1, []), ("hidden", 2, []), ("public", 2, []), ("public", 1, ["missing-sheets"])],
)
def test_they_are_missed_only_where_pack_can_write_them(stage, tmp_path, answers, boards, warned):
    contest = contest_of(SIX_TASKS | {"answers": answers, "boards": boards}, zhengming_files())
    team = stage.team(stage.open(contest), "Owls")
    archive = question_archive(stage.site, team, contest.id).content
    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path)
    downloaded = load_contest(tmp_path / contest.id)

    packed = pack_answers(downloaded, gold_answers(contest), "Owls")
    files = unzipped(packed.data)
    assert (warnings(packed.findings), "metrics.xlsx" in files) == ([], bool(warned))

    bare = flat_zip({name: data for name, data in files.items() if name.endswith(".json")})
    assert warnings(read_upload(downloaded, bare, packed.name).findings) == warned
    assert warnings(check(stage.site, team, contest.id, packed.name, bare).findings) == warned
    assert warnings(stage.submit(contest.id, team, bare, packed.name).findings) == warned
