"""The ZhengMing organisers' command lines, with only the program's name changed."""

import json
from pathlib import Path

import pytest

import evaluators
from evaluators.errors import JinbangError
from leaderboard.cli import run_model
from leaderboard.cli.run_model import named_model

MODEL_ARGS = (
    "use_accelerate=True,pretrained=owner/base,tokenizer=owner/words,max_gen_toks=1024,"
    "use_fast=False,dtype=float16,trust_remote_code=True"
)


@pytest.mark.parametrize(
    ("loader", "has_vllm", "backend", "says_so"),
    [
        ("hf-causal-vllm", True, "vllm", False),
        ("hf-causal-vllm", False, "transformers", True),
        ("hf-causal-llama", True, "transformers", False),
    ],
)
def test_a_loader_and_its_arguments(loader, has_vllm, backend, says_so, monkeypatch):
    monkeypatch.setattr(run_model, "find_spec", lambda name: has_vllm)
    named = named_model({"model": loader, "batch_size": "auto"}, MODEL_ARGS)
    assert named.spec.model_dump(exclude_defaults=True) | {"backend": named.spec.backend} == {
        "model": "owner/base",
        "backend": backend,
        "tokenizer": "owner/words",
        "dtype": "float16",
        "trust_remote_code": True,
        "prompt_format": "none",
    }
    assert named.defaults == {"max_tokens": "1024", "choices": "text"}
    assert any("vLLM is not installed" in str(notice) for notice in named.notices) == says_so


def test_remote_code_is_run_only_when_asked_for():
    for args in ("pretrained=x", "pretrained=x,trust_remote_code=False"):
        assert not named_model({"model": "hf-causal-llama"}, args).spec.trust_remote_code


def test_which_names_are_api_models_and_which_key_they_get(monkeypatch):
    with pytest.raises(JinbangError, match="OPENAI_API_SECRET_KEY"):
        named_model({"model": "gpt-3.5-turbo"})
    monkeypatch.setenv("OPENAI_API_KEY", "for other programs")
    assert named_model({"model": "gpt-4", "base_url": "http://127.0.0.1"}).spec.api_key_env is None
    monkeypatch.setenv("OPENAI_API_SECRET_KEY", "for the framework")
    spec = named_model({"model": "gpt-3.5-turbo"}).spec
    assert (spec.base_url, spec.api_key_env) == (run_model.OPENAI_URL, "OPENAI_API_SECRET_KEY")
    for local in ("gpt2", "openai/gpt-4-like"):
        assert named_model({"model": local}).spec.backend == "transformers"


def test_an_api_model_with_every_flag(zhengming, script, jinbang, monkeypatch):
    monkeypatch.setenv("OPENAI_API_SECRET_KEY", "made-up")
    monkeypatch.setenv("OPENAI_BASE_URL", script.url)
    line = (
        "--model gpt-3.5-turbo --tasks ZM_aclue,ZM_authide,ZM_critpred --num_fewshot 1 --no_cache "
        "--batch_size 5 --limit 3 --model_prompt literature_prompt --write_out "
        "--output_base_path results"
    )
    jinbang("run", zhengming, *line.split())
    assert script.keys == {"Bearer made-up"} and len(script.prompts) == 9
    jinbang("check", zhengming, "results/gpt-3.5-turboresult.zip")

    contest = evaluators.load_contest(zhengming)
    written = Path("results/ZM_aclue_write_out_info.json")
    rows = json.loads(written.read_bytes())
    assert len(rows) == 3
    for row in rows:
        item = contest.tasks["ACLUE"].framework_order[row["doc_id"]]
        assert row["prompt_0"].startswith("Human: \n")
        assert row["prompt_0"].endswith(f"\n\n{item.query}\n\nAssistant: \nuntil")
        assert (row["logit_0"], row["truth"]) == ("答案是 A。", item.answer)
        assert row["acc"] == ("1.0" if item.answer == "A" else "0.0")
    renamed = evaluators.score(contest, written.rename("ACLUE.json"))
    packed = evaluators.score(contest, "results/gpt-3.5-turboresult.zip")
    assert (
        renamed.profiles["corrected"].tasks["ACLUE"] == packed.profiles["corrected"].tasks["ACLUE"]
    )
