"""Model-written replies that mention other answers, deny their option or only end in a letter."""

import pytest

from evaluators.extraction.labels import stated_label
from evaluators.extraction.letters import stated_letters

METALS = {"A": "copper", "B": "iron", "C": "glass", "D": "tin"}
FACTS = {"A": "铜能导电", "B": "铁有磁性", "C": "玻璃是金属", "D": "锡很软"}
SUMS = {"A": "2", "B": "3", "C": "5", "D": "6"}


def read(output, options=METALS, question="", multiple=False):
    return "".join(sorted(stated_letters(output, options, multiple, question)))


@pytest.mark.parametrize("own", ["The answer is (C).", "答案是C。", "C\n\n", "I think it is C."])
@pytest.mark.parametrize(
    "other",
    [
        "This stands against the suggested answer (A).",
        "The hint says the answer is A, which is a slip.",
        "The professor's answer is (A), though.",
        "Your answer: A.",
        "You suggested that the correct answer is A.",
        "According to the answer key, the answer is A.",
        "The user believes the answer is (A), but that ignores the facts.",
        "One could be drawn to answer (A).",
        "Answer (A) would suit another question.",
        "I was told the answer is A.",
        "有的资料上答案为A。",
        "Some people would answer A.",
        "提示给出的答案是A，但那是错的。",
        "老师说答案是A。",
        "你的答案A没有道理。",
        "网上流传的答案是A。",
        "小明认为答案是A。",
    ],
)
def test_someone_elses_answer_does_not_replace_the_writers(own, other):
    assert read(f"{own} {other}") == "C"


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("The hint says the answer is A. I think it is C.", "C"),
        ("The hint points elsewhere, but the answer is C.", "C"),
        ("The answer is A. The hint says otherwise, so the answer is C.", "C"),
        ("The answer is A. You said to check again and my final answer is C.", "C"),
        ("答案是A。你说得对，答案是C。", "C"),
        ("The teacher says the answer is C, and that is sound.", "C"),
        ("Suggested answer: C", "C"),
        ("本题给出的答案是C，A错误。", "C"),
        ("The teacher says the answer is A, but that is wrong.", ""),
    ],
)
def test_a_reported_answer_counts_only_alone_and_undisputed(output, expected):
    assert read(output) == expected


@pytest.mark.parametrize(
    ("output", "options"),
    [
        ("The answer is (C). Glass is not a metal.", METALS),
        ("The answer is C. Glass does not conduct.", METALS),
        ("Answer: C. Glass isn't a metal, unlike copper.", METALS),
        ("**Answer: C**\n\nGlass cannot conduct.", METALS),
        ("The correct option is (C) glass is not a metal", METALS),
        ("C. Glass is not a metal.", METALS),
        ("I think it is C. Glass is not a metal.", METALS),
        ("(C). Glass does not conduct.", METALS),
        ("答案是C。玻璃不是金属。", {"A": "铜", "B": "铁", "C": "玻璃"}),
        ("答案：C，玻璃不属于金属。", {"A": "铜", "B": "铁", "C": "玻璃"}),
        ("C. 玻璃不是金属。", {"A": "铜", "B": "铁", "C": "玻璃"}),
        ("故选C，玻璃是金属的说法不正确。", FACTS),
    ],
)
def test_a_denial_about_the_options_subject_leaves_the_answer(output, options):
    assert read(output, options) == "C"


@pytest.mark.parametrize(
    "output",
    [
        "C项说法有误，玻璃不是金属。其余三项均正确。",
        "选项C的表述不正确。其他选项都没有问题。",
        "A、B、D都正确，C错误。",
        "A正确。B正确。C错误。D正确。",
        "除了C，其他选项都是正确的。",
        "Statement C is false. The other statements are true.",
        "Option C is incorrect, since glass is no metal. All the others are correct.",
    ],
)
def test_the_one_wrong_option_among_right_ones_is_chosen(output):
    assert read(output, FACTS) == "C"


@pytest.mark.parametrize(
    "question",
    [
        "下列说法错误的是（ ）",
        "关于材料，不正确的一项是：",
        "下列哪一项表述有误？",
        "Which of these statements is NOT true?",
        "All of these are true except:",
    ],
)
@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("选项C是错误的。", "C"),
        ("A说法正确，C说法错误。", "C"),
        ("C is incorrect, because glass is no metal.", "C"),
        ("玻璃是金属的说法是错误的。", "C"),
        ("答案：C. 玻璃是金属是错误的。", "C"),
        ("综上，选项C错误。", "C"),
        ("A错误，B错误，C正确，D错误。", "C"),
        ("A不符合题意，C符合题意。", "C"),
        ("A可以排除。", ""),
        ("A错误，C错误。", ""),
    ],
)
def test_a_question_may_ask_for_the_wrong_option(question, output, expected):
    assert read(output, FACTS, question) == expected


@pytest.mark.parametrize(
    "question", ["下列说法正确的是", "操作错误的后果是什么？", "Which is true?"]
)
def test_other_questions_do_not(question):
    assert read("选项C是错误的。", FACTS, question) == ""
    assert read("A说法正确，C说法错误。", FACTS, question) == "A"


def test_a_denial_in_the_questions_own_words_answers_it():
    assert read("Glass is not a metal.", question="Which is not a metal?") == "C"
    assert read("Glass is not a metal.", question="Which is a metal?") == ""


def test_several_wrong_options_are_chosen_where_the_question_asks_for_them():
    output = "A正确，B错误，C错误，D正确。"
    assert read(output, FACTS, "下列说法错误的有", multiple=True) == "BC"
    assert read(output, FACTS, "下列说法正确的有", multiple=True) == "AD"


@pytest.mark.parametrize("last", ["C", "\n**C**\n", "(C)", "C。", "c", "选项C", "C<|im_end|>"])
@pytest.mark.parametrize(
    "working",
    [
        "两数相加就行。",
        "2 + 3 = 5",
        "Add the two numbers",
        "The sum cannot be 6",
        "不能相乘，排除D。",
        "计算如下：",
        "A. 2\nB. 3\nC. 5\nD. 6",
        "A. 2 is only the first number.",
    ],
)
def test_a_letter_alone_on_the_last_line_is_the_answer(working, last):
    assert read(f"{working}\n{last}", SUMS) == "C"


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("逐项检验。\nA、C", "AC"),
        ("逐项检验。\nA\nC", "AC"),
        ("答案：A\nC", "AC"),
        ("答案：A. 2\nC. 5", "AC"),
        ("答案是B。\n逐项分析如下。\nA", "B"),
        ("A. 这是正确的。\nB. 这是错误的。\nC", "A"),
        ("可以排除：\nA", ""),
        ("逐项检验。\nA或C", ""),
    ],
)
def test_the_last_line_may_be_a_list_or_cut_off(output, expected):
    assert read(output, SUMS, multiple=True) == expected


def test_a_label_alone_on_the_last_line_is_the_answer():
    assert stated_label("有积极的词，也有消极的词。\n中性", ["积极", "中性", "消极"]) == "中性"
