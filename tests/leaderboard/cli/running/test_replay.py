"""`jinbang run --replay`, with a record that a stranger may have written."""

import json
import re
import shutil
from pathlib import Path

import pytest

import evaluators
from evaluators.models import sources
from leaderboard.service.awards import reviews
from leaderboard.service.submissions.submitting import Sent
from tests.support.scripted_server import ScriptedServer
from tests.support.tiny_models import save_tiny_model

RECORD = Path("entry.run.json")
REPLAY = ("--replay", RECORD)


def read(path):
    return json.loads(Path(path).read_bytes())


def asked(out):
    return {
        (t, i["id"]) for t, task in read(f"{out}.run.json")["tasks"].items() for i in task["items"]
    }


def forge(change):
    record = read(RECORD)
    change(record)
    RECORD.write_text(json.dumps(record), encoding="utf-8")


@pytest.fixture
def run(jinbang, power_qa):
    return lambda *options, **how: jinbang("run", power_qa, *options, **how)


@pytest.fixture
def recorded(run, script):
    """Makes the entry, and returns a replay on the same server."""

    def record(*options):
        run(*script.options, "--out", "entry", "--choices", "text", *options)
        return lambda *more, **how: run(*REPLAY, "--base-url", script.url, *more, **how)

    return record


def test_each_task_is_asked_as_it_was_and_differences_are_counted(recorded, script):
    recorded("--tasks", "single", "--limit", 4, "--shots", 1, "--seed", 7, "--temperature", 0.5)
    replay = recorded("--tasks", "free", "--limit", 2, "--instruction", "简答", "--max-tokens", 9)
    before, script.requests = script.requests, []
    said = replay("--out", "same")
    assert sorted(map(json.dumps, script.requests)) == sorted(map(json.dumps, before))
    assert "6 of 6 answers agree" in said.stdout and "Prompts that" not in said.stdout
    assert "no answers to multi" in said.stderr and "does not answer" in said.stderr

    forge(lambda record: record["tasks"]["single"]["items"][0].update(answer="D", prompt="选 D"))
    item = read(RECORD)["tasks"]["single"]["items"][0]["id"]
    said = replay().stdout
    assert "5 of 6 answers agree" in said and f"differ: 1, such as {item}." in said
    assert "Prompts that are not the recorded ones: 1" in said


def test_a_sample_is_unforeseen_but_can_be_drawn_again_and_goes_on(recorded, script):
    replay = recorded("--tasks", "single", "--limit", 20)
    seed = re.search(r"--sample-seed (\d+)", replay("--sample", 0.2, "--out", "a").stderr)[1]
    script.prompts.clear()
    replay("--sample", 6, "--out", "a")
    assert len(script.prompts) == 2
    replay("--sample", 6, "--sample-seed", seed, "--out", "b")
    assert asked("a") == asked("b") < asked("entry")
    assert seed not in replay("--sample", 1, "--out", "c").stderr
    for number in (1, 2):
        replay("--sample", 6, "--sample-seed", number, "--out", f"seed{number}")
    assert asked("seed1") != asked("seed2")
    assert "6 of 6 answers agree" in replay("--so-far", "--out", "a").stdout


def test_a_sample_is_a_spot_check_on_the_site(recorded, script, stage, power_qa):
    script.reply = lambda prompt: "ABCD "[len(prompt) % 5]
    recorded()("--sample", 0.2, "--sample-seed", 1, "--out", "check")
    contest = stage.open(evaluators.load_contest(power_qa))
    stage.submit(contest, stage.team(contest, "Owls"), Path("entry").read_bytes())
    stage.score()
    asking = (stage.site, stage.organiser, contest, "Owls")
    sent = Sent("check", Path("check").read_bytes(), record=Path("check.run.json").read_bytes())
    reviews.upload_reproduction(*asking, sent)
    stage.score()
    detail = reviews.review_detail(*asking)
    rerun = detail.review.reproduction
    assert (rerun.difference, detail.agreement) == (0, 1) and 0 < rerun.covered < rerun.items / 2


def test_all_that_it_lacks_is_named_at_once(recorded, run, script):
    Path("notes.md").write_text("电流与电压的关系", encoding="utf-8")
    example = {"question": "自己的题", "A": "甲", "B": "乙", "C": "丙", "D": "丁", "answer": "B"}
    Path("own.jsonl").write_text(json.dumps(example), encoding="utf-8")
    own = ("--notes", "notes.md", "--examples", "own.jsonl")
    replay = recorded("--tasks", "single", "--limit", 2, "--shots", 1, *own)
    said = run(*REPLAY, code=2).stderr
    assert all(f"with {option}" in said for option in ("--base-url", "--notes", "--examples"))
    said = replay(*own)
    assert "Prompts that" not in said.stdout and "are not those" not in said.stderr

    def age(record):
        record["commands"][0]["versions"]["openai"] = "0.1"
        first, second = record["tasks"]["single"]["items"]
        first["question"], second["id"] = "reworded", "gone"

    forge(age)
    Path("notes.md").write_text("别的笔记", encoding="utf-8")
    said = replay(*own).stderr
    for words in ("--notes are not those", "openai was 0.1", "in other words: 1", "such as gone"):
        assert words in said


def test_the_records_server_and_key_are_never_used(run, script, monkeypatch):
    monkeypatch.setenv("ORGANISERS_KEY", "secret")
    options = ("--out", "entry", "--tasks", "free", "--limit", 1, "--api-key-env", "ORGANISERS_KEY")
    run(*script.options, *options)
    script.keys.clear()
    with ScriptedServer() as theirs:
        url = theirs.spec().base_url

        def point_at_theirs(record):
            for part in (
                record["model"],
                *(record["commands"][0][p] for p in ("options", "backend")),
            ):
                part["base_url"] = url

        forge(point_at_theirs)
        assert url in run(*REPLAY, code=2).stderr
        assert "--api-key-env" in run(*REPLAY, "--base-url", script.url).stderr
        assert theirs.seen == []
    assert script.keys == {"Bearer none"}


def test_the_record_alone_fetches_nothing_and_chooses_no_code(recorded, run, monkeypatch):
    recorded("--tasks", "free", "--limit", 1)
    monkeypatch.setattr("leaderboard.cli.running.open_backend", pytest.fail)
    named = {"model": "owls/model", "adapter": "owls/lora", "tokenizer": "owls/words"}
    local = {"backend": "transformers", "revision": "a" * 40}
    forge(lambda record: record["model"].update(named | local))
    said = run(*REPLAY, code=2).stderr
    assert all(f"--{option} {name} (revision" in said for option, name in named.items())
    said = run(*REPLAY, "--model", "owls/model", "--trust-remote-code", code=2).stderr
    assert all(
        f"pass --{option} yourself" in said for option in ("revision", "adapter", "tokenizer")
    )

    # Linux reads this as the folder that it is, and Windows as another machine's.
    forge(lambda record: record["model"].update(model=f"/{Path.cwd().as_posix()}"))
    assert "--model //" in run(*REPLAY, code=2).stderr


def test_wrong_calls_and_damaged_records_are_explained(recorded, run):
    replay = recorded("--tasks", "free", "--limit", 1)
    entry = Path("entry").read_bytes(), RECORD.read_bytes()
    for options, said in [
        (["--seed", 0, "--limit", 1], "does not take --limit, --seed"),
        (["--sample", "nan"], "a share above 0"),
        (["--sample-seed", 1], "--sample-seed with --sample"),
        (["--tasks", "single"], "none of the chosen items"),
        (["--examples", "own.jsonl"], "Leave out --examples"),
        (["--out", "entry", "--restart", "--force"], "belongs to another run"),
    ]:
        assert said in replay(*options, code=2).stderr
    shutil.copy(RECORD, "copy.json")
    assert "another run" in replay("--replay", "copy.json", "--out", "entry", code=2).stderr
    assert (Path("entry").read_bytes(), RECORD.read_bytes()) == entry
    assert "--replay" in run(code=2).stderr
    assert "--limit" in run("--model", "m", "--sample", 1, code=2).stderr

    forge(lambda record: record["tasks"]["free"]["settings"].update(temperature=9))
    assert "tasks.free.settings.temperature" in replay(code=2).stderr
    twice = RECORD.read_text("utf-8")[:-1] + ', "model": {"model": "other"}'
    padding = ', "x": {"y": {"z": ["' + "x" * 300_000 + '"]}}}'
    for content, said in ((twice + padding, "field model"), (twice, "cut short")):
        RECORD.write_text(content, encoding="utf-8")
        assert said in replay(code=2).stderr


@pytest.mark.models
def test_a_real_model_repeats_its_run_and_another_does_not(run, tmp_path):
    model = save_tiny_model(tmp_path / "model")
    options = ("--tasks", "single,free", "--limit", 4, "--max-tokens", 6, "--instruction", "")
    run("--model", model, "--out", "entry", *options, "--temperature", 0.8, "--seed", 3)
    assert "4 of 4 answers agree" in run(*REPLAY, "--sample", 2).stdout

    shutil.move(model, "moved")
    assert f"--model {model} (revision files:" in run(*REPLAY, code=2).stderr
    said = run(*REPLAY, "--model", "moved", "--out", "again")
    assert "8 of 8 answers agree" in said.stdout and "in the run, and is" not in said.stderr

    other = save_tiny_model(tmp_path / "other", seed=1)
    said = run(*REPLAY, "--model", other, "--out", "other.out")
    assert f"and is {sources.fingerprint(Path(other))} here" in said.stderr
    assert "free: answers that differ: 4" in said.stdout

    # A model that can only be loaded by running its own code.
    Path("moved/own.py").write_text("open('ran', 'w')", encoding="utf-8")
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
    Path("moved/config.json").write_text(json.dumps(config), encoding="utf-8")
    forge(lambda record: record["model"].update(model="moved", trust_remote_code=True))
    forge(lambda record: record["commands"][0]["options"].update(trust_remote_code=True))
    assert "never taken from a record" in run(*REPLAY, code=3).stderr
    assert not Path("ran").exists()
