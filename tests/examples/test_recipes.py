"""Each recipe, with its contest's own files."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from evaluators import load_contest, score
from evaluators.contest.settings import spec_from
from evaluators.formats.yaml_file import read_yaml
from evaluators.uploads.upload import read_upload_file
from leaderboard.service.access import ORGANISER
from leaderboard.service.contests.importing import import_folder
from leaderboard.service.contests.questions import question_archive

RECIPES = Path(__file__).parents[2] / "examples" / "recipes"
# All that entrants may get of a record.
PUBLIC = {
    "ceval": "id question A B C D",
    "crmus": "id title story question options",
    "diaasq": "doc_id sentences replies speakers",
    "fie2025": "d_id text hypothesis option",
    "gender-bias2025": "id text ori_sentence",
    "hate-speech2025": "id content",
    "lawbench": "id instruction question",
    "semrel2024": "PairID Text",
    "space2024": "qid text question option",
    "space2025": "id instruction text text1 text2 interpretation question options",
    "spelling2023": "id source",
    "wmt22-en-zh": "id source",
}


def test_every_recipe_is_valid_and_holds_no_data():
    assert sorted(path.parent.name for path in RECIPES.glob("*/contest.yaml")) == list(PUBLIC)
    for name in PUBLIC:
        spec = spec_from(read_yaml((RECIPES / name / "contest.yaml").read_bytes(), name))
        files = {path.name for path in (RECIPES / name).iterdir()} - {"__pycache__"}
        assert files == {"contest.yaml"} | {
            path for path in spec.attachments if path.endswith(".py")
        }


@pytest.mark.parametrize("name", PUBLIC)
def test_a_recipe_gives_the_official_totals_and_keeps_its_key(shared, stage, tmp_path, name):
    real, folder = shared / "contests" / name, tmp_path / name
    shutil.copytree(RECIPES / name, folder)
    shutil.copytree(real / "data", folder / "data")
    contest = load_contest(folder)
    assert contest.warnings == []
    expected = json.loads((real / "expected.json").read_text(encoding="utf-8"))
    tolerance = expected.pop("tolerance")
    for file, right in expected.items():
        total = score(contest, real / "uploads" / file).total
        assert total == pytest.approx(right["total"], abs=tolerance, rel=0), file

    import_folder(stage.site, ORGANISER, contest)
    archive = zipfile.ZipFile(io.BytesIO(question_archive(stage.site, ORGANISER, name).content))
    archive.extractall(tmp_path / "entrant")
    files = {member: archive.read(member) for member in archive.namelist()}
    del files[f"{name}/contest.yaml"]
    fields = {member: {f for r in json.loads(data) for f in r} for member, data in files.items()}
    assert set().union(*fields.values()) == set(PUBLIC[name].split())
    explained = [member for member, found in fields.items() if "interpretation" in found]
    assert explained in ([], ["space2025/data/rsr.items.json"])

    questions, upload = load_contest(tmp_path / "entrant" / name), real / "uploads" / file
    assert not questions.has_key
    assert read_upload_file(questions, upload).answers == read_upload_file(contest, upload).answers
