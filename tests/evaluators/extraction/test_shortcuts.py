"""A shortcut for a common form gives what the full reading does."""

import re
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from evaluators.extraction import entity_lists, markup, wrapping

NEVER = re.compile("(?!)")
TYPES = ("人物", "时间")
PIECES = [*"铜A1 \n*_。，:(?）《—√|~#", "答案", "assistantfinal", "</think>", "\\boxed{B}"]
texts = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)
pairs = st.tuples(
    st.sampled_from(["老王", "《史记》", "史记》", "时间", "1", "New York"]),
    st.sampled_from([",", "，", ", ", "， ", " ,"]),
    st.sampled_from([*TYPES, "别的"]),
    st.sampled_from([" ", "\n", "，", ", "]),
).map("".join)


@given(texts, st.booleans())
def test_an_answer_in_bold(inner, short):
    with patch.object(wrapping, "_ALL_BOLD", NEVER):
        in_full = wrapping.unwrapped(f" **{inner}**\n", short=short)
    assert wrapping.unwrapped(f" **{inner}**\n", short=short) == in_full


@given(texts)
def test_words_without_markup(text):
    with patch.object(markup, "_PLAIN_WORDS", NEVER):
        in_full = markup.plain(text)
    assert markup.plain(text) == in_full


@given(st.lists(pairs, max_size=3).map("".join), st.sampled_from(["", "老王读《史记》的时间"]))
def test_a_simple_list_of_entities(output, sentence):
    with patch.object(entity_lists, "_simple_pairs", return_value=None):
        in_full = entity_lists.listed_entities(output, TYPES, sentence)
    assert entity_lists.listed_entities(output, TYPES, sentence) == in_full
