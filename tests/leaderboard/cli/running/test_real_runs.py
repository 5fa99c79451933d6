"""Real models, real servers and real kills."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import evaluators
from evaluators.solving.selection import chosen_items
from tests.support.model_server import SMALL_MODEL, model_server  # noqa: F401
from tests.support.server import eventually, serving
from tests.support.tiny_models import save_tiny_model

pytestmark = pytest.mark.models

JINBANG = [sys.executable, "-c", "from leaderboard.cli.main import main; main()"]
JOURNAL = Path("out.journal.jsonl")


def replies():
    lines = JOURNAL.read_bytes().split(b"\n")[:-1] if JOURNAL.exists() else []
    return [line for line in map(json.loads, lines) if line["kind"] == "reply"]


def interrupted(command, blow):
    """Deal the blow once the run has added a reply. Returns how the run ended."""
    before = replies()
    with subprocess.Popen([*JINBANG, *map(str, command)], stderr=subprocess.PIPE) as run:
        try:
            eventually(lambda: len(replies()) > len(before) or run.poll() is not None)
            blow(run)
            said = run.communicate(timeout=120)[1].decode()
        finally:
            run.kill()
    assert replies()[: len(before)] == before
    return run.returncode, said


def test_a_servers_run_is_replayed(power_qa, jinbang, model_server):  # noqa: F811
    run = ["run", power_qa, "--base-url", model_server.base_url]
    jinbang(
        *run,
        "--model",
        SMALL_MODEL,
        "--out",
        "out",
        "--tasks",
        "free",
        "--limit",
        2,
        "--max-tokens",
        4,
    )
    assert "1 of 1 answers agree" in jinbang(*run, "--replay", "out.run.json", "--sample", 1).stdout


def test_a_killed_run_and_a_stalled_or_killed_server_lose_nothing(
    power_qa,
    jinbang,
    script,
    model_server,  # noqa: F811
):
    command = ["run", power_qa, "--model", SMALL_MODEL, "--out", "out", "--tasks", "free"]
    command += ["--limit", 9, "--max-tokens", 4, "--concurrency", 1, "--retries", 0]
    with model_server as server:
        doomed = [*command, "--base-url", server.base_url]
        assert interrupted(doomed, lambda run: run.kill())[0] != 0
        with JOURNAL.open("ab") as journal:
            journal.write('{"kind": "reply", "prompt": "请'.encode()[:-1])

        code, said = interrupted([*doomed, "--timeout", 2], lambda run: server.pause())
        assert code == 3 and f"{len(replies())} of 9 replies are safe" in said
        server.resume()

        code, said = interrupted(doomed, lambda run: server.kill())
        assert code == 3 and f"{len(replies())} of 9 replies are safe" in said

    kept = replies()
    # Unlike a second real server, this one can say what it was asked.
    jinbang(*command, "--base-url", script.url)
    assert replies()[: len(kept)] == kept and len(kept) >= 2
    assert len(script.prompts) == 9 - len(kept)
    assert not {reply["prompt"] for reply in kept} & set(script.prompts)
    wanted = sorted(i.id for i in chosen_items(evaluators.load_contest(power_qa).tasks["free"], 9))
    assert sorted(reply["id"] for reply in replies()) == wanted
    assert sorted(str(json.loads(r)["ID"]) for r in Path("out").read_bytes().splitlines()) == wanted


def agree_with_the_first(key, asked):
    """So small a model only guesses, so the key is made to accept one of its two answers."""
    records = json.loads(key.read_bytes())
    for item, pick in zip(asked, (max, min), strict=True):
        [record] = (record for record in records if record["id"] == item["id"])
        chances = item["probabilities"]
        record |= {"answer": pick(chances, key=chances.get), "split": "A"}
        record.pop("gold", None)
    key.write_text(json.dumps(records), encoding="utf-8")


def test_a_run_is_submitted_and_ranked_in_each_contest(power_qa, zhengming, jinbang, tmp_path):
    runs = ((power_qa, "single", "questions.json"), (zhengming, "AuthIDE", "AuthIDE.json"))
    for folder, task, key in runs:
        jinbang("run", folder, "--model", SMALL_MODEL, "--out", task, "--tasks", task, "--limit", 2)
        record = json.loads(Path(f"{task}.run.json").read_bytes())
        assert len(record["model"]["revision"]) == 40
        assert record["tasks"][task]["counts"]["by_probability"] == 2
        agree_with_the_first(folder / "data" / key, record["tasks"][task]["items"])

    with serving(tmp_path / "site", [power_qa, zhengming]) as site:
        for folder, task, _ in runs:
            contest = evaluators.load_contest(folder)
            report = evaluators.score(contest, task, "A")
            result = report.profiles[contest.spec.profile].tasks[task]
            one_right = 1 / contest.tasks[task].mask("A").sum()
            assert result.metrics[contest.tasks[task].spec.metrics[0]] == pytest.approx(one_right)

            token = site.register(folder.name, "青云队")["Authorization"].split()[1]
            sent = jinbang("submit", folder, task, "--server", site.url, "--token", token, "--json")
            submission, total = json.loads(sent.stdout), pytest.approx(report.total)
            assert (submission["model"], submission["score"]) == (SMALL_MODEL, total)
            [row] = site.http.get(f"/contests/{folder.name}/boards/A").json()["rows"]
            assert (row["rank"], row["team"], row["score"]) == (1, "青云队", total)


def test_the_organisers_hub_command_line_cuts_to_the_models_context(zhengming, jinbang, tmp_path):
    model = save_tiny_model(tmp_path / "base")
    arguments = (
        f"use_accelerate=True,pretrained={model},tokenizer={model},max_gen_toks=20,"
        "use_fast=False,dtype=float16,trust_remote_code=True"
    )
    line = ["--model", "hf-causal-llama", "--tasks", "ZM_critbias", "--model_args", arguments]
    jinbang("run", zhengming, *line, "--limit", 4, "--write_out")
    jinbang("check", zhengming, "baseresult.zip")
    task = json.loads(Path("baseresult.zip.run.json").read_bytes())["tasks"]["CritBias"]
    assert task["counts"]["texts_cut"] > 0
    # A token is a byte here, and the context is 256 with one token to begin it.
    assert all(len(item["prompt"].encode()) <= 256 - 20 - 1 for item in task["items"])
    assert len(json.loads(Path("ZM_critbias_write_out_info.json").read_bytes())) == 4


def test_a_template_that_always_reasons_needs_thinking(power_qa, jinbang, tmp_path):
    model = save_tiny_model(
        tmp_path / "base", template="{{ messages[0].content }}<think>{{ '\\n' }}"
    )
    run = ["run", power_qa, "--model", model, "--out", "out", "--tasks", "single", "--limit", 1]
    assert "--thinking" in jinbang(*run, "--instruction", "", code=2).output
    assert not replies()


def test_the_tuning_recipe_gives_an_adapter_that_a_run_loads(power_qa, jinbang, tmp_path):
    pytest.importorskip("trl", reason="the tuning extra is not installed")
    from examples import tune_lora

    template = (
        "{% for m in messages %}{{ m.role }}:{{ m.content }}</s>{% endfor %}"
        "{% if add_generation_prompt %}assistant:{% endif %}"
    )
    model = save_tiny_model(tmp_path / "base", template=template)
    jinbang("export-training", power_qa, "--out", "train.jsonl", "--tasks", "single")
    tune_lora.main(["train.jsonl", "--model", model, "--out", "lora", "--learning-rate", "0.01"])
    run = ["run", power_qa, "--model", model, "--tasks", "single", "--limit", 1]
    run += ["--max-tokens", 1, "--instruction", ""]
    jinbang(*run, "--out", "base.out")
    jinbang(*run, "--out", "tuned.out", "--adapter", "lora")
    base, tuned = (json.loads(Path(f"{n}.out.run.json").read_bytes()) for n in ("base", "tuned"))
    assert tuned["model"]["adapter_revision"]
    before, after = (r["tasks"]["single"]["items"][0]["probabilities"] for r in (base, tuned))
    assert after != pytest.approx(before, abs=1e-3)
