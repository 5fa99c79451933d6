import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluators.extraction.letters import stated_letters

BLANK = dict.fromkeys("ABCD", "")
DEVICES = {"A": "变压器", "B": "断路器", "C": "隔离开关", "D": "A相的避雷器"}
CURRENTS = {"A": "5A", "B": "10 A", "C": "$100 \\mathrm{~A}$", "D": "0.5A"}


def read(output, options=BLANK, multiple=False):
    return "".join(sorted(stated_letters(output, options, multiple)))


@pytest.mark.parametrize(
    "output",
    [
        "C",
        "c",
        "Ｃ",
        " C\n",
        "C.",
        "(C)",
        "（c）",
        "**C**",
        "选C",
        "C选项",
        "选项C",
        "C</s>",
        "答：C",
        "答案是C",
        "答案是c。",
        "Answer: C",
        "**Answer:** (C)",
        "### 答案\n\nC",
        '{"answer": "C"}',
        "<answer>C</answer>",
        "【答案】 C <eoa>",
        "$\\boxed{\\text{C}}$",
        "所以答案为 \\(\\mathbf{C}\\)。",
        "我认为是C。",
        "应该是C吧",
        "I think C.",
        "The answer is C because B is a switch.",
        "The correct option is C.",
        "C is correct.",
        "C，因为它能看到断口。",
        "C because it isolates the line",
        "经过比较，C最合适。",
        "经过分析，C是本题的答案。",
        "综上所述，选项C描述了这种设备。",
        "不难看出答案是C",
        "只有C符合。",
        "算得 5 A，对应选项 C。",
        "哪一项能形成断口？C：一种开关。",
    ],
)
def test_reads_one_letter_however_it_is_put(output):
    assert read(output) == "C"


@pytest.mark.parametrize(
    "output",
    [
        "不是A，答案是C。",
        "不是A而是C",
        "答案是C不是A",
        "答案不是A，是C",
        "答案是C，A是错误的。",
        "答案是C，A、B两项都不对。",
        "不选A，选C",
        "很多人会误选A，其实是C。",
        "答案：C（A、B、D均错误）",
        "答案：\nA选项谈的是变压，不对。\nC选项说法正确。",
        "排除A和B，故选C。",
        "A错，B错，C对，D错。",
        "A项不符合题意；C项符合题意。",
        "Not A. The answer is C.",
        "It is not A but C.",
        "A is wrong. C is right.",
        "The answer is C, not A.",
        "如果选A就会短路，所以选C。",
        "请从A、B、C、D中选一个，例如答案：A。我选C。",
        "A. 说得太绝对，错误。\nB. 错误。\nC. 与规程一致，正确。\nD. 错误。",
        "选项A说它能灭弧，这是错误的。选项C说它有断口，这是正确的。",
        "答案：C\n解析：\nA. 用来变压\nB. 用来灭弧",
        "C. 一种开关\n\n解析：\nD. 用来防雷",
        "下列正确的是：\nA. 甲\nB. 乙\nC. 丙\nD. 丁\n\n选项C正确。",
        "<think>答案是A。</think>C",
        "先想想，答案是A。</think>\n\nC",
        "答案是A。再算一遍，最终答案是C。",
        "答案是A。不对，应该是C。",
        "答案：C\n\n问题：下一题选什么？\n答案：A",
        "C<|endoftext|>The answer is A.",
    ],
)
def test_passes_over_rejected_and_discussed_options(output):
    assert read(output) == "C"


@pytest.mark.parametrize(
    "output",
    [
        "A正确，B正确，D正确。因此，不正确的说法是C。",
        "题目问哪一项是错误的。综上所述，选项C是错误的。",
        "A正确。B正确。C错误。D正确。综上，选项C错误。",
        "The statement that is not true is C.",
        "答案：C。选项C的说法是错误的。",
    ],
)
def test_reads_the_answer_to_a_question_that_asks_for_the_wrong_option(output):
    assert read(output) == "C"


@pytest.mark.parametrize("multiple", [False, True])
@pytest.mark.parametrize(
    "output",
    [
        "",
        "无法判断。",
        "不是A",
        "答案不是A。",
        "不能选A",
        "A不对",
        "A错误。",
        "综上所述，选项A是错误的。",
        "我不认为答案是A",
        "我不认为正确的是A",
        "I don't think the answer is A.",
        "A isn't right",
        "A is not the answer.",
        "A或B",
        "A/B",
        "不是A就是B",
        "要么选A，要么选B",
        "答案：B (or C)",
        "即：A+2=5",
        "答案是A或者C",
        "The answer is either A or B.",
        "答案是A，也可能是B。",
        "答案是A，不过B也有可能。",
        "可能是A，也可能是B。",
        "The answer is A, but it could also be B.",
        "是A还是B？",
        "答案是A吗？",
        "A good question, but I cannot tell.",
        "Answer: A transformer steps the voltage down.",
        "The answer is a matter of taste.",
        "That is a bad idea.",
        "电流是10A。",
        "答案是 10 A",
        "答案是$10\\,\\mathrm{A}$",
        "A相电压高于额定值。",
        "它富含维生素C。",
        "答案是E",
        "答案是DNA",
        "<think>答案是A",
        "选项B正确吗？都算不出来。【答案】无",
        "哪一项正确？\nA. 甲\nB. 乙\nC. 丙\nD. 丁",
    ],
)
def test_prefers_unread_to_a_guess(output, multiple):
    assert read(output, multiple=multiple) == ""


@pytest.mark.parametrize(
    "output",
    [
        "AC",
        "A、C",
        "c, a",
        "A C",
        "A\nC",
        "A;C",
        "Ａ，Ｃ",
        '["A", "C"]',
        "答案：A和C",
        "答案是A,C两项",
        "答案是A、C，B错误。",
        "The answers are (A) and (C).",
        "\\boxed{A, C}",
        "A. 甲\nC. 丙</s>",
        "A.甲；C.丙",
        "正确答案：\n- A. 甲\n- C. 丙",
        "以下两项成立：\nA. 甲\nC. 丙",
        "A. 甲（正确）\nB. 乙（错误）\nC. 丙（正确）\nD. 丁（错误）",
        "选项A正确，选项B错误，选项C也正确。",
        "A. 甲\nB. 乙\nC. 丙\nD. 丁\n\n所以A、C正确。",
        "A、B正确。再看一遍，B不对。C正确。",
        "A. 甲\nC. 丙\n\nA. 另一题的甲\nB. 另一题的乙",
    ],
)
def test_several_letters_are_read_only_where_several_are_allowed(output):
    assert read(output, multiple=True) == "AC"
    assert read(output, multiple=False) == ""


def test_a_text_that_is_only_the_list_of_all_options_chooses_all():
    assert read("A. 甲\nB. 乙\nC. 丙\nD. 丁", multiple=True) == "ABCD"


@pytest.mark.parametrize(
    ("output", "options", "expected"),
    [
        ("断路器", DEVICES, "B"),
        ("答案是断路器。", DEVICES, "B"),
        ("这里应当使用断路器。", DEVICES, "B"),
        ("不是变压器，而是断路器", DEVICES, "B"),
        ("B 断路器", DEVICES, "B"),
        ("B,断路器", DEVICES, "B"),
        ("D. A相的避雷器", DEVICES, "D"),
        ("答案是A相的避雷器", DEVICES, "D"),
        ("C. 断路器", DEVICES, "C"),
        ("A选项是变压器，B选项是断路器。", DEVICES, ""),
        ("不是断路器", DEVICES, ""),
        ("变压器和断路器都很常见。", DEVICES, ""),
        ("5A", CURRENTS, "A"),
        ("答案是10 A", CURRENTS, "B"),
        ("100 A", CURRENTS, "C"),
        ("0.5A", CURRENTS, "D"),
        ("15A", CURRENTS, ""),
        ("A. 1 B. 2 C. 3", {"A": "1", "B": "2", "C": "3"}, ""),
        ("B. 错误", {"A": "正确", "B": "错误"}, "B"),
        ("正确答案是错误", {"A": "正确", "B": "错误"}, "B"),
        ("答案是无", {"A": "有", "B": "无"}, "B"),
        ("答案是A", {"A": "C", "B": "A", "C": "B"}, "A"),
        ("C. A和B", {"A": "甲", "B": "乙", "C": "A和B"}, "C"),
        ("相同", {"A": "相同", "B": "相同"}, ""),
        ("Answer: E", dict.fromkeys("ABCDE", ""), "E"),
    ],
)
def test_uses_the_options_own_texts(output, options, expected):
    assert read(output, options) == expected


PIECES = ["A", "B", "c", "答案是", "不是", "或", "正确", "错误", "，", ". ", "\n", "综上", "断路器"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join), st.booleans())
def test_any_text_gives_known_letters(output, multiple):
    chosen = stated_letters(output, DEVICES, multiple)
    assert chosen <= DEVICES.keys()
    assert multiple or len(chosen) <= 1
