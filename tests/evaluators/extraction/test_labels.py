import pytest

from evaluators.extraction.labels import first_occurring, stated_label

LETTERS = ["A", "B", "C", "D"]
TONES = ["消极", "中性", "积极"]
AUTHORS = ["鲁迅", "莫言"]
RELEVANCE = ["相关", "不相关"]
STANCES = ["praise", "blame", "neutral"]


@pytest.mark.parametrize(
    ("output", "choices", "expected"),
    [
        ("Answer: C", LETTERS, "A"),
        ("d", LETTERS, "D"),
        ("Ｃ", LETTERS, None),
        ("不是鲁迅，是莫言", AUTHORS, "鲁迅"),
        ("积极而不消极", TONES, "消极"),
        ("不相关", RELEVANCE, "相关"),
        ("", TONES, None),
    ],
)
def test_official_reading_takes_the_first_choice_that_occurs(output, choices, expected):
    assert first_occurring(output, choices) == expected


@pytest.mark.parametrize(
    ("output", "choices", "expected"),
    [
        ("Answer: C", LETTERS, "C"),
        ("答案是C", ["a", "b", "c"], "c"),
        ("积极", TONES, "积极"),
        ("**积极**。", TONES, "积极"),
        ("情感倾向：积极", TONES, "积极"),
        ("这段评论非常积极。", TONES, "积极"),
        ("态度无疑是积极的", TONES, "积极"),
        ("不是消极，答案是中性。", TONES, "中性"),
        ("既不积极也不消极，属于中性。", TONES, "中性"),
        ("虽有消极的词语，但总体是积极的。", TONES, "积极"),
        ("是积极、中性还是消极？我认为是中性。", TONES, "中性"),
        ("积极\n\n文中几乎看不到消极的词。", TONES, "积极"),
        ("<think>也许消极</think>积极", TONES, "积极"),
        ("这段话出自鲁迅的小说。", AUTHORS, "鲁迅"),
        ("作者是鲁迅。莫言的句子更长。", AUTHORS, "鲁迅"),
        ("是鲁迅不是莫言", AUTHORS, "鲁迅"),
        ("并非鲁迅，而是莫言。", AUTHORS, "莫言"),
        ("鲁迅冷峻，莫言奔放。因此这段更像莫言的手笔。", AUTHORS, "莫言"),
        ("莫言而非鲁迅", AUTHORS, "莫言"),
        ("不相关", RELEVANCE, "不相关"),
        ("两句话是不相关的。", RELEVANCE, "不相关"),
        ("两句话相关。", RELEVANCE, "相关"),
        ("PRAISE", STANCES, "praise"),
        ("The review is praise, not blame.", STANCES, "praise"),
        ("Label: Neutral", STANCES, "neutral"),
        ("It is very positive.", ["positive", "very positive"], "very positive"),
        ("No, it does not.", ["yes", "no"], "no"),
        ("答案是否", ["是", "否"], "否"),
        ("是的。", ["是", "否"], "是"),
        ("答案：3", ["1", "2", "3"], "3"),
    ],
)
def test_corrected_reading_takes_the_stated_choice(output, choices, expected):
    assert stated_label(output, choices) == expected


@pytest.mark.parametrize(
    ("output", "choices"),
    [
        ("", TONES),
        ("无法判断。", TONES),
        ("不积极", TONES),
        ("态度不太积极。", TONES),
        ("谈不上积极", TONES),
        ("积极或中性", TONES),
        ("消极 中性 积极", TONES),
        ("消极\n中性\n积极", TONES),
        ("积极。消极。", TONES),
        ("有积极的一面，也有消极的一面。", TONES),
        ("前半是积极的，后半消极。", TONES),
        ("并非鲁迅", AUTHORS),
        ("不像是鲁迅写的", AUTHORS),
        ("我不认为这段话的作者是鲁迅。", AUTHORS),
        ("鲁迅不是作者", AUTHORS),
        ("和鲁迅无关", AUTHORS),
        ("不是鲁迅就是莫言", AUTHORS),
        ("鲁迅的可能性不大", AUTHORS),
        ("可能是鲁迅，也可能是莫言。", AUTHORS),
        ("鲁迅和莫言都有可能", AUTHORS),
        ("不太相关", RELEVANCE),
        ("并非不相关", RELEVANCE),
        ("It isn't praise.", STANCES),
        ("They appraise it.", STANCES),
        ("不是", ["是", "否"]),
        ("答案：13", ["1", "2", "3"]),
        ("A、B", LETTERS),
    ],
)
def test_negations_and_hedges_are_unread(output, choices):
    assert stated_label(output, choices) is None


def test_an_options_text_gives_its_letter():
    assert stated_label("是五言绝句。", ["A", "B"], {"A": "七言律诗", "B": "五言绝句"}) == "B"


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        *((f"{no}blame", None) for no in ("not_", "NON_", "no_", "non-", "is_not_", "_not_ ")),
        ("blame_free", None),
        ("_not blame_", None),
        ("_blame_", "blame"),
        ("It is __blame__.", "blame"),
        ("not_blame, praise", "praise"),
    ],
)
def test_an_underscore_joins_words_unless_it_stresses_one(output, expected):
    assert stated_label(output, STANCES) == expected
