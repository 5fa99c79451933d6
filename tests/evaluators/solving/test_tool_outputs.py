"""What lm-eval, OpenCompass, LLaMA-Factory and batch APIs write, as `pack` reads it."""

import json

import pytest

from evaluators import Rejected
from evaluators.solving.packing import pack_answers
from evaluators.solving.raw_outputs import read_outputs
from tests.support.tiny_contests import contest_of, without
from tests.support.tool_outputs import (
    batch_request,
    batch_result,
    chat,
    compass,
    factory,
    generated,
    weighed,
    write,
)

# The ids are not in the key's order, so a join by position would show.
RECORDS = [
    {"id": key, "question": question, **dict(zip("ABCD", options.split(), strict=True))}
    | {"answer": "D"}
    for key, question, options in [
        (2, "哪一条河流最后注入渤海？", "黄河 长江 珠江 湘江"),
        (0, "哪一种乐器要用弓来演奏？", "笛子 二胡 唢呐 编钟"),
        (1, "哪一种植物在冬天开花？", "荷花 桂花 腊梅 牡丹"),
    ]
]
QUIZ = {"upload": {"format": "jsonl"}, "tasks": {"quiz": {"kind": "single_choice"}}}
QUIZ["tasks"]["quiz"]["metrics"] = ["credit"]
CONTEST = contest_of(QUIZ, {"quiz.json": RECORDS})
PROMPTS = [f"问题：{item.question()}\n答案：" for item in CONTEST.tasks["quiz"].items]
PAIRS = list(zip(PROMPTS, "ABC", strict=True))
ANSWERS = {"2": "A", "0": "B", "1": "C"}


def read(path, contest=CONTEST):
    outputs = read_outputs(contest, path, path / "packed")
    warnings = [found.code for found in outputs.findings if found.level == "warning"]
    return next(iter(outputs.answers.values())), warnings


def refusal(path, contest=CONTEST):
    with pytest.raises(Rejected) as refused:
        read(path, contest)
    return refused.value.findings[0]


@pytest.mark.parametrize("docs", [RECORDS, without(RECORDS, "id")])
def test_a_folder_from_lm_eval_gives_the_raw_replies_whatever_the_filters(docs, tmp_path):
    rows = [
        generated(n, docs[n], prompt, reply, filter_name=name, filtered=filtered)
        for name, filtered in (("strict-match", "[invalid]"), ("flexible-extract", "D"))
        for n, (prompt, reply) in enumerate(PAIRS)
    ]
    write(tmp_path / "m/samples_quiz_2025-01-02T03-04-05.678.jsonl", rows)
    write(tmp_path / "m/results_2025-01-02T03-04-05.678.json", {"results": {"quiz": {"acc": 0}}})
    assert read(tmp_path) == (ANSWERS, [])
    write(tmp_path / "m/samples_sums.jsonl", [generated(0, {"id": 0}, "Q: What is 2 + 2?", "4")])
    assert read(tmp_path) == (ANSWERS, ["not-this-contest"])


@pytest.mark.parametrize("by_text", [False, True])
def test_the_likeliest_continuation_is_the_answer(by_text, tmp_path):
    rows = []
    for n, (record, right) in enumerate(zip(without(RECORDS, "id"), "ABC", strict=True)):
        scores = {record[c] if by_text else c: -2.5 if c == right else -10.0 for c in "ABCD"}
        rows.append(weighed(n, record, f"{record['question']}\nAnswer:", scores))
    assert read(write(tmp_path / "samples.jsonl", rows)) == (ANSWERS, [])


def test_the_likelihood_of_the_right_answer_is_no_answer(tmp_path):
    rows = [weighed(0, RECORDS[0], PROMPTS[0], {"D": -1.0})]
    assert refusal(write(tmp_path / "samples.jsonl", rows)).code == "only-likelihoods"


def test_an_older_lm_eval_wrote_an_array_with_lists_of_arguments(tmp_path):
    rows = [
        {
            "doc_id": n,
            "doc": {"answer": "D"},
            "arguments": [[prompt, f" {c}"] for c in "ABCD"],
            "resps": [[[-1 if c == right else -9.5, c == right]] for c in "ABCD"],
        }
        for n, (prompt, right) in enumerate(PAIRS)
    ]
    assert read(write(tmp_path / "quiz.jsonl", json.dumps(rows, indent=2))) == (ANSWERS, [])


def test_a_chat_saved_as_json_is_read_and_samples_vote(tmp_path):
    messages = [json.dumps([{"role": "user", "content": PROMPTS[1]}])]
    rows = [generated(0, {}, messages, "A", "说不好", "说不好", "答案是B", "B")]
    assert read(write(tmp_path / "samples.jsonl", rows)) == ({"0": "答案是B"}, [])


def test_a_folder_from_opencompass_with_shards_chats_and_examples(tmp_path):
    def asked(n):
        example = [{"role": "HUMAN", "prompt": PROMPTS[n - 1]}, {"role": "BOT", "prompt": "D"}]
        return [*example, {"role": "HUMAN", "prompt": PROMPTS[n]}]

    write(tmp_path / "predictions/m/quiz_0.json", compass([(asked(0), "A"), (asked(1), "B")]))
    write(tmp_path / "predictions/m/quiz_1.json", compass([(asked(2), "C")]))
    write(tmp_path / "results/m/quiz.json", {"accuracy": 0, "details": [{"pred": ["D"]}] * 3})
    write(tmp_path / "summary/summary.csv", "dataset,version,metric,mode,m\nquiz,1,acc,gen,0\n")
    write(tmp_path / "logs/infer/m/quiz_0.out", "INFO - Start inferencing\n")
    assert read(tmp_path) == (ANSWERS, [])


@pytest.mark.parametrize(
    "row",
    [
        lambda p, r: {"prompt": p, "origin_prediction": r, "predictions": "", "references": "D"},
        lambda p, r: {"prompt": p, "pred": r, "refr": "D", "is_correct": False},
        lambda p, r: {"origin_prediction": {"A": {"prompt": p, "PPL": 2.5}}, "predictions": r},
    ],
)
def test_the_details_of_opencompass_results(row, tmp_path):
    details = {"type": "GEN"} | {str(n): row(*pair) for n, pair in enumerate(PAIRS)}
    assert read(write(tmp_path / "q.json", {"accuracy": 0.0, "details": details})) == (ANSWERS, [])


def test_predictions_by_perplexity(tmp_path):
    rows = {
        str(n): {"label: A": {"testing input": prompt, "PPL": 2.5}, "prediction": reply}
        for n, (prompt, reply) in enumerate(PAIRS)
    }
    assert read(write(tmp_path / "quiz.json", rows)) == (ANSWERS, [])


def test_a_folder_from_llama_factory_in_any_order(tmp_path):
    write(tmp_path / "generated_predictions.jsonl", factory(reversed(PAIRS)))
    write(tmp_path / "all_results.json", {"predict_bleu-4": 1.5, "predict_runtime": 2.0})
    write(tmp_path / "trainer_log.jsonl", [{"current_steps": 5, "total_steps": 5}])
    assert read(tmp_path) == (ANSWERS, [])


def test_position_alone_is_used_with_a_warning_and_only_for_a_whole_task(tmp_path):
    rows = without(factory(PAIRS), "prompt")
    assert read(write(tmp_path / "p.jsonl", rows)) == (ANSWERS, ["by-position"])
    assert refusal(write(tmp_path / "p.jsonl", rows[:2])).code == "nothing-to-join"


def test_prompts_of_other_questions_are_never_joined_by_position(tmp_path):
    pairs = [(f"{PROMPTS[0]}D\n\n问题：{n}加{n}等于几？\n答案：", "A") for n in range(3)]
    assert refusal(write(tmp_path / "quiz.json", compass(pairs))).code == "unknown-prompts"


def test_a_prompt_that_contradicts_its_id_is_followed_with_a_warning(tmp_path):
    rows = [generated(n, {"id": n}, *pair) for n, pair in enumerate(PAIRS)]
    assert read(write(tmp_path / "samples.jsonl", rows)) == (ANSWERS, ["other-ids"])


def test_a_reworded_prompt_is_joined_by_its_document_or_with_a_warning_by_its_id(tmp_path):
    docs = [without(RECORDS, "id")[0], {"id": 0}]
    rows = [generated(n, doc, f"Question {n}, in English", "AB"[n]) for n, doc in enumerate(docs)]
    assert read(write(tmp_path / "s.jsonl", rows)) == ({"2": "A", "0": "B"}, ["unseen-questions"])


def test_every_kind_of_batch_body(tmp_path):
    thought = {"type": "reasoning", "content": [{"type": "reasoning_text", "text": "D"}]}
    said = {"type": "message", "content": [{"type": "output_text", "text": "C"}]}
    rows = [
        batch_result("1", {"object": "response", "output": [thought, said], "error": None}),
        batch_result("quiz/0", {"choices": [{"text": "B"}]}),
        {"id": "vllm-1", "custom_id": "2", "response": chat("A"), "error": None},
    ]
    assert read(write(tmp_path / "out.jsonl", rows)) == (ANSWERS, [])


def test_failed_requests_are_named_until_a_later_batch_answers_them(tmp_path):
    rows = [
        batch_result("2", {"error": {"message": "Slow down"}}, 429),
        {"id": "b", "custom_id": "0", "response": None, "error": {"message": "Expired"}},
        batch_result("1", chat(None, "length")),
    ]
    with pytest.raises(Rejected) as refused:
        read(write(tmp_path / "first.jsonl", rows[:2]))
    assert [found.code for found in refused.value.findings] == [
        "nothing-to-pack",
        "failed-requests",
    ]
    write(tmp_path / "first.jsonl", rows)
    assert read(tmp_path) == ({"1": ""}, ["failed-requests", "out-of-tokens"])
    assert "Slow down" in read_outputs(CONTEST, tmp_path, tmp_path / "p").findings[0].message
    write(tmp_path / "again.jsonl", [batch_result("2", chat("A")), batch_result("0", chat("B"))])
    assert read(tmp_path) == (ANSWERS | {"1": ""}, ["out-of-tokens"])


def test_requests_that_are_only_numbered_need_the_input_file(tmp_path):
    names = [f"request-{n}" for n in (1, 2, 3)]
    write(tmp_path / "out.jsonl", list(map(batch_result, names, map(chat, "ABC"))))
    found = refusal(tmp_path)
    assert "input file" in found.message and "another contest" not in found.message
    write(tmp_path / "in.jsonl", list(map(batch_request, names, PROMPTS)))
    assert read(tmp_path) == (ANSWERS, [])


@pytest.mark.parametrize("field", ["generated_text", "response", "pred"])
def test_a_copied_right_answer_is_never_the_output(field, tmp_path):
    rows = [record | {field: reply} for record, reply in zip(RECORDS, "ABC", strict=True)]
    assert read(write(tmp_path / "out.jsonl", rows)) == (ANSWERS, [])


def test_two_outputs_for_one_item_are_refused(tmp_path):
    rows = factory([*PAIRS, (PROMPTS[0], "B")])
    assert refusal(write(tmp_path / "p.jsonl", rows)).code == "repeats-refuse"


@pytest.mark.parametrize("tool", [False, True])
def test_the_limits_on_size_apply_to_what_is_packed(tool, tmp_path):
    contest = contest_of(QUIZ | {"limits": {"upload_mb": 0.1}}, {"quiz.json": RECORDS})
    reply = f"<think>{'再想一想。' * 64_000}</think>D"
    rows = [batch_result("0", chat(reply)) if tool else {"id": 0, "output": reply}]
    outputs = read_outputs(contest, write(tmp_path / "raw.jsonl", rows), tmp_path / "packed")
    assert json.loads(pack_answers(contest, outputs.answers, "t").data)["answer"] == "D"


def asking(*texts, **task):
    records = [
        {"id": f"t{n}", "answer": "-"} | ({"text": text} if isinstance(text, str) else text)
        for n, text in enumerate(texts)
    ]
    return contest_of(
        {"tasks": {"T": {"kind": "text", "metrics": ["em"]} | task}}, {"T.json": records}
    )


def test_short_and_repeated_texts_find_their_own_items(tmp_path):
    texts = ["Thanks", "Thanks!", "Many thanks", "Thanks a lot", "Chinese", "OK", "OK", "Ant"]
    pairs = [(f"English: {t}\nChinese:", f"r{n}") for n, t in enumerate(texts)]
    path = write(tmp_path / "p.jsonl", factory(pairs[5:] + pairs[:5]))
    assert read(path, asking(*texts)) == ({f"t{n}": f"r{n}" for n in range(len(texts))}, [])


@pytest.mark.parametrize("template", ["{story}\n{ask}", "{ask}\n{story}"])
def test_items_that_share_a_passage_or_a_question_are_told_apart(template, tmp_path):
    stories = [
        "乌鸦把石子一颗一颗放进瓶子，水就升上来了。",
        "兔子在树下睡着了，乌龟一步一步先到了终点。",
    ]
    records = [
        {"story": s, "ask": q} for s in stories for q in ("主角是谁？", "这个故事说明了什么道理？")
    ]
    prompts = [template.format(**record) for record in records]
    pairs = [(f"{prompts[n - 1]}\n答：略\n\n{prompts[n]}\n答：", f"r{n}") for n in (2, 0, 3, 1)]
    contest = asking(*records, key={"inputs": ["story", "ask"]})
    expected = {f"t{n}": f"r{n}" for n in range(4)}
    assert read(write(tmp_path / "p.jsonl", factory(pairs)), contest) == (expected, [])


def test_one_stem_with_other_options_is_another_item(tmp_path):
    orders = ["1234", "1235", "4321"]
    records = [
        {"id": n, "question": "下列哪一项是对的？", "answer": "A"}
        | dict(zip("ABCD", o, strict=True))
        for n, o in enumerate(orders)
    ]
    contest = contest_of(QUIZ, {"quiz.json": records})
    pairs = [(contest.tasks["quiz"].items[n].question(), "ABC"[n]) for n in (1, 2, 0)]
    path = write(tmp_path / "quiz.json", compass(pairs))
    assert read(path, contest) == ({"0": "A", "1": "B", "2": "C"}, [])


def test_a_prompt_that_was_cut_is_joined_with_a_warning(tmp_path):
    texts = [f"第{name}篇" + "很长的文章，" * 40 for name in "甲乙"]
    path = write(tmp_path / "p.jsonl", factory([(texts[1][:50], "r1"), (texts[0], "r0")]))
    assert read(path, asking(*texts)) == ({"t0": "r0", "t1": "r1"}, ["cut-prompts"])
