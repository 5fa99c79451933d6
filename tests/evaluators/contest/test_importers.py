import json
from collections import Counter

import pytest

from evaluators import ContestError
from evaluators.contest.importers.formats import IMPORTERS
from evaluators.contest.importers.new_contest import Dealing, new_contest
from evaluators.contest.importers.sources import DataFile
from evaluators.contest.settings import spec_from
from tests.support.tiny_contests import (
    as_json,
    gold_answers,
    power_records,
    scores_of,
    without,
    zhengming_files,
)

ACLUE = 'Question,A,B,C,D,Answer\n"东\u2f45指\n哪里？",日出处,"日落\n处",\u2ec4,南,A\n'
CLOZE = "1 ||| 小猫 爱 吃 鱼 。\n2 ||| XXXXX 爱 吃 鱼 。 ||| 小猫\n"
NER = "清 B_Time\n晨 I_Time\n  O\n我 B_Person\n\n风 B_Physical\n停 O\n"
PAIRS = "古文：家贫。\n现代文：家里穷。\n\n"
AUTHORS = '{"author": "甲", "text": "灯油将尽了。"}\n{"author": "乙", "text": "高粱红了。"}\n'
CEVAL = "id,question,A,B,C,D,answer\n0,导体是,铜,木,纸,布,A\n"
SAMPLES = {
    "aclue": ACLUE,
    "cloze": CLOZE,
    "ner": NER,
    "classical-modern": PAIRS,
    "authors": AUTHORS,
    "csv": CEVAL,
}


@pytest.fixture
def imported(tmp_path):
    def run(name, files, preset="zhengming", task=None, **dealing):
        """`files` is one file's content, or a folder's by path."""
        for path, content in (files if isinstance(files, dict) else {"file": files}).items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(content.encode() if isinstance(content, str) else content)
        path = tmp_path if isinstance(files, dict) else tmp_path / "file"
        source = DataFile(path, IMPORTERS.get(name), task)
        spec = spec_from({"preset": preset})
        contest, findings = new_contest("c", spec, [source], Dealing(**{"seed": 1} | dealing))
        return contest, "\n".join(found.message for found in findings)

    return run


def items_of(contest):
    return [item for _, item in contest.items()]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gb18030", "utf-16"])
@pytest.mark.parametrize("name", IMPORTERS)
def test_every_format_reads_the_same_in_any_encoding(imported, name, encoding):
    resaved = SAMPLES[name].replace("\n", "\r\n").encode(encoding)
    assert items_of(imported(name, resaved)[0]) == items_of(imported(name, SAMPLES[name])[0])


@pytest.mark.parametrize("name", IMPORTERS)
def test_a_file_in_another_format_is_refused(imported, name):
    with pytest.raises(ContestError, match=f"format of --{name}"):
        imported(name, "只是一段普通的话\n另一段普通的话\n")


def test_aclue_has_one_line_an_option_and_no_radicals(imported):
    more = "重复,甲,乙,丙,丁,B\n重复,甲,乙,丙,丁,B\n缺项,甲,,丙,丁,A\n错误,甲,乙,丙,丁,E\n"
    contest, said = imported("aclue", {"data/test/常识.csv": ACLUE + more, "README.md": "x"})
    first, _ = items_of(contest)
    assert (first.id, first.answer, first.extra) == ("ACLUE0", "A", {"subject": "常识"})
    assert first.text == "东方指\n哪里？\nA,日出处\nB,日落 处\nC,西\nD,南"
    assert first.query.endswith(f"Text:{first.text}\nAnswer:")
    for reason in ("repeats an earlier one", "options is empty", "“E” is not allowed"):
        assert reason in said


def test_cloze_joins_its_lines_and_skips_items_without_a_blank(imported):
    contest, said = imported("cloze", CLOZE + "1 ||| 童年 很 短 。\n2 |||  ||| 童年\n1 ||| 未完\n")
    (item,) = items_of(contest)
    assert (item.text, item.answer) == ("小猫 爱 吃 鱼 。XXXXX 爱 吃 鱼 。", "小猫")
    assert "skipped 2 (such as file:3, file:5)" in said


def test_ner_translates_types_and_keeps_sentences_without_entities(imported):
    contest, said = imported("ner", NER + "\n坏掉的一行\n")
    first, second = items_of(contest)
    assert (first.text, first.answer) == ("清晨 我", "清晨,时间 我,人物")
    assert (second.tags, second.answer) == (("O", "O"), "")
    assert "changed 1 (such as file:6)" in said
    assert "skipped 1 (such as file:9)" in said


def test_classical_modern_takes_the_bitext_files_of_the_upstream_tree(imported):
    odd = "古文：同。\n现代文：同。\n\n古文：没有译文。\n\n古文：子曰。\n现代文：孔子说。\n"
    files = {"双语数据/书/章/bitext.txt": PAIRS + odd, "双语数据/书/章/source.txt": "家贫。"}
    contest, said = imported("classical-modern", files)
    assert [item.answer for item in items_of(contest)] == ["家里穷。", "孔子说。"]
    assert "same as its source" in said
    assert "one side" in said
    assert "source.txt" not in said


def test_text_files_are_cut_into_sentences_whose_order_tells_nothing(imported):
    files = {
        f"{author}.txt": "".join(f"这是写在{place}的第{n}个句子。" for n in range(10, 30))
        for author, place in (("张三", "北方"), ("李四", "南方"))
    }
    files["张三.txt"] += "太短。张三在这句话里写出了自己的名字。"
    contest, said = imported("authors", files)
    answers = [item.answer for item in items_of(contest)]
    assert Counter(answers) == {"张三": 20, "李四": 20}
    assert len(set(answers[:20])) == 2
    assert "Choices:张三、李四" in items_of(contest)[0].query
    assert "author's name" in said
    assert "10 to 120" in said


def test_one_author_is_too_few(imported):
    with pytest.raises(ContestError, match="two or more"):
        imported("authors", AUTHORS.splitlines()[0])


def test_ceval_and_cmmlu_files_become_numbered_power_questions(imported):
    files = {"a.csv": CEVAL, "b.csv": ",Question,A,B,C,D,Answer\n0,绝缘体是,铜,铁,瓷,铝,c\n"}
    contest, said = imported("csv", files | {"c.csv": "name,size\nx,1\n"}, "power-qa")
    assert [(i.written_id, i.answer) for i in items_of(contest)] == [(0, "A"), (1, "C")]
    assert list(contest.spec.tasks) == ["single"]
    assert "No items were given for Multiple choice (multi), Free answer (free)" in said
    assert "files skipped: 1 (such as c.csv)" in said


def test_a_csv_may_fill_another_task_and_may_lack_answers(imported):
    contest, said = imported("csv", "question,A,B,C,D\n导体有,铜,铝,纸,布\n", "power-qa", "多选")
    assert (list(contest.tasks), contest.has_key) == (["multi"], False)
    assert "without an answer: 1" in said


@pytest.mark.parametrize(
    ("preset", "task", "expected"),
    [
        ("power-qa", None, "No task of this preset"),
        ("zhengming", "ACLUE", "It can fill LitNRE"),
        ("zhengming", "LitNER", "Did you mean LitNRE"),
    ],
)
def test_a_format_must_fit_its_task(imported, preset, task, expected):
    with pytest.raises(ContestError, match=expected):
        imported("ner", NER, preset, task)


def test_key_files_are_found_by_any_of_their_tasks_names_and_keep_their_order(imported):
    key = zhengming_files()
    files = {"data/aclue.JSON": key["ACLUE.json"], "ZM_readcom.jsonl": key["ReadCom.json"]}
    contest, said = imported("key", {n: as_json(r) for n, r in files.items()} | {"notes.doc": "x"})
    assert list(contest.spec.tasks) == ["ACLUE", "ReadCom"]
    assert [i.id for i in contest.tasks["ACLUE"].items] == [r["id"] for r in key["ACLUE.json"]]
    assert "notes.doc" in said
    assert "repeated scores can reveal" in said


def test_a_wrong_key_is_an_error_in_the_organisers_own_file(imported, tmp_path):
    with pytest.raises(ContestError) as raised:
        imported("key", as_json([power_records()[0] | {"answer": "E"}]), "power-qa")
    assert raised.value.findings[0].file == str(tmp_path / "file")


@pytest.mark.parametrize("name", ["csv", "key"])
def test_practice_items_come_on_top_of_the_size(imported, name):
    records = [
        without(power_records(), "split")[0] | {"id": n, "question": n} for n in range(1, 31)
    ]
    lines = "\n".join(json.dumps(record) for record in records)
    contest, said = imported(name, lines, "power-qa", sizes={"single": 10}, practice=3)
    assert Counter(item.split for item in items_of(contest)) == {"A": 5, "B": 5, "practice": 3}
    assert "fewer" not in said
    assert "fewer than the 50" in imported(name, lines, "power-qa", sizes={"single": 50})[1]


def test_the_split_is_unpredictable_unless_seeded(imported):
    rows = "question,A,B,answer\n" + "".join(f"第{n}题,是,否,A\n" for n in range(80))
    first, second, seeded, again = (
        items_of(imported("csv", rows, "power-qa", seed=seed)[0]) for seed in (None, None, 7, 7)
    )
    assert first != second
    assert seeded == again


def test_the_public_sets_fill_four_tasks_at_official_size(shared):
    folders = {"aclue": "aclue", "cloze": "cloze-cft", "ner": "literature-ner"}
    folders["authors"] = "authorship-public-domain"
    sources = [DataFile(shared / "data/sources" / f, IMPORTERS[n]) for n, f in folders.items()]
    spec = spec_from({"preset": "zhengming"})
    sizes = {name: task.official_size for name, task in spec.tasks.items()}
    contest, _ = new_contest("c", spec, sources, Dealing(sizes, seed=1))
    assert [len(task.items) for task in contest.tasks.values()] == [2000, 2000, 2750, 2000]
    assert scores_of(contest, gold_answers(contest))["corrected"].total == pytest.approx(100)


@pytest.mark.parametrize(
    ("name", "path", "preset", "count"),
    [
        ("classical-modern", "classical-modern", "zhengming", 6241),
        ("csv", "ceval-electrical", "power-qa", 42),
        ("csv", "cmmlu-electrical", "power-qa", 177),
        ("key", "power-contest/set-a", "power-qa", 320),
        ("key", "power-contest/set-b", "power-qa", 320),
    ],
)
def test_the_other_public_sets_import_whole(shared, name, path, preset, count):
    source = DataFile(shared / "data/sources" / path, IMPORTERS.get(name))
    contest, _ = new_contest("c", spec_from({"preset": preset}), [source], Dealing(seed=1))
    assert len(items_of(contest)) == count
