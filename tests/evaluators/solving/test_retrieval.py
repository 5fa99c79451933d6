from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import retrieval as benchmark
from evaluators.errors import JinbangError
from evaluators.solving.passages import PASSAGE_CHARACTERS, Passage, read_passages, split_passages
from evaluators.solving.retrieval import Retriever, terms

NOTES = Path(__file__).resolve().parents[3] / "examples" / "notes"


def test_terms_are_characters_words_numbers_and_their_pairs():
    assert terms("１０.5kV____电压？") == ["10.5", "kv", "电", "压", "10.5 kv", "kv 电", "电 压"]


def test_the_demo_notes_answer_a_question():
    best = Retriever.from_folder(str(NOTES)).search("异步电动机的转差率是什么？", 2)
    assert len(best) == 2
    assert best[0].source == "machines.md" and "转差率" in best[0].text


def test_nothing_is_found_without_a_term_in_common():
    retriever = Retriever([Passage("变压器"), Passage("……")])
    assert retriever.search("zebra") == retriever.search("？？") == []
    assert retriever.search("变压", 5) == [Passage("变压器")]
    assert Retriever([Passage("……")]).search("变压") == []


def test_a_passage_is_found_by_the_headings_above_it():
    passages = split_passages("# 甲\n## 避雷器\n限制过电压\n```\n# 注释\n```\n## 乙\n其他")
    assert [p.headings for p in passages] == [("甲", "避雷器"), ("甲", "乙")]
    assert "# 注释" in Retriever(passages).search("避雷器")[0].text


@given(st.lists(st.sampled_from(["电" * 170, "。", "”", "\n", "\n\n", "a. ", " "]), max_size=30))
def test_splitting_loses_no_text_and_keeps_passages_short(parts):
    passages = [passage.text for passage in split_passages("".join(parts))]
    assert "".join("".join(passages).split()) == "".join("".join(parts).split())
    assert all(0 < len(passage) <= PASSAGE_CHARACTERS for passage in passages)


def test_a_folder_is_read_in_any_usual_encoding_without_its_hidden_files(tmp_path):
    for name, encoding in [("b/一.TXT", "gbk"), ("a.md", "utf-8-sig"), (".git/x.md", "utf-8")]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("继电保护的基本要求", encoding=encoding)
    (tmp_path / "scan.pdf").write_bytes(b"%PDF")
    found = [(passage.source, passage.text) for passage in read_passages(tmp_path)]
    assert found == [("a.md", "继电保护的基本要求"), ("b/一.TXT", "继电保护的基本要求")]


def test_a_folder_without_text_is_an_error(tmp_path):
    with pytest.raises(JinbangError, match=r"no text in .*nowhere"):
        read_passages(tmp_path / "nowhere")


def test_recall_on_eleqa(shared):
    questions = benchmark.read_questions(shared / "data" / "sources" / "eleqa")
    recalls = benchmark.recalls(benchmark.jinbang, questions)
    assert all(recalls[kind] >= target for kind, target in benchmark.TARGETS.items()), recalls
