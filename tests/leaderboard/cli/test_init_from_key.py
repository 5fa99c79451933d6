import pytest

from evaluators import load_contest
from tests.support.commands import jinbang  # noqa: F401
from tests.support.own_keys import (
    SCORER,
    as_lines,
    couplet_upload,
    couplets,
    review_upload,
    reviews,
    with_scorer,
)


@pytest.fixture
def init(jinbang, tmp_path, monkeypatch):  # noqa: F811
    """Writes `files`, and runs `jinbang init` beside them."""
    monkeypatch.chdir(tmp_path)

    def run(arguments, files=None, **expected):
        for path, content in (files or {}).items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(content)
        return jinbang("init", *arguments.split(), **expected)

    return run


def test_a_key_is_copied_as_it_is_and_shown_as_entrants_get_it(init, tmp_path):
    key = as_lines(reviews()).decode().encode("gb18030")
    files = {"set/test/a.jsonl": key, "set/train/a.jsonl": key, "up.jsonl": review_upload()}
    said = init(
        "cup --key set --title Cup --daily-limit 2 --profile official --trial up.jsonl", files
    )
    assert (tmp_path / "cup/data/test_a.jsonl").read_bytes() == key
    assert '{"doc_id": "r0", "text": "第0桌说汤很烫。"} Withheld: triplets, targets' in said
    assert "train_a.jsonl: Left out" in said and "check the metric" in said and "75.0000" in said
    spec = load_contest("cup").spec
    assert (spec.title.en, spec.daily_limit, spec.profile) == ("Cup", 2, "official")
    assert "never replaces" in init("cup --key set", status=2)
    assert "cannot change" in init("cup --title Other", status=2)


def test_an_edited_proposal_is_looked_at_and_tried_again(init, tmp_path):
    files = {"test.jsonl": as_lines(couplets()), "scorer.py": SCORER, "up.jsonl": couplet_upload()}
    assert "No task uses this script" in init("cup --key test.jsonl scorer.py", files)
    settings = tmp_path / "cup/contest.yaml"
    settings.write_text(with_scorer(settings.read_text("utf-8")), "utf-8")
    assert "87.5000" in init("cup --trial up.jsonl")
    assert "under `upload`" in init(
        "cup --trial other.jsonl", {"other.jsonl": review_upload()}, status=1
    )


def test_a_proposal_that_does_not_load_is_kept_to_be_mended(init, tmp_path):
    records = [record | {"answer": ""} if record["qid"] == 3 else record for record in couplets()]
    said = init("cup", {"cup/data/test.jsonl": as_lines(records)}, status=2)
    assert "decoys: unanswered" in said and "Mend contest.yaml" in said
    assert (tmp_path / "cup/contest.yaml").is_file()


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("cup", "--key"),
        ("cup key.jsonl", "put --key"),
        ("cup --key key.jsonl --practice 2 --seed 0", "--practice, --seed can only be used"),
        ("cup --key free=key.jsonl", "TASK=PATH can only be used"),
        ("cup --csv key.jsonl", "--csv can only be used"),
        ("cup --key key.jsonl --trial absent", "absent"),
        ("cup --key key.jsonl --preset power-qa", "--key single=key.jsonl"),
    ],
)
def test_a_wrong_call_is_explained_and_writes_nothing(init, tmp_path, arguments, told):
    assert told in init(arguments, {"key.jsonl": as_lines(couplets())}, status=2)
    assert not (tmp_path / "cup").exists()


def test_a_preset_keeps_passage_and_question_and_names_what_it_withholds(init):
    key = "id,text,question,source,answer\n0,黄河流经兰州。,哪条河？,地理,['黄河']\n".encode()
    said = init("cup --preset power-qa --key free=key.csv --boards 1", {"key.csv": key})
    ((_, item),) = load_contest("cup").items()
    assert (item.text, item.answer) == ("黄河流经兰州。\n哪条河？", "黄河")
    assert "key.csv: Entrants do not get these fields of the task free: source" in said


def test_blank_types_are_counted_or_filled_from_the_named_task(init):
    key = "id,question,A,B,answer,题型\n0,甲,是,否,A,多选\n1,乙,是,否,B,\n".encode()
    said = init("cup --preset power-qa --key key.csv", {"key.csv": key}, status=2)
    assert "key.csv:3: Records whose `type` is blank: 1" in said
    init("cup --preset power-qa --key single=key.csv --boards 1")
    assert list(load_contest("cup").tasks) == ["single", "multi"]
