"""Model-written replies in which the last or the first letter is not the answer."""

import pytest

from evaluators.extraction.labels import stated_label
from evaluators.extraction.letters import stated_letters

BLANK = dict.fromkeys("ABCD", "")
TONES = ["消极", "中性", "积极"]


@pytest.mark.parametrize(
    "output",
    [
        "我起初以为答案是B，但仔细一想，应该是C。",
        "答案是B。哦不，我看错了，是C。",
        "答案是B。\n\n等一下，重新审题后发现C才对。",
        "答案：C\n\n易错点：不少考生选择B，原因是混淆了概念。",
        "答案：C\n解析：如果题目问的是电容器，那么答案是A。",
        "如果要限制电流，应选C。",
        "正确答案是C。有人认为答案是A，这是错误的。",
        "选C。选A的同学忽略了串联这一条件。",
        "排除A、B、D，只剩下C。",
        "| 选项 | 判断 |\n|---|---|\n| A | ✗ |\n| B | ✗ |\n| C | ✓ |\n| D | ✗ |",
        "A ❌\nB ❌\nC ✅\nD ❌",
        "❌ A. 甲\n❌ B. 乙\n✅ C. 丙\n❌ D. 丁",
        "✅ 正确答案：C",
        "A. 甲（×）\nC. 丙（√）",
        "At first I thought the answer is B. However, on reflection, it must be C.",
        "The answer is B. Hmm, no. It's C.",
        "Answer: C\n\nA common mistake is to choose B.",
        "The answer is C. Many students pick A because it is closest.",
        "The answer is C. If the question asked about size, the answer would be D.",
        "答案是C。上一题的答案是A。",
        "Answer: B\nEdit: it is C.",
        "A is tempting, but C is the better fit.",
        "正确答案是C。选择A会导致事故。",
        "C\n2. 哪种设备限制过电压？\nA. 甲\nB. 乙\nC. 丙\nD. 丁\n答案：D",
        "C\n\n限制过电压的是（ ）。\nA. 甲\nB. 乙\nC. 丙\nD. 丁\n答案：D",
        "答案：C\n\n[Round 2]\n\n问：下一题\n\n答：A",
        "哪种设备限制过电压？\nA. 甲\nB. 乙\nC. 丙\nD. 丁\n答案：C",
        pytest.param("答案是C。" + "理由从略。" * 20_000, id="long, answer first"),
        pytest.param("答案是A。" + "再想一想。" * 20_000 + "答案是C。", id="long, answer last"),
        pytest.param("答案是C。" + "不选A。" * 20_001 + "完毕", id="long, cut in a sentence"),
    ],
)
def test_the_writers_own_last_word_counts(output):
    assert stated_letters(output, BLANK, multiple=False) == {"C"}


@pytest.mark.parametrize(
    "output",
    [
        *("输出：C", "assistant\nC", '{"result": "C"}', "故選C"),
        "答案是<|begin_of_box|>C<|end_of_box|>。",
    ],
)
def test_a_heading_a_special_token_or_traditional_wording_hides_nothing(output):
    assert stated_letters(output, BLANK, multiple=False) == {"C"}


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("\\boxed{A}和\\boxed{C}", "AC"),
        ("A ✅\nB ❌\nC ✅\nD ❌", "AC"),
        ("The answer is A as well as C.", "AC"),
        ("答案：A（电容器）、C（电抗器）", "AC"),
        ("A（正确）、B（错误）、C（正确）", "AC"),
        ("应该选B……不，C。", "C"),
        ("I doubt the answer is A.", ""),
        ("答案：A~D", ""),
        ("答案是A到C", ""),
        ("应选A，还应选C。", ""),
        ("答案：ABC。等等，B是错误的。", ""),
    ],
)
def test_several_options_are_read_whole_or_not_at_all(output, expected):
    assert stated_letters(output, BLANK, multiple=True) == set(expected)


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("对不良现象持消极态度", "消极"),
        ("对小说中不合理的情节持消极态度", "消极"),
        ("这篇评论对《没落》给予了积极评价", "积极"),
        ("对这部作品不持消极态度", None),
        ("对作者的观点不再持消极态度", None),
        ("对作品没有明显的消极态度", None),
        ("看似积极，实则消极。", "消极"),
        ("与其说是积极，不如说是中性。", "中性"),
        ("表面上是积极的，实际上是在批评。", None),
        ("积极性不高", None),
        ("少有积极评价", None),
    ],
)
def test_a_conceded_or_denied_label_is_not_stated(output, expected):
    assert stated_label(output, TONES) == expected
