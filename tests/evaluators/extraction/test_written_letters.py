import pytest

from evaluators.extraction.letters import written_letters


@pytest.mark.parametrize(
    "answer",
    ["A、C", "AC", "c, a", "Ａ，Ｃ", '["A","C"]', "['A', 'C']", " A\tC\n", "A;C。", "A和C", "ACA"],
)
def test_separators_order_case_and_width_do_not_matter(answer):
    assert written_letters(answer, "ABCD") == {"A", "C"}


@pytest.mark.parametrize("answer", ["", " \n", "[]", '[""]'])
def test_an_empty_answer_is_the_empty_set(answer):
    assert written_letters(answer, "ABCD") == frozenset()


@pytest.mark.parametrize(
    "answer",
    ["305.53A", "答案是A", "A. 变压器", "E", "AE", "A或C", "A or C", "A-C", "A?", "。", "1"],
)
def test_anything_else_is_not_letters(answer):
    assert written_letters(answer, "ABCD") is None
