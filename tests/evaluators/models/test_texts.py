"""Specs, stop strings and probabilities, which need no model."""

import math
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from evaluators.models.backend import BadSampling, Sampling
from evaluators.models.model_spec import ModelSpec
from evaluators.models.probabilities import from_first_tokens, shares
from evaluators.models.stops import StopFilter

URL = "http://127.0.0.1:8000/v1"


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"backend": "openai"}, "needs a base_url"),
        ({"base_url": URL}, "backend: openai"),
        ({"backend": "openai", "base_url": "127.0.0.1:8000"}, "must look like"),
        ({"backend": "openai", "base_url": "http://u:sk-secret@127.0.0.1/v1"}, "api_key_env"),
        ({"backend": "openai", "base_url": URL + "?key=sk-secret"}, "api_key_env"),
        ({"backend": "openai", "base_url": URL, "adapter": "a"}, "its own adapters"),
        ({"api_key_env": "sk-secret"}, "api_key_env"),
        ({"api_key": "sk-secret"}, "api_key"),
        ({"batch_size": 0}, "batch_size"),
    ],
)
def test_a_wrong_spec_is_explained_without_its_secrets(settings, said):
    with pytest.raises(ValidationError, match=said) as raised:
        ModelSpec(model="m", **settings)
    assert "sk-secret" not in str(raised.value)


@pytest.mark.parametrize(
    "setting", [{"max_tokens": 0}, {"temperature": math.nan}, {"top_p": 0}, {"seed": -1}]
)
def test_sampling_out_of_range_is_named(setting):
    with pytest.raises(BadSampling, match=next(iter(setting))):
        Sampling(**setting)


@given(st.lists(st.text("ab答", max_size=4)), st.lists(st.text("ab答", max_size=3), max_size=3))
def test_a_reply_ends_at_the_first_stop_however_it_is_split(parts, stops):
    whole = expected = "".join(parts)
    for end in range(len(whole) + 1):
        if ending := [stop for stop in stops if stop and whole[:end].endswith(stop)]:
            expected = whole[: end - max(map(len, ending))]
            break
    stopper = StopFilter(stops)
    assert "".join(map(stopper.feed, parts)) + stopper.feed("", last=True) == expected
    assert stopper.stopped == (expected != whole)


def test_shares_survive_tiny_and_impossible_choices():
    assert shares([[-2000.0], [-2000.0, -2000.0], [-math.inf]]) == pytest.approx([1 / 3, 2 / 3, 0])
    assert shares([[], [math.nan]]) is None


@pytest.mark.parametrize(
    ("tokens", "choices", "expected"),
    [
        (["A", " A", "B", "The"], ["A", "B", "C"], [2 / 3, 1 / 3, 0]),
        (["积", "消极"], ["积极", "中性", "消极"], [0.5, 0, 0.5]),
        (["The", "\n"], ["A", "B"], None),
        (["<think>", "A"], ["A", "B"], None),
        (["鲁"], ["鲁迅", "鲁彦"], None),
        (["莫", "\ufffd"], ["鲁迅", "莫言"], None),
    ],
)
def test_first_tokens_count_only_where_they_name_one_choice(tokens, choices, expected):
    found = from_first_tokens([(token, -1.0) for token in tokens], choices)
    assert found == (expected and pytest.approx(expected))


def test_opening_a_back_end_imports_no_model_library():
    code = (
        "import sys; from evaluators.models import factory as f, hosting;"
        "[f.open_backend(f.ModelSpec(model='x', backend=b)) for b in ('transformers', 'vllm')];"
        "hosting.open_hosted(hosting.default_spec());"
        "sys.exit(bool({'torch', 'transformers', 'openai'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
