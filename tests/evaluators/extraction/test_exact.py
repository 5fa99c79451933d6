import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluators.extraction.exact import normalised
from evaluators.extraction.width import nfkc
from evaluators.extraction.wrapping import without_reasoning


@pytest.mark.parametrize(
    "answer",
    [
        "《呐喊》",
        " 呐 喊\n",
        "“呐喊”",
        '"呐喊."',
        "答案：《呐喊》。",
        "答案是呐喊",
        "正确答案为：“《呐喊》”！",
        "【答案】呐喊",
        "Answer: 呐喊",
        "The answer is 「呐喊」.",
    ],
)
def test_wrapping_is_dropped(answer):
    assert normalised(answer) == "呐喊"


def test_width_is_folded():
    assert normalised("ＡＢ１２") == "AB12"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("3.5", "35"),
        ("-3", "3"),
        (".5", "5"),
        ("50%", "50"),
        ("C#", "C"),
        ("Apple", "apple"),
        ("答应", "应"),
        ("答案纸", "纸"),
        ("是非", "非"),
        ("呐喊，彷徨", "呐喊彷徨"),
        ("《呐喊》和《彷徨》", "呐喊》和《彷徨"),
        ("。", ""),
        ("。", "！"),
        ("……", ""),
        ("《》", ""),
        ("答案：", ""),
    ],
)
def test_distinct_answers_stay_distinct(one, other):
    assert normalised(one) != normalised(other)


@given(st.text('答案是：。《》“”" 甲', max_size=8))
def test_only_a_blank_text_comes_out_empty(text):
    assert bool(normalised(text)) == bool(text.strip())


@given(st.text("aeＡ甲\u0301\u0323ｶﾞ각\u1100\u1161\n", max_size=60))
def test_long_text_is_normalised_as_a_whole(text):
    assert nfkc(text * 40) == unicodedata.normalize("NFKC", text * 40)


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("<think>想一想</think>\n\n春天", "春天"),
        ("想一想</think>春天", "春天"),
        ("春<think>一</think>天<think>没写完", "春天"),
        ("<think>没写完", ""),
        ("春天</s>", "春天"),
        ("春天<|im_end|>\n<|endoftext|>", "春天"),
        ("春天<｜end▁of▁sentence｜>", "春天"),
        ("春天 <eoa>", "春天"),
        ("a < b，<b>粗</b>", "a < b，<b>粗</b>"),
    ],
)
def test_reasoning_and_end_tags_are_dropped(output, expected):
    assert without_reasoning(output) == expected


def test_a_whole_number_may_be_written_as_a_float():
    assert [normalised(text) for text in ("1949.0", "答案：-7.0。")] == ["1949", "-7"]
    assert all(normalised(text) == text for text in ("3.50", "1.2.0", "v2.0", "1.05"))
