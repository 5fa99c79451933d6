"""Keys in the form that their contest published."""

import json

import pytest

from evaluators import ContestError, load_contest
from evaluators.contest.fixing import Fix, with_fixes
from evaluators.contest.folder import contest_from, key_files, write_contest
from evaluators.contest.key_records import public_item
from evaluators.contest.settings import spec_from
from tests.support.tiny_contests import as_json, one_task, power_qa, scores_of

TEXT = {"kind": "text", "metrics": ["em"]}
CHOICE = {"kind": "single_choice", "metrics": ["credit"]}
PETS = [
    {"QID": "q1", "Story": "院里有三只猫。", "ask": "几只猫？", "gold": "三", "why": "数一数"},
    {"QID": "q2", "Story": "河里有两只鸭。", "ask": "几只鸭？", "gold": "两", "why": "数一数"},
]
PETS_KEY = {"files": "pets.json", "id": "QID", "inputs": ["Story", "ask"], "answer": "gold"}


def mapped(key, files, task=TEXT, **settings):
    saved = {n: c.encode() if isinstance(c, str) else as_json(c) for n, c in files.items()}
    return contest_from("c", spec_from({"tasks": {"T": task | {"key": key}}} | settings), saved)


def items_of(*arguments, **settings):
    return mapped(*arguments, **settings).tasks["T"].items


def refusal(*arguments, **settings):
    with pytest.raises(ContestError) as refused:
        mapped(*arguments, **settings).require_key()
    return str(refused.value)


def given_out(contest):
    return [task.record(public_item(item)) for task, item in contest.items()]


def test_entrants_get_the_id_and_the_inputs_under_the_organisers_names():
    contest = mapped(PETS_KEY, {"pets.json": PETS})
    assert given_out(contest)[0] == {"QID": "q1", "Story": "院里有三只猫。", "ask": "几只猫？"}
    assert [item.answer for _, item in contest.items()] == ["三", "两"]
    assert contest.warnings == []


def test_a_prompt_names_the_inputs_and_leaves_other_braces_alone():
    task = TEXT | {"prompt": '{Story}\n{ask} 写成 {"n": 1}', "instruction": "读一读。"}
    key = {name: value for name, value in PETS_KEY.items() if name != "inputs"}
    contest = mapped(key, {"pets.json": PETS}, task)
    first = contest.tasks["T"].items[0]
    assert contest.tasks["T"].prompt(first) == '读一读。\n院里有三只猫。\n几只猫？ 写成 {"n": 1}'
    assert list(first.inputs) == ["Story", "ask"]


@pytest.mark.parametrize(
    ("options", "read"),
    [
        ({"option": {"a": "猫", "B": "狗"}}, {"A": "猫", "B": "狗"}),
        ({"options": ["A．猫", "B. 狗"]}, {"A": "猫", "B": "狗"}),
        ({"choices": ["猫", "狗"]}, {"A": "猫", "B": "狗"}),
        ({"options": ["B. cereus", "E. coli"]}, {"A": "B. cereus", "B": "E. coli"}),
        ({"A": "猫", "B": "狗"}, {"A": "猫", "B": "狗"}),
    ],
)
def test_options_are_an_object_a_list_or_columns_and_go_out_as_they_came(options, read):
    record = {"id": 1, "q": "谁会汪汪叫？"} | options
    contest = mapped({"inputs": "q"}, {"T.json": [record | {"answer": "B"}]}, CHOICE)
    assert contest.tasks["T"].items[0].options == read
    assert given_out(contest) == [record]


def test_dots_reach_into_objects_and_a_list_is_unfolded():
    asked = [
        {"id": "a", "q": "几只？", "answers": [{"text": "三"}, {"text": "3"}]},
        {"id": "b", "q": "在哪？", "answers": [{"text": "院里"}]},
    ]
    records = [{"title": "猫", "parts": [{"context": "院里有三只猫。", "qas": asked}]}]
    key = {"unfold": "parts.qas", "inputs": ["context", "q"], "answer": "answers.text"}
    items = items_of(key, {"T.json": records})
    assert [(item.id, item.references) for item in items] == [("a", ("三", "3")), ("b", ("院里",))]


def test_parallel_files_are_numbered_by_line_and_give_several_references():
    key = {"lines": {"en": "a.en", "one": "a.zh", "two": "b.zh"}, "inputs": "en"}
    key["answer"] = ["one", "two"]
    files = {"a.en": "cat\ndog\n", "a.zh": "猫\r\n狗", "b.zh": "猫咪\n\n"}
    assert [(i.id, i.references) for i in items_of(key, files)] == [
        ("1", ("猫", "猫咪")),
        ("2", ("狗",)),
    ]
    assert "has 1 lines or records, but data/a.en has 2" in refusal(key, files | {"b.zh": "猫"})


def test_answers_in_another_file_join_by_id():
    files = {"T.json": [{"id": n, "text": f"第{n}题"} for n in (1, 2)]}
    key = {"answers_file": "gold.json"}
    items = items_of(key, files | {"gold.json": {"2": "乙", "1": "甲"}})
    assert [item.answer for item in items] == ["甲", "乙"]
    assert "id 3" in refusal(key, files | {"gold.json": {"3": "丙", "1": "甲"}})


def test_where_the_file_is_the_label_neither_order_nor_id_tells_it():
    files = {f"{n}.json": [{"text": f"{n}{k}"} for k in range(20)] for n in ("是", "否")}
    key = {"files": [{"name": f"{n}.json", "set": {"answer": n}} for n in ("是", "否")]}
    items = items_of(key, files)
    assert [item.id for item in items] == [str(n) for n in range(1, 41)]
    assert 4 < [item.answer for item in items[:20]].count("是") < 16


@pytest.mark.parametrize(
    ("id_of", "more", "warned"),
    [
        (lambda file, n: 20 * file + n, {}, True),
        (lambda file, n: f"{'pn'[file]}{n}", {}, True),
        (lambda file, n: 2 * n + file, {}, False),
        (lambda file, n: 20 * file + n, {"number_from": 1}, False),
    ],
)
def test_own_ids_that_tell_which_file_an_item_is_from_get_a_warning(id_of, more, warned):
    files = {
        f"{file}.json": [{"id": id_of(file, n), "text": f"{file} {n}"} for n in range(20)]
        for file in (0, 1)
    }
    key = {"files": [{"name": name, "set": {"answer": n}} for n, name in enumerate(files)]}
    codes = [found.code for found in mapped(key | more, files).warnings]
    assert ("ids-tell-answers" in codes) == warned


@pytest.mark.parametrize(
    ("has_ids", "more", "shuffled", "warned"),
    [(False, {}, True, False), (True, {}, True, True), (False, {"number_from": 0}, False, True)],
)
def test_a_file_of_decoys_is_mixed_in_or_else_pointed_out(has_ids, more, shuffled, warned):
    records = [{"text": f"题{n}"} | ({"id": n} if has_ids else {}) for n in range(40)]
    files = {"a.json": [r | {"answer": "对"} for r in records[:20]], "b.json": records[20:]}
    contest = mapped({"files": list(files), "decoys": "unanswered"} | more, files)
    assert any(item.decoy for item in contest.tasks["T"].items[:20]) == shuffled
    assert ("decoys-stand-out" in [found.code for found in contest.warnings]) == warned


def test_decoys_stay_in_place_where_repeated_texts_pair_in_order():
    records = [{"text": "题", "answer": "对"}] * 3 + [{"text": "题"}] * 3
    files = {"T.json": [record | {"id": n} for n, record in enumerate(records)]}
    contest = mapped({"decoys": "unanswered"}, files, upload={"format": "json", "join": "text"})
    assert [item.written_id for _, item in contest.items()] == list(range(6))
    assert "decoys-stand-out" in [found.code for found in contest.warnings]


def test_a_task_spans_the_files_that_it_names_and_no_others():
    files = {f"{name}.json": [{"text": name, "answer": "x"}] for name in ("t_2", "t_1", "train")}
    assert [item.text for item in items_of({"files": "t_*.json"}, files)] == ["t_1", "t_2"]


def test_records_that_no_task_takes_are_counted_and_a_foreign_split_is_not_a_board():
    records = [{"text": "题", "answer": "x", "split": split} for split in ("train", "test", "test")]
    contest = mapped({"where": {"split": "te*"}}, {"T.json": records})
    assert [item.split for _, item in contest.items()] == [None, None]
    assert [(found.code, found.text.values["count"]) for found in contest.warnings] == [
        ("left-out", 1)
    ]


@pytest.mark.parametrize("decoys", ["unanswered", {"real": False}])
def test_decoys_go_out_like_any_item_and_are_not_scored(decoys):
    records = [{"text": "甲", "answer": "x", "real": True}, {"text": "乙", "real": False}]
    contest = mapped({"decoys": decoys, "inputs": "text"}, {"T.json": records})
    assert given_out(contest) == [{"id": 1, "text": "甲"}, {"id": 2, "text": "乙"}]
    assert scores_of(contest, {"T": {"1": "x", "2": "y"}})["corrected"].total == 100


def test_the_stored_files_and_a_written_folder_give_the_same_contest(tmp_path):
    table = "PairID\tText\tScore\np1\t猫\t3.50\np2\t狗\t\n"
    key = {"files": "k.tsv", "id": "PairID", "inputs": "Text", "answer": "Score"}
    contest = mapped(key | {"decoys": "unanswered"}, {"k.tsv": table})
    stored = contest_from("c", contest.spec, key_files(contest))
    write_contest(contest, tmp_path)
    for copy in (stored, load_contest(tmp_path)):
        assert copy.tasks["T"].items == contest.tasks["T"].items
    assert stored.tasks["T"].items[0].answer == "3.50"
    assert "decoys" not in (tmp_path / "contest.yaml").read_text(encoding="utf-8")


def test_a_fix_writes_the_organisers_own_answer_field():
    fixed = with_fixes(mapped(PETS_KEY, {"pets.json": PETS}), [Fix(id="q1", answer=["3", "三"])])
    assert json.loads(key_files(fixed)["T.items.json"])[0]["gold"] == ["3", "三"]
    assert fixed.tasks["T"].items[0].references == ("3", "三")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"inputs": ["Story", "gold"]}, "entrants would get “gold”"),
        ({"inputs": "meta", "answer": "meta.gold"}, "entrants would get “meta”"),
        ({"inputs": "all.text", "answer": "all.0.text"}, "entrants would get “all.text”"),
        ({"decoys": {"ask": "?"}}, "entrants would get “ask”"),
        ({"inputs": ["Storey"]}, "No record has the field Storey"),
        ({"id": "ID"}, "No record has the field ID"),
        ({"answer": "label"}, "nothing in label"),
        ({"answer": ["gold", "silver"]}, "No record has the field silver"),
        ({"where": {"QID": "z*"}}, "No record is left"),
        ({"unfold": "ask"}, "no list in ask"),
        ({"decoys": "yes"}, "write `unanswered`"),
        ({"fils": "pets.json"}, "Did you mean files?"),
        ({"files": [{"name": "pets.json", "sets": {}}]}, "Did you mean set?"),
        ({"files": "../pets.json"}, "plain name of a file"),
    ],
)
def test_a_mapping_that_cannot_be_right_is_refused_with_its_cause(change, said):
    assert said in refusal(PETS_KEY | change, {"pets.json": PETS})


def test_a_prompt_cannot_quote_the_answer():
    task = TEXT | {"prompt": "{ask} {gold}"}
    assert "“gold” is not allowed" in refusal(PETS_KEY, {"pets.json": PETS}, task)
    assert "entrants would get" in refusal({"answer": "gold"}, {"T.json": PETS}, task)


def test_a_plain_record_keeps_its_passage_and_its_question():
    contest = one_task(TEXT, [{"text": "院里有三只猫。", "question": "几只？", "answer": "三"}])
    assert given_out(contest) == [{"id": 0, "text": "院里有三只猫。", "question": "几只？"}]
    assert contest.tasks["T"].prompt(contest.tasks["T"].items[0]) == "院里有三只猫。\n几只？"


def test_fields_that_entrants_do_not_get_are_named():
    record = {"answer": "三", "context": "院里有三只猫。", "A": "三", "note": ""}
    (warning,) = one_task(TEXT, [record]).warnings
    assert (warning.code, warning.text.values["fields"]) == ("withheld", ["context", "a"])


def test_a_plain_keys_own_decoy_field_stays_what_it_was():
    (item,) = one_task(TEXT, [{"answer": "三", "decoy": "四"}]).tasks["T"].items
    assert (item.decoy, item.extra) == (False, {"decoy": "四"})


def test_a_table_saves_a_list_of_references_but_its_options_stay_texts():
    table = "id,text,A,B,answer\n1,秋,['x'],[],\"['秋天', '秋季']\"\n"
    files = {"T.csv": table.encode()}
    contest = contest_from("c", spec_from({"tasks": {"T": TEXT}}), files)
    assert contest.tasks["T"].items[0].references == ("秋天", "秋季")
    files = {"T.csv": "id,text,A,B,answer\n1,秋,['x'],[],A\n".encode()}
    contest = contest_from("c", spec_from({"tasks": {"T": CHOICE}}), files)
    assert contest.tasks["T"].items[0].options == {"A": "['x']", "B": "[]"}


def test_one_task_of_a_shared_file_can_have_a_prompt():
    contest = power_qa(tasks={"free": {"prompt": "问：{question}", "instruction": ""}})
    for copy in (contest, contest_from("c", contest.spec, key_files(contest))):
        assert [len(task.items) for task in copy.tasks.values()] == [2, 2, 2]
        assert [item.query for item in copy.tasks["free"].items] == ["问：第4题", "问：第5题"]
        assert copy.warnings == []


@pytest.mark.parametrize(
    "saved",
    [
        {"version": "1.1", "data": PETS},
        {pet["QID"]: pet for pet in PETS},
        "\n".join(json.dumps(pet) for pet in PETS),
        {name: [pet[name] for pet in PETS] for name in PETS[0]},
    ],
)
def test_a_key_is_read_in_any_layout(saved):
    items = items_of(PETS_KEY, {"pets.json": saved})
    assert [(item.id, item.answer) for item in items] == [("q1", "三"), ("q2", "两")]


def test_an_object_keyed_by_id_needs_no_id_field():
    saved = {pet["QID"]: {"ask": pet["ask"], "gold": pet["gold"]} for pet in PETS}
    items = items_of({"inputs": "ask", "answer": "gold"}, {"T.json": saved})
    assert [(item.id, item.answer) for item in items] == [("q1", "三"), ("q2", "两")]


@pytest.mark.parametrize(("field", "upload"), [("essay_id", {}), ("卷", {"id_field": "卷"})])
def test_an_id_that_the_key_does_not_name_is_not_replaced_by_positions(field, upload):
    files = {"T.json": [{field: n, "text": "文", "answer": "x"} for n in (2, 1)]}
    assert f"`key.id: {field}`" in refusal({"inputs": "text"}, files, upload=upload)
    assert [item.id for item in items_of({"number_from": 1}, files)] == ["1", "2"]


def test_answers_join_by_the_questions_ids_under_any_name():
    files = {"T.json": [{"uid": n, "text": "题"} for n in ("a", "b")]}
    key = {"answers_file": "gold.csv", "id": "uid", "answer": "label"}
    items = items_of(key, files | {"gold.csv": "pair,label\nb,乙\na,甲\n"})
    assert [item.answer for item in items] == ["甲", "乙"]
    assert "not the questions' ids" in refusal(key, files | {"gold.csv": "x_id,label\n2,乙\n1,甲"})


def test_a_decoys_answer_may_be_a_placeholder():
    task = {"kind": "label", "labels": ["yes", "no"], "metrics": ["acc"]}
    records = [{"text": "题", "answer": answer} for answer in ("yes", "-")]
    items = items_of({"decoys": {"answer": "-"}}, {"T.json": records}, task)
    assert [(item.decoy, item.answer) for item in items] == [(False, "yes"), (True, None)]


def test_a_blank_can_be_the_right_answer():
    records = [{"text": "题", "answers": given} for given in ([{"text": "三"}], [], [])]
    contest = mapped({"answer": "answers.text"}, {"T.json": records}, TEXT | {"empty": ""})
    for copy in (contest, contest_from("c", contest.spec, key_files(contest))):
        total = scores_of(copy, {"T": {"1": "三", "2": "", "3": "四"}})["corrected"].total
        assert total == pytest.approx(200 / 3)


def test_the_shuffled_order_hangs_on_nothing_that_entrants_lack():
    key = {"inputs": "text", "files": [{"name": f"{b}.json", "set": {"split": b}} for b in "AB"]}

    def order(answer):
        files = {
            f"{b}.json": [{"text": f"{b}{n}", "answer": answer} for n in range(9)] for b in "AB"
        }
        return [item.text for item in items_of(key, files)]

    assert order("甲") == order("乙") != sorted(order("甲"))


def test_a_fix_reaches_the_nested_field_that_a_scorer_reads():
    records = [{"text": "题", "ans": [{"Text": "三", "start": 4}, {"Text": "3"}]}]
    fixed = with_fixes(
        mapped({"answer": "ans.text"}, {"T.json": records}), [Fix(id=1, answer="四")]
    )
    (item,) = fixed.tasks["T"].items
    assert fixed.tasks["T"].record(item)["ans"] == [{"Text": "四", "start": 4}]


@pytest.mark.parametrize(
    ("table", "first"), [('"猫"\t"甲"\n"狗"\t"乙"\n', "猫"), ('"猫"\t"甲"\n狗\t乙\n', '"猫"')]
)
def test_a_table_without_a_header_loses_its_quotes_only_if_every_cell_has_them(table, first):
    assert items_of({"columns": ["text", "answer"]}, {"T.tsv": table})[0].text == first
