import time
from threading import Event
from types import SimpleNamespace

import huggingface_hub
import pytest
from huggingface_hub.errors import EntryNotFoundError

from evaluators.errors import ModelUnavailable
from evaluators.messages import say
from evaluators.models.model_spec import DEFAULT_MODEL, ModelSpec
from leaderboard.server.playground_setup import open_playground
from leaderboard.service.playground import availability, hosted
from leaderboard.service.playground.availability import SPARE_MODELS, has_weights
from leaderboard.service.playground.state import Playground
from tests.support.playground import quiz, reply_to, saying, trial

FIRST, SECOND, THIRD = SPARE_MODELS


@pytest.fixture
def hub(monkeypatch):
    """The Hub has the weights of `has`, of which `loads` load. `opened` grows."""
    hub = SimpleNamespace(has={SECOND, THIRD}, loads={SECOND, THIRD}, opened=[])

    def open_hosted(spec):
        def format_prompt(prompt):
            if spec.model not in hub.loads:
                raise ModelUnavailable(say("models.no-folder", folder=spec.model))
            return prompt

        hub.opened.append(spec.model)
        return SimpleNamespace(format_prompt=format_prompt, count_tokens=len, close=lambda: None)

    monkeypatch.delenv("JINBANG_PLAYGROUND_MODEL", raising=False)
    monkeypatch.setattr(hosted, "open_hosted", open_hosted)
    monkeypatch.setattr(availability, "has_weights", lambda spec: spec.model in hub.has)
    return hub


def failed(stage, model):
    reply = reply_to(stage, "quiz", trial("free", "sample-free0", {"model": model}))
    assert reply.state == "failed"
    return reply


def test_the_best_spare_that_can_be_had_is_named_and_not_opened(stage, set_up, hub):
    playground, _ = set_up(models=[]), stage.open(quiz())
    assert list(playground.models) == ["Qwen3-0.6B"]
    assert failed(stage, "Qwen3-0.6B").instead == "SmolLM2-360M-Instruct"
    assert list(playground.models) == ["Qwen3-0.6B", "SmolLM2-360M-Instruct"]
    assert hub.opened == [DEFAULT_MODEL]

    hub.loads = set()
    assert failed(stage, "SmolLM2-360M-Instruct").instead == "SmolLM2-135M-Instruct"
    last = failed(stage, "SmolLM2-135M-Instruct")
    assert last.instead is None
    assert all("playground.yaml" in last.problem.render(language) for language in ("en", "zh"))


def test_an_organisers_choice_gets_none_of_ours(stage, set_up, hub, monkeypatch):
    stage.open(quiz())
    set_up(models=[ModelSpec(model=DEFAULT_MODEL)])
    assert failed(stage, "Qwen3-0.6B").instead is None
    monkeypatch.setenv("JINBANG_PLAYGROUND_MODEL", "owner/own")
    set_up(models=[])
    assert failed(stage, "own").instead is None


def test_the_next_listed_server_that_answers_is_named(stage, set_up, server, monkeypatch):
    monkeypatch.delenv("ABSENT_KEY", raising=False)
    stage.open(quiz())
    server.script = lambda exchange: (
        saying("好")(exchange) if exchange.body["model"] == "up" else exchange.json({}, 404)
    )
    keyless = server.spec(model="keyless", api_key_env="ABSENT_KEY")
    set_up(models=[server.spec(model="up"), keyless, server.spec(model="down", retries=0)])
    assert failed(stage, "keyless").instead == "up"


def test_a_model_that_gives_no_sign_is_passed_over_in_time(hub, monkeypatch):
    over = Event()
    monkeypatch.setattr(availability, "LOOK_SECONDS", 0.2)
    monkeypatch.setattr(availability, "has_weights", lambda s: s.model != FIRST or over.wait(30))
    playground, began = Playground(), time.monotonic()
    found = playground.next_after(playground.listed[0], Event())
    over.set()
    assert found.spec.model == SECOND and time.monotonic() - began < 10


def test_weights_are_looked_for_and_not_only_the_settings(tmp_path, monkeypatch):
    def metadata(url, timeout):
        if not url.endswith("/sharded/resolve/main/model.safetensors.index.json"):
            raise EntryNotFoundError(url)

    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", metadata)
    names = ("owner/sharded", "owner/bare", str(tmp_path))
    assert [has_weights(ModelSpec(model=name)) for name in names] == [True, False, False]
    (tmp_path / "model.safetensors").touch()
    assert has_weights(ModelSpec(model=str(tmp_path)))


@pytest.mark.parametrize(
    ("loads", "opened"),
    [(DEFAULT_MODEL, []), (SECOND, [SECOND]), (THIRD, [SECOND, THIRD])],
)
def test_zero_gpu_loads_spares_only_until_one_model_has_loaded(
    tmp_path, hub, monkeypatch, loads, opened
):
    monkeypatch.setenv("SPACES_ZERO_GPU", "true")
    monkeypatch.setattr("leaderboard.server.playground_setup.report_start_at_launch", lambda: None)
    hub.loads = {loads}
    with open_playground(tmp_path) as playground:
        assert [m.spec.model for m in playground.models.values()] == [DEFAULT_MODEL, *opened[-1:]]
        found = playground.next_after(playground.listed[0], Event())
        assert ([found.spec.model] if found else []) == opened[-1:]
    assert hub.opened == [DEFAULT_MODEL, *opened]
