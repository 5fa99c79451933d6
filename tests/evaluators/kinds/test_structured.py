"""Numbers, sets, tuples and JSON values: as keys, uploads and models write them."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluators import ContestError
from evaluators.explaining.explanation import explain_reply
from evaluators.items import as_text
from tests.support.tiny_contests import OPTIONS, metrics_of, one_task

NUMBER = {"kind": "number", "metrics": ["within"]}
SET = {"kind": "set", "metrics": ["acc", "f1"]}
MOODS = SET | {"labels": ["喜", "愤怒", "悲伤"]}
VECTOR = MOODS | {"indicators": True}
TUPLES = {"kind": "tuples", "parts": ["head", "link", "tail"], "metrics": ["acc", "f1"]}
IN_TEXT = TUPLES | {"separator": " [SEP] ", "part_separator": " | ", "end": " [END]"}
JSON = {"kind": "json", "metrics": ["acc"]}
TWO = [["猫", "吃", "鱼"], ["牛", "吃", "草"]]
TWO_IN_TEXT = "猫 | 吃 | 鱼 [SEP] 牛 | 吃 | 草 [END]"


def loaded(task, key):
    found = one_task(task, [{"answer": key}]).tasks["T"]
    return found.kind, found.items[0]


def judged(task, key, answer, profile="corrected"):
    """The task's last metric, and the name of the answer's fault."""
    kind, item = loaded(task, key)
    value = metrics_of(task, [{"answer": key}], [answer], profile)[task["metrics"][-1]]
    fault = kind.fault(item, answer, profile)
    return value, fault and fault[1].partition(".")[2]


@pytest.mark.parametrize(
    ("task", "key", "answers"),
    [
        (NUMBER, "1,200", [1200, 1200.0, " 1.2e3", "１２００", [1200]]),
        (NUMBER, -0.75, ["-3/4", "−75%", "-.75"]),
        (SET, ["雨", 1], [["1", "雨", "雨"], [1.0, " 雨"], "['雨', 1]", '["雨", 1]']),
        (SET | {"separator": ";"}, "New York; 雨", ["雨;New York;", ["雨", "New York"]]),
        (SET | {"separator": " ", "empty": "无", "metrics": ["acc"]}, "无", [[], "无", "[]"]),
        (VECTOR, [1, 0, 1], [[1.0, False, "1"], "1,0,1", ["悲伤", "喜"], {"喜": 1, "悲伤": True}]),
        (TUPLES, TWO, [TWO[::-1] * 2, str([tuple(row) for row in TWO])]),
        (TUPLES, [["猫", 1, [2]]], [{"tail": [2], "link": 1.0, "head": "猫"}, ["猫", "1", [2]]]),
        (IN_TEXT, TWO_IN_TEXT, ["牛|吃|草[SEP]猫|吃|鱼", TWO, ["猫|吃|鱼", "牛|吃|草"]]),
        (JSON, {"a": [1, None], "b": 0}, [{"b": 0.0, "a": [1, None]}, "{'a': [1, None], 'b': 0}"]),
    ],
)
def test_an_answer_may_be_written_in_any_usual_way(task, key, answers):
    kind, item = loaded(task, key)
    for answer in answers:
        assert judged(task, key, answer, "official") == (1, None), answer
    typed = kind.read_key(kind.typed_key(item.text, kind.written(item)), item.text)
    assert kind.same(item, typed["answer"], item.answer)


@pytest.mark.parametrize(
    ("task", "key", "answer", "value", "fault"),
    [
        *((NUMBER, 1, bad, 0, "not-finite") for bad in (math.nan, "inf", "1e999", True, "1 或 2")),
        (NUMBER, 1, 10**400, 0, "not-finite"),
        (NUMBER, 1, "约 1 米", 1, "numbers-in-prose"),
        (SET, ["雨", "雪"], "雨", 2 / 3, "not-sets"),
        (SET, ["雨"], {"雨": 1}, 0, "not-sets"),
        (MOODS, ["喜"], ["喜", "乐"], 2 / 3, "unknown-labels"),
        (VECTOR, [1, 0, 0], [1, 0], 0, "unknown-labels"),
        (TUPLES, TWO, [TWO[0], ["牛", "吃"]], 1 / 2, "not-tuples"),
        (TUPLES, TWO, [TWO[0], [*TWO[1], "了"]], 1 / 2, "not-tuples"),
        (TUPLES, TWO, "猫吃鱼", 0, "not-tuples"),
        (TUPLES | {"allowed": {"link": "吃"}}, TWO, [["猫", "抓", "鱼"]], 0, "unknown-values"),
        (IN_TEXT, TWO, f"<think>猫 | 是 | 鱼</think>{TWO_IN_TEXT}", 1, "wrapped-answers"),
    ],
)
def test_a_malformed_answer_has_a_stated_score_and_a_warning(task, key, answer, value, fault):
    assert judged(task, key, answer) == (pytest.approx(value), fault)


def test_tuples_are_dropped_and_values_replaced_in_key_and_answer_alike():
    task = TUPLES | {"drop": {"head": -1}, "allowed": {"link": ["pos", "neg"]}, "otherwise": "?"}
    key = [[1, "pos", 2], [3, "doubt", 4], [-1, "pos", 5]]
    assert judged(task, key, [[3, "other", 4], [1, "pos", 2], [-1.0, "neg", 9]]) == (1, None)
    assert judged(task, key, [[3, "neg", 4], [1, "pos", 2]]) == (0.5, None)


@pytest.mark.parametrize(
    ("task", "key", "reply"),
    [
        (NUMBER, 18, "<think>3 + 4</think>9 × 2 = 18。"),
        (NUMBER, 4, "I would rate it 4 out of 5."),
        (NUMBER, -0.5, r"So $\boxed{-\frac{1}{2}}$, after 3 steps."),
        (NUMBER, 1200, "The answer is 1,200, since 2 × 600 is that."),
        (SET, ["雨", "雪"], '好的：\n```json\n["雨", "雪"]\n```'),
        (SET, ["雨", "雪", "雾"], "天气如下：\n1. 雨、雪\n2. 雾。"),
        (SET | {"separator": "; "}, "雨; 雪", "答案：雨;雪"),
        (MOODS, ["愤怒", "悲伤"], "这句话表达了愤怒和悲伤。"),
        (VECTOR, [0, 1, 0], "答案是愤怒。"),
        (VECTOR, [0, 0, 0], "标签为 [0, 0, 0]。"),
        (TUPLES, TWO, f"据[1]，三元组是 {TWO}。"),
        (TUPLES, [], "没有：[]"),
        (IN_TEXT, TWO_IN_TEXT, "结果如下：\n猫|吃|鱼\n牛 | 吃 | 草 [END] 解释 | 从 | 略"),
        (IN_TEXT, TWO_IN_TEXT, str(TWO)),
        (JSON, {"a": 1}, 'Here it is: {"a": 1}. Done.'),
    ],
)
def test_a_models_reply_becomes_what_the_key_would_hold(task, key, reply):
    kind, item = loaded(task, key)
    assert kind.upload_value(item, kind.extract(item, reply)) == key
    assert kind.upload_value(item, kind.packed(item, reply, raw=False)) == key


@pytest.mark.parametrize("task", [NUMBER, MOODS, TUPLES, IN_TEXT])
def test_a_refusal_is_unread(task):
    kind, item = loaded(task, None)
    assert kind.is_unread(item, kind.extract(item, "抱歉，我无法回答。"))


@pytest.mark.parametrize(
    ("task", "key", "hint"),
    [
        (NUMBER, "十", "not a finite number"),
        (SET, "雨;雪", "`separator`"),
        (SET, [0, 1, 0], "indicators: true"),
        (MOODS, [0, 1, 0], "indicators: true"),
        (MOODS, ["乐"], "Allowed: 喜"),
        (SET | {"indicators": True}, [], "indicators needs"),
        (TUPLES, TWO_IN_TEXT, "`part_separator`"),
        (TUPLES, [["猫", "鱼"]], "head, link, tail"),
        (TUPLES | {"parts": []}, TWO, "name the parts"),
        (TUPLES | {"drop": {"hed": 1}}, TWO, "Allowed: head"),
        (TUPLES | {"allowed": {"link": "抓"}}, TWO, "Allowed: 抓"),
        (TUPLES | {"otherwise": "?"}, TWO, "otherwise needs"),
    ],
)
def test_a_key_that_does_not_fit_is_told_what_to_set(task, key, hint):
    with pytest.raises(ContestError, match=hint):
        loaded(task, key)


STRICT = {"answer_form": "trimmed", "metrics": ["acc"]}
texts = st.lists(st.sampled_from([*"[]{}()'\",|1e-.A猫 \n", "[SEP]", "[END]"])).map("".join)
scalars = st.booleans() | st.integers() | st.floats() | texts
anything = st.recursive(
    scalars, lambda inner: st.lists(inner | st.none()) | st.dictionaries(texts, inner), max_leaves=6
)


@pytest.mark.parametrize(
    ("task", "record"),
    [
        (NUMBER | {"metrics": ["within", "mae", "spearman", "pearson"]}, {"answer": 1}),
        (VECTOR | {"average": "macro", "separator": ","}, {"answer": ["喜"]}),
        (SET, {"answer": ["猫"]}),
        (IN_TEXT | {"soft": "head"}, {"answer": TWO}),
        (TUPLES, {"answer": TWO}),
        (JSON, {"answer": [1]}),
        (STRICT | {"kind": "label", "labels": [0, 1]}, {"answer": 1}),
        (STRICT | {"kind": "multiple_choice", "index_from": 0}, OPTIONS | {"answer": [1]}),
    ],
)
def test_any_value_is_scored_explained_and_packed(task, record):
    contest = one_task(task, [record])
    found = contest.tasks["T"]
    kind, item = found.kind, found.items[0]

    @settings(max_examples=25)
    @given(anything)
    def holds(answer):
        for reading in explain_reply(contest.spec, found, item, answer).readings.values():
            assert 0 <= reading.mark <= 1 and math.isfinite(reading.score)
            assert reading.reason.render("zh") and reading.reason.render("en")
        assert (kind.fault(item, answer, "corrected") or ["warning"])[0] == "warning"
        written = kind.upload_value(item, kind.packed(item, answer, raw=False))
        assert as_text(kind.upload_value(item, written)) == as_text(written)

    holds()


def test_a_tuple_with_too_many_parts_may_still_be_dropped():
    assert judged(TUPLES | {"drop": {"head": -1}}, TWO, [*TWO, [-1, "吃", "鱼", "了"]]) == (1, None)


def test_dots_in_a_part_reach_into_objects():
    task = TUPLES | {"parts": ["head", "tail.@value"]}
    key = [{"head": "猫", "tail": {"@value": "鱼"}}]
    assert judged(task, key, [{"head": "猫", "tail": {"@value": "鱼", "at": 2}}]) == (1, None)
    assert judged(task, key, [{"head": "猫", "tail": {"@value": "草"}}]) == (0, None)
    assert judged(task, key, [{"head": "猫", "tail": "鱼"}]) == (0, "not-tuples")


def test_an_object_that_is_the_answer_keeps_its_answer_field():
    key, text = {"answer": "鱼"}, '{"answer": "鱼"}'
    kind, item = loaded(JSON, key)
    assert kind.packed(item, text, raw=False) == key
    assert judged(JSON, key, text) == (1, None)
