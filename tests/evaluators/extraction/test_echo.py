import pytest

from evaluators.items import Item
from evaluators.kinds.choice import SingleChoice
from evaluators.kinds.text import FreeText

OPTIONS = {"A": "铜", "B": "玻璃", "C": "铝", "D": "铁"}
CHOICE = Item("1", 1, 0, "哪一种不导电？", options=OPTIONS)
TEXT = Item("2", 2, 1, "哪条河流经开封？")
SHOT = "问题：哪一种不导电？\nA. 木头\nB. 银\nC. 金\nD. 锌\n答案：A\n\n"

PROMPTS = [
    "QUESTION\n",
    "QUESTION\n答案：",
    "QUESTION\n\n**Answer:** ",
    "SHOT问题：QUESTION\n答案：",
    "SHOTSHOTQ: QUESTION\nA: ",
    "SHOTQUESTION\n",
    "请回答，例如“答案：A”。\nQUESTION\n只写答案，不要解释。\n答案：",
    "Human: \nSHOTQUESTION\nAnswer:\n\nAssistant: \n",
    "[Round 1]\n\n问：QUESTION\n答案：\n\n答：",
    "<|im_start|>system\n用<think>思考<|im_end|>\n<|im_start|>user\nQUESTION<|im_end|>\n"
    "<|im_start|>assistant\n",
    "system\nBe brief.\nuser\n举例\nassistant\nA\nuser\nQUESTION\nassistant\n",
    "<|begin_of_text|><|start_header_id|>user<|end_header_id|>\n\nSHOTQUESTION<|eot_id|>"
    "<|start_header_id|>assistant<|end_header_id|>\n\n",
    "system\n\nBe brief.user\n\nQUESTIONassistant\n\n",
    "<s>[INST] SHOTQUESTION [/INST] ",
    "<bos><start_of_turn>user\nQUESTION<end_of_turn>\n<start_of_turn>model\n",
    "user\nQUESTION\nmodel\n",
    "<｜begin▁of▁sentence｜><｜User｜>QUESTION<｜Assistant｜>",
    "[gMASK]<sop><|user|>\nQUESTION<|assistant|>\n",
    "<|start|>user<|message|>QUESTION<|end|><|start|>assistant",
    "### Instruction:\nQUESTION\n\n### Response:\n",
    "Think in <think> </think> tags. User: QUESTION Assistant: ",
    "<|im_start|>user\n换了一种问法<|im_end|>\n<|im_start|>assistant\n",
]


@pytest.mark.parametrize("prompt", PROMPTS)
@pytest.mark.parametrize(("kind", "item"), [(SingleChoice(), CHOICE), (FreeText(), TEXT)])
def test_the_reply_begins_where_the_prompt_ends(prompt, kind, item):
    prompt = prompt.replace("SHOT", SHOT).replace("QUESTION", item.question())
    for reply in ("B", "<think>\n问题：哪个？\n答案：A\n</think>\nB"):
        assert kind.own_reply(item, prompt + reply) == reply


@pytest.mark.parametrize(
    "question",
    [
        "哪 一 种 不 导 电 ? a. 铜 b. 玻 璃 c. 铝 d. 铁",
        "哪一种不导电？\n选项：\n（A）铜\n（B）玻璃\n（C）铝\n（D）铁",
        "哪一种不导电？\nOptions: ['铜', '玻璃', '铝', '铁']",
    ],
)
def test_a_question_is_found_however_it_is_laid_out(question):
    assert SingleChoice().own_reply(CHOICE, f"{SHOT}{question}\nB") == "B"


def test_an_items_own_prompt_is_found_after_examples():
    item = Item("3", 3, 2, "学而时习之", query="把“学而时习之”译成白话，即")
    assert FreeText().own_reply(item, SHOT + item.query + "学了要常温习") == "学了要常温习"


def test_inputs_are_found_under_other_names():
    inputs = {"story": "下雨了。", "question": "天气怎么样"}
    item = Item("4", 4, 3, "story: 下雨了。\nquestion: 天气怎么样", inputs=inputs)
    assert FreeText().own_reply(item, "故事：下雨了。\n问：天气怎么样\n答：有雨") == "有雨"


@pytest.mark.parametrize(
    ("output", "reply"),
    [
        ("哪条河流经开封？黄河", "黄河"),
        (SHOT + "问题：哪条河流经开封？\n答案：", ""),
        (SHOT + "哪条河流经开封？\n", ""),
        (SHOT + "问题：哪条河流经开封？\n答案：黄河\n\n" + SHOT, "黄河"),
        ("问题：哪条河流经开封？\n黄河\n\n" + SHOT, "黄河"),
    ],
)
def test_no_examples_answer_is_taken_for_the_models(output, reply):
    assert FreeText().own_reply(TEXT, output) == reply


@pytest.mark.parametrize(
    "output",
    [
        "QUESTION",
        "答案：B\n\nQUESTION\n解析：铜能导电。",
        "B\n\nQUESTION\n答案：A",
        "<think>\nQUESTION\n答案：A？再想想",
        "题目问“哪一种不导电？”，应选B。",
        "哪一种不导电？\nA. 铜 ✗\nB. 玻璃 ✓\nC. 铝 ✗\nD. 铁 ✗\n完毕",
    ],
)
def test_a_reply_may_quote_its_question(output):
    output = output.replace("QUESTION", CHOICE.question())
    assert SingleChoice().own_reply(CHOICE, output) == output


@pytest.mark.parametrize(
    "output", ["今天天气很好", "今天天气很好。", "今天天气很好，适合散步。\n走吧。"]
)
def test_an_answer_may_repeat_its_input(output):
    item = Item("5", 5, 4, "今天天气很好", query="今天天气很好")
    assert FreeText().own_reply(item, output) == output


def test_a_label_is_a_cue_only_after_a_labelled_question():
    assert FreeText().own_reply(TEXT, f"原句：{TEXT.text}\n修改：无") == "无"
    assert FreeText().own_reply(TEXT, f"{TEXT.text}\n地点：开封") == "地点：开封"
    assert SingleChoice().own_reply(CHOICE, f"问题：{CHOICE.question()}\nA: 铜") == "A: 铜"
