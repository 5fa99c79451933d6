"""A key with its own field names, on a site."""

import pytest

from evaluators import ContestError
from evaluators.contest.fixing import Fix
from evaluators.contest.renumbering import with_ids_of
from leaderboard.service.access import ORGANISER
from leaderboard.service.contests import editing
from leaderboard.service.errors import Conflict, Invalid
from tests.support.tiny_contests import as_json, contest_of, one_task

TEXT = {"kind": "text", "metrics": ["em"]}
KEY = {"files": ["a.json", "b.json"], "id": "qid", "inputs": ["ask"], "answer": "gold"}


def records(*numbers, gold="对"):
    return [{"qid": n, "ask": f"第{n}题", "hint": "提示", "gold": gold} for n in numbers]


def pets(gold="对"):
    files = {"a.json": records(1, gold=gold), "b.json": records(2, gold=gold)}
    return contest_of({"tasks": {"T": TEXT | {"key": KEY}}}, files)


def items(stage):
    with stage.site.read_transaction("tiny") as (_, live):
        return live.contest.tasks["T"].items


def change_key(stage, **key):
    editing.change_settings(stage.site, ORGANISER, "tiny", {"tasks": {"T": {"key": key}}})


def test_the_fields_can_be_changed_on_the_site_but_not_the_files(stage):
    stage.open(pets())
    change_key(stage, inputs=["ask", "hint"])
    assert items(stage)[0].inputs == {"ask": "第1题", "hint": "提示"}
    with pytest.raises(Invalid, match="how the files of T are read"):
        change_key(stage, files=["a.json"])


def test_a_withheld_field_of_a_plain_key_can_be_given_out_later(stage):
    stage.open(one_task(TEXT, [{"context": "院里有三只猫。", "answer": "三"}]))
    change_key(stage, inputs=["context", "text"])
    assert (items(stage)[0].answer, list(items(stage)[0].inputs)) == ("三", ["context", "text"])


def test_replacing_a_key_takes_all_of_its_published_files(stage):
    stage.open(pets())
    files = {"a.json": as_json(records(1, gold="错"))}
    with pytest.raises(ContestError, match=r"data/b\.json: This file is missing"):
        editing.replace_key_files(stage.site, ORGANISER, "tiny", files)
    with pytest.raises(Invalid, match="not a file that"):
        editing.replace_key_files(stage.site, ORGANISER, "tiny", {"train.json": b"[]"})
    editing.replace_key_files(
        stage.site, ORGANISER, "tiny", files | {"b.json": as_json(records(3))}
    )
    assert [(item.id, item.answer) for item in items(stage)] == [("1", "错"), ("3", "对")]


def test_a_changed_folder_keeps_the_edits_made_on_the_site(stage):
    stage.open(pets())
    change_key(stage, inputs=["ask", "hint"])
    editing.fix_items(stage.site, ORGANISER, "tiny", [Fix(id=1, answer="改")])
    stage.open(pets(gold="新"))
    assert [(item.answer, len(item.inputs)) for item in items(stage)] == [("改", 2), ("新", 2)]


def test_a_folder_may_rename_its_fields_after_a_fix(stage):
    stage.open(pets())
    editing.fix_items(stage.site, ORGANISER, "tiny", [Fix(id=1, answer="改")])
    files = {f"{f}.json": [{"qid": n, "q": "题", "right": "对"}] for n, f in enumerate("ab", 1)}
    key = KEY | {"inputs": "q", "answer": "right"}
    stage.open(contest_of({"tasks": {"T": TEXT | {"key": key}}}, files))
    assert [item.answer for item in items(stage)] == ["改", "对"]


def test_one_of_a_patterns_files_does_not_replace_them_all(stage):
    files = {f"dev_{n}.json": records(n) for n in (1, 2)}
    stage.open(contest_of({"tasks": {"T": TEXT | {"key": KEY | {"files": "dev_*.json"}}}}, files))
    with pytest.raises(Invalid, match=r"would delete items \(1\)"):
        editing.replace_key_files(
            stage.site, ORGANISER, "tiny", {"dev_1.json": as_json(records(1))}
        )


TEXTS = [
    f"{animal}今天早上在院子里晒太阳。" for animal in ("老猫", "黄狗狗", "一群鸭子", "大白鹅们")
]


def unnumbered(texts):
    return [{"text": text, "answer": text[0]} for text in texts]


def test_a_question_without_an_id_keeps_its_number_and_its_board_when_it_moves(stage):
    settings = {"tasks": {"T": TEXT}, "key": {"inputs": "text"}, "boards": 2}
    stage.open(contest_of(settings, {"T.json": unnumbered(TEXTS)}))
    before = [(item.id, item.split) for item in items(stage)]
    changed = ["全新的一题", TEXTS[3], TEXTS[2] + "！", TEXTS[1]]
    editing.replace_key_files(
        stage.site, ORGANISER, "tiny", {"T.json": as_json(unnumbered(changed))}
    )
    assert [item.text for item in items(stage)] == changed
    assert [(item.id, item.split) for item in items(stage)[1:]] == before[:0:-1]
    assert items(stage)[0].id == "5"


def ids_after(stage, *keys, first=TEXTS, has_uploads=True):
    """The ids once each key has replaced the one before."""
    stage.open(
        contest_of({"tasks": {"T": TEXT}, "key": {"inputs": "text"}}, {"T.json": unnumbered(first)})
    )
    if has_uploads:
        stage.submit(
            "tiny", stage.team("tiny", "甲"), as_json([{"id": 1, "answer": "老"}]), "T.json"
        )
    for key in keys:
        editing.replace_key_files(stage.site, ORGANISER, "tiny", {"T.json": as_json(key)})
    with stage.site.read_transaction("tiny") as (_, live):
        latest = stage.site.store.contest(live.row.proposed_version_id or live.row.version_id)
    return [item.written_id for _, item in latest.items()]


FEWER, OTHER = unnumbered(TEXTS[:3]), unnumbered(["全新的一题"])


@pytest.mark.parametrize(
    ("keys", "ids"),
    [
        ([unnumbered(TEXTS) + OTHER], [1, 2, 3, 4, 5]),
        ([FEWER + OTHER], [1, 2, 3, 5]),
        ([FEWER, FEWER + OTHER], [1, 2, 3, 5]),
        ([FEWER, OTHER + unnumbered(TEXTS[::-1])], [5, 4, 3, 2, 1]),
        ([[r | {"text": f"问：{r['text']}"} for r in unnumbered(TEXTS[::-1])]], [4, 3, 2, 1]),
        (
            [[r | {"text": f"Translated {n}"} for n, r in enumerate(unnumbered(TEXTS))]],
            [1, 2, 3, 4],
        ),
    ],
    ids=["added", "replaced", "removed first", "brought back", "reworded and moved", "translated"],
)
def test_an_uploaded_answer_stays_with_its_question(stage, keys, ids):
    assert ids_after(stage, *keys) == ids


def test_a_large_key_that_is_reworded_keeps_its_ids_though_an_answer_changes(stage):
    first = [f"{n % 7}号院里的第{n}只猫在晒太阳。" for n in range(300)]
    reworded = [record | {"text": record["text"] + "问："} for record in unnumbered(first)]
    reworded[9]["answer"] = "改"
    assert ids_after(stage, reworded, first=first) == list(range(1, 301))


def test_before_any_upload_another_key_is_numbered_from_the_start(stage):
    assert ids_after(stage, unnumbered(["甲题", "乙题"]), has_uploads=False) == [1, 2]


def sums(*firsts, **more):
    return [{"text": f"What is {n} + {n + 1}?", "answer": 2 * n + 1} | more for n in firsts]


def folder_of(records, inputs="text"):
    return contest_of({"tasks": {"T": TEXT}, "key": {"inputs": inputs}}, {"T.json": records})


def ids_from(before, after, *in_use):
    return [item.written_id for _, item in with_ids_of(after, before, in_use).items()]


COLOURS = [{"text": "Name a colour", "answer": colour} for colour in ("red", "blue")]
SWAPPED = [r | {"text": f"Q: {r['text']}"} for r in sums(3, 1, 5, answer="yes")]


@pytest.mark.parametrize(
    ("before", "after", "ids"),
    [
        (sums(1, 3, 5), sums(1, 5, 9), [1, 3, 4]),
        (COLOURS, sums(1) + COLOURS, [3, 1, 2]),
        (COLOURS, COLOURS[1:], [2]),
        (sums(1, 3, 5, answer="yes"), SWAPPED, [2, 1, 3]),
    ],
    ids=["one template", "repeats move", "a repeat goes", "one answer"],
)
def test_questions_that_are_much_alike_are_told_apart(before, after, ids):
    assert ids_from(folder_of(before), folder_of(after)) == ids


def test_a_question_that_comes_back_is_not_taken_for_the_one_in_its_place():
    first, second, third = (folder_of(sums(*n)) for n in ((1, 3, 5), (1, 3), (1, 5)))
    assert ids_from(second, third, first, second) == [1, 3]


def test_ids_are_kept_when_other_inputs_are_chosen_and_a_question_is_added():
    records = [{"text": f"t{n}", "hint": f"提示{n}", "answer": n % 3 > 0} for n in range(301)]
    before, after = folder_of(records[1:], ["text", "hint"]), folder_of(records)
    assert ids_from(before, after) == [301, *range(1, 301)]


@pytest.mark.parametrize(
    ("on_site", "in_folder", "served"),
    [((1, 3, 5), (1, 3, 9), {1, 3, 5, 9}), ((1,), (9, 1, 3), {1, 9})],
)
def test_a_folder_and_the_site_may_both_change_a_key_without_ids(stage, on_site, in_folder, served):
    stage.open(folder_of(sums(1, 3)))
    editing.replace_key_files(stage.site, ORGANISER, "tiny", {"T.json": as_json(sums(*on_site))})
    stage.open(folder_of(sums(*in_folder)))
    assert {item.text for item in items(stage)} == {record["text"] for record in sums(*served)}


def test_where_uploads_give_positions_no_question_may_move(stage):
    settings = {"tasks": {"T": TEXT}, "key": {"number_from": 0}}
    stage.open(contest_of(settings, {"T.json": unnumbered(TEXTS)}))
    stage.submit("tiny", stage.team("tiny", "甲"), as_json([{"id": 1, "answer": "黄"}]), "T.json")
    shorter = {"T.json": as_json(unnumbered(TEXTS[1:]))}
    with pytest.raises(Conflict, match="had the id 1 now has another"):
        editing.replace_key_files(stage.site, ORGANISER, "tiny", shorter)
