from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix

from benchmarks.simulated_teams import POWER_QA, ZHENGMING, Field, simulated_contest
from evaluators.contest.settings import with_changes
from evaluators.explaining.confusion import confusion
from evaluators.explaining.explanation import explain_item, explain_reply
from evaluators.explaining.outcomes import disagreement_mask, outcome_masks
from evaluators.kinds.kind import EntityMark
from evaluators.metrics.entity_f1 import EntityF1
from evaluators.metrics.overlap import common_subsequence, compared_characters
from evaluators.metrics.rouge import RougeL
from evaluators.scoring.measures import Measures
from evaluators.scoring.measuring import measure_task
from leaderboard.ui.tabs.item_cards import marked_pieces

SIZE = 14
CONTESTS = {
    task: simulated_contest(preset, dict.fromkeys(sizes, SIZE))
    for preset, sizes in {"power-qa": POWER_QA, "zhengming": ZHENGMING}.items()
    for task in sizes
}


def parts(name, row=0):
    contest = CONTESTS[name]
    return contest.spec, contest.tasks[name], contest.tasks[name].items[row]


@pytest.mark.parametrize(
    ("task", "row", "answer", "profile", "read", "outcome", "said"),
    [
        ("ACLUE", 2, "Answer: C", "corrected", "C", "right", "Read as C, which is the reference"),
        ("ACLUE", 2, "Answer: C", "official", "A", "wrong", "contains A, C (ignoring case)"),
        ("ACLUE", 2, "A或C", "corrected", None, "unread", "exactly one of A, B, C, D"),
        ("AuthIDE", 0, "老舍", "official", None, "unread", "None of 鲁迅, 莫言 occurs"),
        ("ACLUE", 2, " \n", "corrected", None, "empty", "No answer"),
        ("CritPred", 1, "答案：《词1》", "corrected", "词1", "right", "equals the reference"),
        ("CritPred", 1, "《词1》", "official", "《词1》", "wrong", "whitespace at either end"),
        ("multi", 1, "c、b a", "official", "ABC", "right", "Chose A, B, C, exactly"),
        ("multi", 1, "A、C", "official", "AC", "partial", "left out B, so it earns 2/3"),
        ("multi", 1, "A、D", "official", "AD", "wrong", "Chose D, but the reference is A, B, C"),
        ("single", 0, "我选A", "official", None, "unread", "option letters (A, B, C, D)"),
        ("free", 0, "一 丁x", "official", "一 丁x", "partial", "2 × 2 / (40 + 3) = 0.093"),
        ("free", 0, "x", "official", "x", "wrong", "= 0.000"),
        (
            "LitNRE",
            0,
            "清明,时间 人们,人物",
            "corrected",
            "清明,时间 人们,人物",
            "partial",
            "2 of 3",
        ),
        ("LitNRE", 0, "清明,时间 人们,人物", "official", "清明,时间 人们", "wrong", "first ASCII"),
        ("LitNRE", 0, "不知道", "corrected", None, "unread", "pair could be read"),
    ],
)
def test_what_was_read_and_why(task, row, answer, profile, read, outcome, said):
    reading = explain_reply(*parts(task, row), answer).readings[profile]
    assert (reading.read, reading.outcome) == (read, outcome)
    assert said in reading.reason.render("en")
    assert "。" in reading.reason.render("zh")


def test_prose_for_a_choice_and_rouge_recall():
    spec, task, item = parts("single")
    both = with_changes(spec, {"profiles": ["official", "corrected"]})
    explanation = explain_reply(both, task, item, "答案是A")
    assert explanation.profiles_disagree
    assert explanation.readings["corrected"].outcome == "right"
    assert "not clearly" in str(
        explain_reply(both, task, item, "难说").readings["corrected"].reason
    )
    spec, task, item = parts("free")
    recall = replace(task, metrics=(RougeL(rouge="recall"),))
    reading = explain_reply(spec, recall, item, "一丁").readings["official"]
    assert "2 / 40 = 0.050" in str(reading.reason)


@pytest.mark.parametrize("name", CONTESTS)
def test_masks_agree_with_each_items_explanation(name):
    spec, task, _ = parts(name)
    field = Field(CONTESTS[name], np.random.default_rng(0))
    answers = field.answers(0)[name] | {f"{name}0": "", f"{name}1": "嗯", f"{name}2": "Answer: C"}
    measures = field.measures({name: answers})[name]
    disagreeing = disagreement_mask(task, measures, spec.profiles)
    masks = {p: outcome_masks(task, answers, measures, p) for p in spec.profiles}
    for place, item in enumerate(task.items):
        explanation = explain_item(spec, task, item, answers[item.id], measures)
        assert explanation.profiles_disagree == disagreeing[place]
        for profile, reading in explanation.readings.items():
            assert [o for o, mask in masks[profile].items() if mask[place]] == [reading.outcome]
            assert reading.mark == measures.item_scores(task, profile)[place]
        if not task.model_metrics:
            assert explanation == explain_reply(spec, task, item, answers[item.id])


def test_model_metrics_are_explained_from_stored_numbers():
    spec, task, item = parts("ClaTrans")
    stored = {"bertscore_f1": np.full((SIZE, 1), 0.75), "bartscore": np.full((SIZE, 1), -3.0)}

    def reading(answer):
        return explain_item(spec, task, item, answer, Measures(stored)).readings["corrected"]

    assert [reading(a).outcome for a in ("译", item.answer, "")] == ["partial", "right", "empty"]
    assert "0.750 out of 1. BARTScore" in str(reading("译").reason)
    assert "empty text like any other, here at -3.000" in str(reading("").reason)


def test_absent_tasks_withdrawn_items_and_sentences_without_entities():
    spec, task, item = parts("LitNRE")
    gone, bare = replace(item, withdrawn=True), replace(task.items[1], tags=("O",) * 11)
    task = replace(task, items=(gone, bare))
    measures = measure_task(spec, task, {})

    def reason(item, measures):
        return str(explain_item(spec, task, item, "", measures).readings["official"].reason)

    masks = outcome_masks(task, {}, measures, "corrected")
    assert {o: mask.tolist() for o, mask in masks.items() if mask.any()} == {"right": [False, True]}
    assert outcome_masks(task, {}, None, "corrected")["empty"].tolist() == [False, True]
    assert not disagreement_mask(task, None, spec.profiles).any()
    assert "withdrawn" in reason(gone, measures)
    assert "no entities" in reason(bare, measures)
    assert "leaves out this task" in reason(bare, None)


def test_entities_are_marked_in_the_text():
    _, task, item = parts("LitNRE")
    marks = task.kind.entities(item, "清明,时间 在杭,地点 苏州,地点", "corrected")
    assert marks == [
        EntityMark("清明", "时间", "hit", (0, 2)),
        EntityMark("人们", "人物", "missed", (3, 5)),
        EntityMark("在杭", "地点", "false_alarm", (5, 7)),
        EntityMark("杭州", "地点", "missed", (6, 8)),
        EntityMark("苏州", "地点", "false_alarm", None),
    ]
    pieces = marked_pieces(item.text, marks)
    assert "".join(text for text, _ in pieces) == item.text
    assert dict(pieces)["杭"] == marks[2:4]


@given(
    st.lists(st.sampled_from(["清明", "杭州", "们", ",时间", ",地点", "，人物", " ", "\n", ";"]))
)
def test_entity_marks_are_what_the_metric_counts(words):
    _, task, item = parts("LitNRE")
    for profile in ("official", "corrected"):
        counts = Counter(m.status for m in task.kind.entities(item, "".join(words), profile))
        (row,) = EntityF1().measure(task, [item], ["".join(words)], profile)
        assert [counts["hit"], counts["false_alarm"], counts["missed"]] == row.tolist()


def test_the_common_subsequence_lies_on_the_original_characters():
    overlap = common_subsequence("电压 为２２０㎸。", "约220 kV的电")
    assert (overlap.common, overlap.reference_length, overlap.answer_length) == (5, 9, 8)
    assert overlap.in_reference == [(4, 8)]
    assert overlap.in_answer == [(1, 4), (5, 7)]


AWKWARD = st.text("ae电 \n\u3000\u0301\u0323Ａ㎸ﬁ¨ｶﾞ\u1100\u1161\u11a8\u0f73😀")


@given(AWKWARD, AWKWARD)
@example("", "")
@example("\u1100\u1161\u11a8 e\u0301ｶﾞ", "각éガ")
def test_the_marked_stretches_hold_the_whole_common_subsequence(reference, answer):
    overlap = common_subsequence(reference, answer)
    marked = (
        "(".join(reference[start:end] for start, end in overlap.in_reference),
        ")".join(answer[start:end] for start, end in overlap.in_answer),
    )
    assert common_subsequence(*marked).common == overlap.common
    itself = common_subsequence(answer, answer).in_answer
    assert "".join(compared_characters(answer[a:b]) for a, b in itself) == compared_characters(
        answer
    )


def test_the_confusion_matrix_is_scikit_learns_and_names_no_hidden_label():
    spec, task, item = parts("CritBias")
    hidden = replace(item, id="hidden", choices=("密", "积极"), answer="密")
    answers = {i.id: ("积极", "消极", "中性", "嗯")[i.row % 4] for i in task.items}
    whole = replace(task, items=(*task.items, hidden))
    found = confusion(
        whole, measure_task(spec, whole, answers), "corrected", np.arange(SIZE + 1) < SIZE
    )
    gold = [i.answer for i in task.items]
    expected = confusion_matrix(gold, list(answers.values()), labels=[*task.labels, "嗯"])
    assert found.labels == list(task.labels)
    assert (found.counts, found.unread) == (expected[:3, :3].tolist(), expected[:3, 3].tolist())
