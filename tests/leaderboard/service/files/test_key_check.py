import gzip
import io
import json
import tarfile

import pandas as pd

from evaluators.contest.folder import contest_from
from evaluators.contest.settings import spec_from
from evaluators.solving.flat_zip import flat_zip
from leaderboard.service.contests import closing
from leaderboard.service.files.key_check import hidden_keys, offers_giving_away
from tests.support.offers import FILES, as_json, key_records, offer, open_two_phases, sent

KEY, LATER = key_records(1), key_records(2)


def table(records, *columns):
    return pd.DataFrame(records)[list(columns or records[0])]


def tarred(name, content):
    out, entry = io.BytesIO(), tarfile.TarInfo(name)
    entry.size = len(content)
    with tarfile.open(fileobj=out, mode="w:gz") as tar:
        tar.addfile(entry, io.BytesIO(content))
    return out.getvalue()


def found(stage, files):
    keys = hidden_keys(stage.site, "quiz")
    return [name for name, content in files.items() if keys.given_away(sent(name, content))]


def test_the_key_is_known_however_it_was_saved(quiz):
    table(KEY).to_excel(book := io.BytesIO())
    renamed = table(KEY[::-1], "question", "answer").set_axis(["stem", "truth"], axis=1)
    files = {
        "same.json": as_json(KEY),
        "later-phase.json": as_json(LATER),
        "board-b.json": as_json(KEY[1::2]),
        "utf16.json": json.dumps(KEY, indent=2).replace("\n", "\r\n").encode("utf-16"),
        "gbk.csv": renamed.to_csv(index=False, sep=";").encode("gbk"),
        "by-id.json": as_json({str(r["id"]): [r["answer"].lower()] for r in KEY}),
        "lines.txt": "\n".join(r["answer"] for r in KEY).encode(),
        "after-training.json": as_json(key_records(3, 500) + KEY),
        "one-label.txt": "\n".join(r["question"] for r in KEY if r["answer"] == "A").encode(),
        "book.xlsx": book.getvalue(),
        "nested.zip": flat_zip({"a.png": b"\x89PNG", "in.zip": flat_zip({"k": book.getvalue()})}),
        "key.gz": gzip.compress(as_json(KEY)),
        "key.tar.gz": tarred("data/key.json", as_json(KEY)),
    }
    assert found(quiz, files) == list(files)


def test_other_data_is_not_taken_for_the_key(quiz):
    half_right = [r if r["id"] % 2 else other for r, other in zip(KEY, key_records(4), strict=True)]
    files = {
        "training.json": as_json(key_records(3, 500)),
        "questions.csv": table(KEY, "id", "question", *"ABCD").to_csv().encode(),
        "sample.json": as_json([{"id": r["id"], "answer": "A"} for r in KEY]),
        "baseline.csv": table(half_right, "id", "answer").to_csv(index=False).encode(),
        "damaged.zip": flat_zip({"k.json": as_json(KEY)})[:-30],
        "damaged.gz": b"\x1f\x8b" + bytes(100),
        "weights.bin": bytes(range(256)) * 50,
    }
    assert found(quiz, files) == []


def test_answers_that_are_open_may_be_offered(stage):
    open_two_phases(stage, answers="public")
    files = {"a": as_json(KEY[::2]), "whole": as_json(KEY)}
    assert found(stage, files) == ["whole"]
    stage.clock.advance(days=5)
    for step in (closing.close, closing.publish):
        for phase in ("quiz", "quiz.b"):
            step(stage.site, stage.organiser, phase)
    closing.release(stage.site, stage.organiser, "quiz")
    assert found(stage, files | {"later": as_json(LATER)}) == ["later"]


def test_a_key_is_offered_only_with_the_code_of_its_warning(quiz):
    def post(query=""):
        files = {"file": ("data.zip", flat_zip({"dev/b.json": as_json(LATER)}))}
        return quiz.http.post(FILES + query, files=files, headers=quiz.bearer())

    stored, refused = quiz.site.store.blobs.digests(), post()
    assert refused.status_code == 409
    assert "dev/b.json in data.zip" in refused.text and "quiz.b" in refused.text
    assert post("?confirm=").status_code == 409
    code = post("?dry_run").json()["consequences"]["code"]
    assert quiz.site.store.blobs.digests() == stored
    added = post(f"?confirm={code}").json()
    assert quiz.http.get(f"{FILES}/{added['id']}", headers=quiz.bearer()).content[:2] == b"PK"


def test_a_new_key_is_looked_for_in_the_files_that_are_offered_already(quiz):
    def warnings(seed):
        files = {"questions.json": as_json(key_records(seed))}
        key = contest_from("quiz.c", spec_from({"preset": "power-qa"}), files)
        return [said.render("en") for said in offers_giving_away(quiz.site, "quiz", key)]

    offer(quiz, "notes.txt")
    offer(quiz, "train.zip", flat_zip({"dev.json": as_json(key_records(3))}))
    (said,) = warnings(3)
    assert "dev.json in train.zip" in said and "quiz.c" in said
    assert warnings(4) == []
