"""鲁迅 in GBK is also valid UTF-8, and only the task's labels can tell which was meant."""

import pytest

from evaluators.contest.folder import load_contest
from evaluators.uploads.upload import read_upload


def answer_read(folder, task, key, upload):
    (folder / "data").mkdir()
    (folder / "data" / "quiz.csv").write_bytes(key)
    settings = f"upload: {{format: jsonl}}\ntasks: {{quiz: {task}}}"
    (folder / "contest.yaml").write_text(settings, encoding="utf-8")
    return read_upload(load_contest(folder), upload, "f").answers["quiz"]["0"]


@pytest.mark.parametrize("key_encoding", ["utf-8", "gbk"])
@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
@pytest.mark.parametrize(
    ("task", "key"),
    [
        ("{kind: label, metrics: [acc]}", "id,text,choices,answer\n0,Who?,鲁迅|莫言,鲁迅"),
        ("{kind: single_choice, metrics: [credit]}", "id,text,A,B,answer\n0,Who?,莫言,鲁迅,B"),
    ],
    ids=["label", "option"],
)
def test_a_label_is_read_in_either_encoding(tmp_path, task, key, key_encoding, encoding):
    upload = "id,answer\n0,鲁迅\n".encode(encoding)
    assert answer_read(tmp_path, task, key.encode(key_encoding), upload) == "鲁迅"


@pytest.mark.parametrize(("choices", "answer"), [("鲁迅|莫言", "ϵ0"), ("鲁迅|³Ѹ", "³Ѹ")])
def test_other_utf8_stays_as_it_is(tmp_path, choices, answer):
    key = f"id,text,choices,answer\n0,Who?,{choices},鲁迅".encode()
    upload = f"id,answer\n0,{answer}\n".encode()
    assert answer_read(tmp_path, "{kind: label, metrics: [acc]}", key, upload) == answer


@pytest.mark.parametrize("answer", ["Answer: 鲁迅", "鲁迅."])
def test_a_label_is_read_inside_a_longer_answer(tmp_path, answer):
    key = "id,text,choices,answer\n0,Who?,鲁迅|莫言,鲁迅".encode()
    upload = f"id,answer\n0,{answer}\n".encode("gbk")
    assert answer_read(tmp_path, "{kind: label, metrics: [acc]}", key, upload) == answer
