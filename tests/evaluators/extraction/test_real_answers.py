"""The readers on third-party data, where it is at hand."""

import json
import random
import zipfile

import pytest

from evaluators.extraction.entities import official_spans, stated_entities, tagged_spans
from evaluators.extraction.exact import normalised
from evaluators.extraction.labels import first_occurring, stated_label
from evaluators.extraction.letters import stated_letters

TYPES = {
    "Time": "时间",
    "Person": "人物",
    "Organization": "机构",
    "Thing": "事物",
    "Abstract": "出版物名",
    "Metric": "数量词",
    "Location": "地点",
}


@pytest.fixture(params=["gold.zip", "noisy.zip"])
def case(request, shared):
    """For a task: its (record, output) pairs, and a metric's expected value in each profile."""
    folder = shared / "conformance" / "zhengming"
    expected = json.loads((folder / "expected.json").read_bytes())[request.param]

    def load(task, metric):
        records = json.loads((folder / "data" / f"{task}.json").read_bytes())
        random.Random(42).shuffle(records)
        with zipfile.ZipFile(folder / "submissions" / request.param) as archive:
            rows = json.loads(archive.read(f"{task}.json"))
        values = [expected[p]["tasks"][task]["metrics"][metric] for p in ("official", "corrected")]
        pairs = [(records[row["doc_id"]], row["logit_0"]) for row in rows]
        return pairs, pytest.approx(values, abs=1e-9)

    return load


@pytest.mark.parametrize("task", ["CritBias", "ACLUE", "AuthIDE"])
def test_label_accuracy_conforms(case, task):
    pairs, expected = case(task, "acc")
    assert [
        sum(read(output, record["choices"]) == record["answer"] for record, output in pairs)
        / len(pairs)
        for read in (first_occurring, stated_label)
    ] == expected


@pytest.mark.parametrize("task", ["CritPred", "ReadCom"])
def test_exact_match_conforms(case, task):
    pairs, expected = case(task, "em")
    assert [
        sum(form(output) == form(record["answer"]) for record, output in pairs) / len(pairs)
        for form in (str.strip, normalised)
    ] == expected


def test_entity_f1_conforms(case):
    pairs, expected = case("LitNRE", "entity_f1")
    official = corrected = official_size = corrected_size = 0
    for record, output in pairs:
        text, gold = record["text"], tagged_spans(record["label"])
        spans = official_spans(output, text)
        official += len(set(spans) & set(gold))
        official_size += len(spans) + len(gold)
        named = [(text[start:end], kind) for start, end, kind in gold]
        stated = stated_entities(output, list(TYPES.values()))
        hits = sum(pair in stated for pair in named)
        corrected += hits
        corrected_size += hits + len(stated - set(named)) + len(gold)
    assert [2 * official / official_size, 2 * corrected / corrected_size] == expected


@pytest.mark.parametrize(("name", "count"), [("test.txt", 2837), ("validation.txt", 1595)])
def test_gold_entities_read_back(shared, name, count):
    corpus = (shared / "data" / "sources" / "literature-ner" / name).read_text(encoding="utf-8")
    sentences = [block.split("\n") for block in corpus.strip("\n").split("\n\n")]
    assert len(sentences) == count
    for lines in sentences:
        text = "".join(line[0] for line in lines)
        spans = tagged_spans([line[2:] for line in lines])
        gold = [(text[start:end], TYPES[kind]) for start, end, kind in spans if kind in TYPES]
        answer = " ".join(map(",".join, gold))
        assert stated_entities(answer, list(TYPES.values())) == set(gold)
        assert stated_entities(answer, list(TYPES.values()), text) == set(gold)


def test_stated_letters_agree_with_the_model_labelled_outputs(shared):
    path = shared / "data" / "model-outputs" / "model_labelled.jsonl"
    rows = [json.loads(line) for line in path.read_bytes().splitlines()]
    agreed = 0
    for row in rows:
        options = row.get("options") or dict.fromkeys("ABCD", "")
        stated = stated_letters(row["output"], options, row["kind"] == "multi")
        assert stated in (set(row["intended"]), set()), row["id"]
        agreed += stated == set(row["intended"])
    assert agreed / len(rows) >= 0.95
