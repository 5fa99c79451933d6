import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluators.extraction.entities import official_spans, stated_entities, tagged_spans

TYPES = ["时间", "人物", "机构", "事物", "出版物名", "数量词", "地点"]
BOTH = {("老王", "人物"), ("杭州", "地点")}


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("B_人物 I_人物 O B_地点", [(0, 2, "人物"), (3, 4, "地点")]),
        ("B-PER B-PER I-PER", [(0, 1, "PER"), (1, 3, "PER")]),
        ("I_人物 I_人物 O I_人物", [(0, 2, "人物"), (3, 4, "人物")]),
        ("B_人物 I_地点", [(0, 1, "人物"), (1, 2, "地点")]),
        ("B-WORK_OF-ART I-WORK_OF-ART", [(0, 2, "WORK_OF-ART")]),
        ("", []),
    ],
)
def test_tags_give_spans(tags, expected):
    assert tagged_spans(tags.split()) == expected


@pytest.mark.parametrize(
    ("output", "text", "expected"),
    [
        ("老王,人物", "老王找老王。", [(0, 2, "人物"), (3, 5, "人物")]),
        ("老王,人物", "老王找老王", [(0, 2, "人物")]),
        ("老王, 人物\n杭州,地点", "老王在杭州。", [(0, 2, "人物")]),
        ("老王,人物 杭州,地点", "老王在杭州。", [(0, 2, "人物 杭州")]),
        ("如下\n老王,人物", "老王找老王。", [(3, 5, "人物")]),
        ("哈哈,事物", "哈哈哈哈哈。", [(0, 2, "事物"), (2, 4, "事物")]),
        ("\n哈哈,事物", "哈哈哈。", [(1, 3, "事物")]),
        ("老王", "老王来了。", [(0, 2, "0")]),
        (" ,人物", "老王来", [(1, 2, "人物"), (2, 3, "人物")]),
        ("老王，人物", "老王来了。", []),
        (" 老王,人物", "是 老王来了。", []),
        (",人物", "老王来了。", []),
        ("", "老王来了。", []),
    ],
)
def test_official_reading_keeps_the_organisers_faults(output, text, expected):
    assert official_spans(output, text) == expected


@pytest.mark.parametrize(
    "output",
    [
        "老王,人物 杭州,地点",
        "老王，人物；杭州，地点。",
        "老王, 人物\r\n杭州 , 地点\n",
        "老王,人物 ; 杭州,地点;",
        "老王,人物\u3000杭州,地点 老王,人物",
        "老王,人物, 杭州,地点",
        "答案：老王,人物 杭州,地点",
        "实体如下：\n1. 老王,人物\n2. 杭州,地点",
        "- 老王,人物\n- 杭州,地点",
        "老王,人物 西湖 杭州,地点",
    ],
)
def test_every_pair_is_read(output):
    assert stated_entities(output, TYPES) == BOTH


@pytest.mark.parametrize(
    "name",
    [
        "山,水",
        "桃花,",
        ",屋",
        "甲；乙",
        "时间",
        "时间,地点表",
        "小人物",
        "New York",
        "J. K. Rowling",
    ],
)
def test_names_may_hold_separators_and_type_words(name):
    assert stated_entities(f"老王,人物 {name},事物 杭州,地点", TYPES) == {*BOTH, (name, "事物")}


@pytest.mark.parametrize("separator", [" ", "\n", ";", "； "])
@pytest.mark.parametrize("comma", [",", "，", ", "])
@pytest.mark.parametrize("kind", ["动物", "Animal"])
@pytest.mark.parametrize("position", range(3))
def test_an_unknown_type_is_one_more_pair(separator, comma, kind, position):
    pairs = sorted(BOTH)
    pairs.insert(position, ("小猫", kind))
    assert stated_entities(separator.join(map(comma.join, pairs)), TYPES) == set(pairs)


def test_the_sentence_settles_a_name_that_looks_like_two_pairs():
    name = "山,水；云 月"
    assert stated_entities(f"老王,人物 {name},事物", TYPES, f"老王画{name}。") == {
        ("老王", "人物"),
        (name, "事物"),
    }


@pytest.mark.parametrize("output", ["", "无", "没有实体。", ",人物", "人物"])
def test_text_without_pairs_names_nothing(output):
    assert stated_entities(output, TYPES) == set()


@given(st.lists(st.tuples(st.text("山水,，。“1", min_size=1), st.sampled_from(TYPES))))
def test_written_pairs_read_back(pairs):
    assert stated_entities(" ".join(map(",".join, pairs)), TYPES) == set(pairs)


@pytest.mark.parametrize(
    "output",
    [
        "“老王,人物 杭州,地点”",
        '"老王,人物 杭州,地点"。',
        "实体有：“老王,人物 杭州,地点”",
        "“老王,人物”“杭州,地点”",
        "「老王，人物」、「杭州，地点」",
        "'老王,人物', '杭州,地点'",
        '["老王,人物", "杭州,地点"]',
        '[["老王", "人物"], ["杭州", "地点"]]',
        "[('老王', '人物'), ('杭州', '地点')]",
        "（老王，人物）（杭州，地点）",
        "<老王,人物> <杭州,地点>",
        "老王,人物、杭州,地点",
        "老王，人物，杭州，地点。",
        "老王,人物,杭州,地点",
        "老王,人物|杭州,地点",
        "老王,人物。杭州,地点。",
        "老王,人物 和 杭州,地点！",
        "1.老王,人物\n2、杭州,地点",
        "- **老王**,人物\n- **杭州**,地点",
        "老王：人物；杭州：地点",
        "老王（人物）、杭州（地点）",
        "老王 (人物), 杭州 (地点)",
        "老王/人物 杭州/地点",
        "老王 - 人物\n杭州 - 地点",
        "老王\t人物\n杭州\t地点",
        "老王 人物\n杭州 地点",
        "老王、人物 杭州、地点",
        "老王,人物 杭州:地点",
        "| 名称 | 类型 |\n|---|---|\n| 老王 | 人物 |\n| 杭州 | 地点 |",
        '{"老王": "人物", "杭州": "地点"}',
        "人物：老王\n时间：无\n地点：杭州",
        "人物：老王，地点：杭州。",
        '{"人物": ["老王"], "时间": [], "地点": ["杭州"]}',
        '```json\n[{"name": "老王", "type": "人物"}, {"type": "地点", "name": "杭州"}]\n```',
        "<think>西湖,地点 </think><answer>老王,人物 杭州,地点</answer>",
    ],
)
@pytest.mark.parametrize("text", ["老王到了杭州。", "“老王到了杭州。”"])
def test_pairs_are_read_however_they_are_punctuated(output, text):
    assert stated_entities(output, TYPES, text) == BOTH


def test_marks_that_the_sentence_has_round_a_name_stay():
    found = stated_entities("“《山水》,出版物名 “老王”,人物”", TYPES, "“老王”爱读《山水》。")
    assert found == {("《山水》", "出版物名"), ("“老王”", "人物")}


def test_a_name_in_the_sentence_may_end_in_a_mark_and_a_type():
    assert stated_entities("空间-时间,事物", TYPES, "他研究空间-时间。") == {("空间-时间", "事物")}
