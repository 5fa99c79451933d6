import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluators.extraction.exact import own_words
from evaluators.extraction.letters import stated_letters
from evaluators.extraction.wrapping import unwrapped, wrapping_in

BLANK = dict.fromkeys("ABCD", "")
THOUGHT = "We might say that the answer is A.\n答案：\\boxed{A}？"
HARMONY = (
    "<|channel|>analysis<|message|>THOUGHT<|end|><|start|>assistant<|channel|>final<|message|>"
)

OPENED_AND_CLOSED = [
    ("<think>\n", "\n</think>\n\n"),
    ("<THINKING>", "</THINKING>"),
    ("<think>", "</thinking>"),
    ("<reasoning>", "</reasoning>"),
    ("<thought>", "</thought>"),
    ("<思考>", "</思考>"),
    ("<seed:think>", "</seed:think>"),
    ("&lt;think&gt;", "&lt;/think&gt;"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<|channel>thought\n", "<channel|>"),
    ("<|START_THINKING|>", "<|END_THINKING|>"),
    ("<|begin_of_thought|>", "<|end_of_thought|>\n"),
    ("Here is my thought process:\n", "\nHere is my response:\n"),
    ("Here's my thought process: ", " Here's my response: "),
    ("Here are my reasoning steps:\n", "\n[BEGIN FINAL RESPONSE]\n"),
    ("Thinking...\n", "\n...done thinking.\n\n"),
    ("analysis", "assistantfinal"),
    ("assistantanalysis", "assistantfinal"),
    tuple(HARMONY.split("THOUGHT")),
    tuple(f"<|start|>assistant{HARMONY}".split("THOUGHT")),
]
MARKUP = [
    "ANSWER",
    "<answer>ANSWER</answer>",
    "<answer>\nANSWER",
    "ANSWER</answer>",
    "<answer></answer><answer>ANSWER</answer> 完毕",
    "<final_answer>ANSWER</final_answer>",
    "<|START_RESPONSE|>ANSWER<|END_RESPONSE|>",
    "<|begin_of_solution|>ANSWER<|end_of_solution|>",
    "<response>ANSWER</response>",
    "<output>\\boxed{ANSWER}</output>",
    "\\boxed{ANSWER}",
    "$$\n\\boxed{\\text{ANSWER}}\n$$",
    "所以答案是 \\(\\boxed{ANSWER}\\)。",
    "**Final answer:** $\\boxed{ANSWER}$",
    "<|begin_of_box|>ANSWER<|end_of_box|>",
    "```\nANSWER\n```",
    "结果如下：\n```text\nANSWER\n```",
    "**ANSWER**",
    "`ANSWER`",
    "ANSWER<|return|>",
    "ANSWER<end_of_turn>\n<pad><pad>",
    "ANSWER<|im_end|>\n<|im_start|>user\n再来<|im_end|>\n<|im_start|>assistant\n答案是D",
    "<|endoftext|><|endoftext|>ANSWER<|endoftext|>",
]


def reads_through(output):
    assert unwrapped(output.replace("ANSWER", "春天")) == "春天"
    assert unwrapped(output.replace("ANSWER", "春天"), short=True) == "春天"
    return stated_letters(output.replace("ANSWER", "C"), BLANK, multiple=False) == {"C"}


@pytest.mark.parametrize(("opening", "close"), OPENED_AND_CLOSED)
def test_reasoning_is_dropped_whole_opened_by_the_prompt_or_cut_off(opening, close):
    for markup in MARKUP:
        assert reads_through(opening + THOUGHT + close + markup), markup
    assert reads_through(THOUGHT + close + "ANSWER")
    assert unwrapped(opening + THOUGHT) == ""
    assert not stated_letters(opening + THOUGHT, BLANK, multiple=False)


@pytest.mark.parametrize(
    "output",
    [
        "<|channel|>final<|message|>ANSWER<|return|>",
        "analysis THOUGHT assistant final ANSWER",
        "analysis先想想。THOUGHTassistantfinalANSWER",
        "## Thinking\n\nTHOUGHT\n\n## Final Response\n\nANSWER",
        '<details type="reasoning">THOUGHT</details>\nANSWER',
        "<thinking>甲<reflection>乙</reflection>THOUGHT</thinking><output>ANSWER</output>",
        "<think>THOUGHT<answer>ANSWER</answer>",
        "<answer>ANSWER</answer><reasoning>THOUGHT</reasoning>",
        "<|im_start|>assistant\n<think>THOUGHT</think>ANSWER<|im_end|>",
        pytest.param("<think>" + "再想想。" * 80_000 + "</think>ANSWER", id="long"),
    ],
)
def test_other_layouts_of_reasoning(output):
    assert reads_through(output.replace("THOUGHT", THOUGHT))


@pytest.mark.parametrize(
    ("output", "answer"),
    [
        ("这条河是 \\boxed{黄河}，它流经兰州。", "黄河"),
        ("\\boxed{长江}？不，应为\\boxed{黄河}，理由从略。", "黄河"),
        ("由此得到 \\boxed{\\frac{1}{2}}", "\\frac{1}{2}"),
        ("得 $\\boxed{50\\%}$ 左右", "50%"),
        ("得 $\\boxed{3}$、$\\boxed{4}$ 两解", "3、4"),
        ("```\n黄河\n```\n它流经兰州。", "黄河"),
        ("答案：**黄河**", "答案：黄河"),
    ],
)
def test_markup_inside_prose_marks_only_a_short_answer(output, answer):
    assert unwrapped(output, short=True) == answer
    assert unwrapped(output) == output


@pytest.mark.parametrize(
    "text",
    [
        "analysis of variance",
        "final关键字",
        "I am thinking... about it.",
        "## Reasoning\nA heading with no answer under another.",
        "a < b，<b>粗</b> [1] & 2**3**4",
        "\\boxed{没写完",
        "assistant",
        "The model is a teaching assistant\n\nfor children.",
        "先装好。再运行：\n```sh\nmake\n```",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert unwrapped(text, short=True) == text
    assert not wrapping_in(text)


PIECES = [mark for pair in OPENED_AND_CLOSED for mark in pair] + MARKUP + ["{", "}", "```"]


@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), st.booleans())
def test_nothing_before_the_last_close_is_kept(rest, short):
    assert "秘密" not in unwrapped("<think>秘密</think>" + rest, short=short)


@pytest.mark.parametrize(
    "reply",
    [
        '{"answer": "黄河"}',
        '```json\n{"reasoning": "不是长江", "Final_Answer": "黄河"}\n```',
        "兰州在上游。\n#### 黄河\n",
        "<|think|>长江<|/think|>黄河",
    ],
)
def test_a_field_or_a_last_line_may_mark_a_short_answer(reply):
    assert unwrapped(reply, short=True) == "黄河" and wrapping_in(reply)


@pytest.mark.parametrize("reply", ["#### 黄河", "Final Answer: 黄河", "The answer is 黄河."])
def test_a_short_answer_loses_its_lead_in(reply):
    assert own_words(reply, short=True) == "黄河"


@pytest.mark.parametrize(
    "text",
    [
        "#### 黄河",
        "#### 黄河\n它流经兰州。",
        '{"answer": "黄河", "city": "兰州"}',
        '{"河": "黄河"}',
    ],
)
def test_a_heading_and_other_json_stay(text):
    assert unwrapped(text) == text and not wrapping_in(text)
