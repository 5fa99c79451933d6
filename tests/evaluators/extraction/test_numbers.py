import pytest

from evaluators.extraction.numbers import stated_number


@pytest.mark.parametrize(
    "reply",
    [
        "Answer: 3 * 6 = 18",
        "Answer: 18 = 3 * 6",
        "答：3袋一共有18个。",
        "答：3袋苹果，一共18个。",
        "答：每袋6个。所以是18个。",
        "To find the answer, multiply 3 by 6.\n18",
        "18 apples (from 3 bags)",
        "18, because there are 3 bags.",
        "18\nThere were 3 bags.",
        "The answer is 18.\n\nQuestion: other?\nAnswer: 7",
        "18\n\n问题：还有几个？\n答案：7",
        "The answer is 18 apples in all. I used 3 bags.",
        "The answer is 12. No, the answer is 18.",
        "Answer:\nThere are 3 bags.\nSo there are 18 apples.",
        "Score: 18, with 2 slips",
        "评分：18分，有2处错误",
        "There are 3 bags of 6. She has 18 apples.",
        "Since 3 bags hold 6 each the answer is 18.",
        "1. Take 3 bags.\n2. Multiply by 6 to get = 18",
        "3 * 6 = 18 apples, for 2 days\n#### 18",
        '{"answer": 18, "steps": ["3 bags", "6 each"]}',
    ],
)
def test_the_result_is_read_and_not_the_working(reply):
    assert stated_number(reply, or_last=True) == 18


@pytest.mark.parametrize(
    "reply",
    [
        "Answer: 3 * 6",
        "The answer is 17 or 18.",
        "Answer: 3, 18",
        "She has 18 apples in 3 bags.",
        "18 apples. There were 3 bags.",
        r"\boxed{2\sqrt{3}}",
    ],
)
def test_a_doubtful_number_is_unread(reply):
    assert stated_number(reply, or_last=True) is None


def test_a_number_from_the_question_yields_to_a_new_one():
    question = "How many are in 3 bags of 6?"
    assert stated_number("She has 18 apples in 3 bags.", or_last=True, question=question) == 18


def test_scoring_needs_a_cue_to_choose_among_numbers():
    assert stated_number("3 * 6 = 18", or_last=False) is None
    assert stated_number("Answer: 3 * 6 = 18", or_last=False) == 18
