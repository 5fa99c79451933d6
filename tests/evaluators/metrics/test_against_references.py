"""Each model-free metric beside scikit-learn, seqeval or a plain reference."""

import unicodedata
import warnings
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics import f1_score as seqeval_f1
from sklearn.metrics import accuracy_score, f1_score, matthews_corrcoef

from tests.support.tiny_contests import OPTIONS, TYPES, metrics_of

LABELS = ["消极", "中性", "积极"]
LABEL = {"kind": "label", "metrics": ["acc", "weighted_f1", "macro_f1", "mcc"]}
ENTITIES = {"kind": "entities", "metrics": ["entity_f1"], "entity_types": TYPES}
TAGS = ["O", *(f"{place}-{kind}" for place in "BI" for kind in TYPES[:2])]
# No character repeats, so a name stands for exactly one span.
SENTENCE = "天地玄黄宇宙洪荒。"


@given(
    st.lists(st.tuples(st.sampled_from(LABELS), st.sampled_from([*LABELS, "无"])), min_size=1),
    st.sampled_from(["official", "corrected"]),
)
def test_classification_matches_scikit_learn(pairs, profile):
    gold, predicted = zip(*pairs, strict=True)
    with warnings.catch_warnings(action="ignore"):
        expected = {
            "acc": accuracy_score(gold, predicted),
            "weighted_f1": f1_score(gold, predicted, labels=sorted(set(gold)), average="weighted"),
            "macro_f1": f1_score(gold, predicted, labels=sorted(set(gold)), average="macro"),
            "mcc": matthews_corrcoef(gold, predicted),
        }
    records = [{"choices": LABELS, "answer": label} for label in gold]
    assert metrics_of(LABEL, records, predicted, profile) == pytest.approx(expected, abs=1e-12)


def test_only_the_official_profile_reads_the_a_of_answer():
    records = [{"choices": list("ABCD"), "answer": "C"}]
    assert metrics_of(LABEL, records, ["Answer: C"], "official")["acc"] == 0
    assert metrics_of(LABEL, records, ["Answer: C"], "corrected")["acc"] == 1


def named(tags):
    from seqeval.metrics.sequence_labeling import get_entities

    return [f"{SENTENCE[start : last + 1]},{kind}" for kind, start, last in get_entities(tags)]


tag_rows = st.lists(st.sampled_from(TAGS), min_size=8, max_size=8).map(lambda tags: [*tags, "O"])


@given(st.lists(st.tuples(tag_rows, tag_rows), min_size=1, max_size=6))
def test_entity_f1_matches_seqeval(pairs):
    gold, predicted = map(list, zip(*pairs, strict=True))
    records = [{"text": SENTENCE, "label": tags} for tags in gold]
    answers = [" ".join(named(tags)) for tags in predicted]
    expected = seqeval_f1(gold, predicted, zero_division=0)
    assert metrics_of(ENTITIES, records, answers)["entity_f1"] == pytest.approx(expected)


@given(st.lists(st.tuples(tag_rows, st.integers(0, 6)), min_size=1, max_size=6))
def test_official_entity_f1_matches_seqeval_on_answers_of_one_entity(pairs):
    gold = [tags for tags, _ in pairs]
    predicted = [["O"] * at + ["B-时间", "I-时间"] + ["O"] * (7 - at) for _, at in pairs]
    records = [{"text": SENTENCE, "label": tags} for tags in gold]
    found = metrics_of(ENTITIES, records, [named(tags)[0] for tags in predicted], "official")
    assert found["entity_f1"] == pytest.approx(seqeval_f1(gold, predicted, zero_division=0))


def test_a_name_said_once_hits_each_of_its_gold_entities():
    records = [{"text": "我等我", "label": ["B_人物", "O", "B_人物"]}]
    assert metrics_of(ENTITIES, records, ["我,人物"])["entity_f1"] == 1
    assert metrics_of(ENTITIES, records, ["我,人物 等,时间 等,时间"])["entity_f1"] == 0.8


@pytest.mark.parametrize(
    ("answer", "official", "corrected"),
    [(" 《边城》\n", 1, 1), ("边城", 0, 1), ("答案：《边 城》。", 0, 1), ("《围城》", 0, 0)],
)
def test_exact_match(answer, official, corrected):
    task, records = {"kind": "text", "metrics": ["em"]}, [{"answer": "《边城》"}]
    assert metrics_of(task, records, [answer], "official") == {"em": official}
    assert metrics_of(task, records, [answer], "corrected") == {"em": corrected}


def test_credit_for_every_pair_of_option_sets():
    sets = [set(chosen) for size in range(5) for chosen in combinations("ABCD", size)]
    task = {"kind": "multiple_choice", "metrics": ["credit"]}
    for right, chosen in product(sets[1:], sets):
        records = [OPTIONS | {"answer": "".join(right)}]
        expected = 0 if chosen - right else len(chosen) / len(right)
        assert metrics_of(task, records, ["、".join(chosen)], "official") == {"credit": expected}


def test_prose_earns_no_official_credit():
    task, records = {"kind": "single_choice", "metrics": ["credit"]}, [OPTIONS | {"answer": "B"}]
    assert metrics_of(task, records, ["答案是B"], "official") == {"credit": 0}
    assert metrics_of(task, records, ["答案是B"], "corrected") == {"credit": 1}


def common_subsequence(left, right):
    row = [0] * (len(right) + 1)
    for character in left:
        above, row = row, [0]
        for column, other in enumerate(right):
            row.append(above[column] + 1 if character == other else max(row[-1], above[column + 1]))
    return row[-1]


texts = st.text("电压流A1Ａ１𠮷 \n", max_size=90)


@given(texts.filter(str.strip), texts)
def test_rouge_l_matches_the_textbook_table(reference, answer):
    left, right = ("".join(unicodedata.normalize("NFKC", t).split()) for t in (reference, answer))
    common = common_subsequence(left, right)
    expected = {"f1": 2 * common / (len(left) + len(right)), "recall": common / len(left)}
    for variant, value in expected.items():
        task = {"kind": "text", "metrics": ["rouge_l"], "rouge": variant}
        found = metrics_of(task, [{"answer": reference}], [answer])
        assert found["rouge_l"] == pytest.approx(value)
