"""One real model, in a child process and behind a real `transformers serve`."""

import re
from contextlib import closing

import pytest

from evaluators.errors import ModelUnavailable
from evaluators.models.backend import ChoiceRequest, Request, Sampling
from evaluators.models.hosting import open_hosted
from evaluators.models.model_spec import ModelSpec
from tests.support.model_server import SMALL_MODEL

pytestmark = pytest.mark.models

FRANCE = "What is the capital of France?"
REQUESTS = [
    Request(FRANCE, Sampling(16)),
    Request(FRANCE, Sampling(16, stop=(" is",))),
    Request("请重复：床前明月光", Sampling(3)),
    Request("word " * 9000),
]


@pytest.fixture(scope="module")
def hosted():
    with closing(open_hosted(ModelSpec(model=SMALL_MODEL, device="cpu"))) as backend:
        yield backend


def replies(backend, requests=REQUESTS):
    return [(c.text, c.finish) for c in sorted(backend.generate(requests), key=lambda c: c.index)]


def test_the_child_and_the_server_give_the_same_replies(hosted, model_server, opened):
    served = opened(model_server.spec())
    found = replies(hosted)
    assert found[:2] == [
        ("The capital of France is Paris.", "stop"),
        ("The capital of France", "stop"),
    ]
    assert [finish for _, finish in found[2:]] == ["length", "too_long"]
    assert replies(served) == found
    for backend in (hosted, served):
        pieces = list(backend.stream(REQUESTS[0]))
        assert len(pieces) > 3 and "".join(piece.text for piece in pieces) == found[0][0]


def test_plain_completions_continue_the_exact_prompt(hosted, model_server, opened):
    exact = Request(hosted.format_prompt(FRANCE), Sampling(16), formatted=True)
    plain = opened(model_server.spec(prompt_format="none"))
    assert replies(plain, [exact]) == [("The capital of France is Paris.", "stop")]


def test_a_seed_repeats_a_sampled_reply_on_the_server(model_server, opened):
    story = [Request("Tell a story.", Sampling(8, temperature=1.5, seed=n)) for n in (1, 1, 2)]
    first, again, other = replies(opened(model_server.spec()), story)
    assert first == again != other


def test_option_probabilities_where_they_can_be_had(hosted, model_server, opened):
    asked = [ChoiceRequest(f"{FRANCE} One word.", ("London", "Paris", "Ouagadougou"))]
    (found,) = hosted.option_probabilities(asked)
    assert found.values[1] > 0.8 and sum(found.values) == pytest.approx(1)
    assert next(opened(model_server.spec()).option_probabilities(asked)).values is None


def test_the_record_names_the_commit(hosted):
    described = hosted.describe()
    assert re.fullmatch("[0-9a-f]{40}", described.revision)
    assert (described.prompt_format, described.settings["dtype"]) == ("chat", "float32")
    assert (hosted.context_length(), hosted.count_tokens("Hello world")) == (8192, 2)


def test_a_frozen_server_times_out_and_a_wrong_name_is_explained(model_server, opened):
    backend = opened(model_server.spec(timeout=1))
    model_server.pause()
    try:
        with pytest.raises(ModelUnavailable, match="sent nothing"):
            replies(backend, REQUESTS[:1])
    finally:
        model_server.resume()
    with pytest.raises(ModelUnavailable, match="pinned to"):
        replies(opened(model_server.spec().model_copy(update={"model": "other"})), REQUESTS[:1])
