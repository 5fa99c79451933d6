import hashlib
import json
import zipfile
from pathlib import Path

import pytest

import evaluators
from evaluators.solving.selection import chosen_items

OUT = ["--out", "out"]


def read(path):
    return json.loads(Path(path).read_bytes())


def rewrite(path, change):
    path.write_text(json.dumps([change(record) for record in read(path)]), encoding="utf-8")


def knowing(contest):
    def reply(prompt):
        asked = ((t, i) for t, i in contest.items() if i.counts_on("all"))
        return next(f"答案：{t.kind.written(i)}" for t, i in asked if i.question() in prompt)

    return reply


@pytest.mark.parametrize("preset", ["power_qa", "zhengming"])
def test_right_replies_become_an_upload_with_full_marks(preset, request, script, jinbang):
    folder = request.getfixturevalue(preset)
    contest = evaluators.load_contest(folder)
    script.reply = knowing(contest)
    result = jinbang("run", folder, *script.options, *OUT, "--shots", 2, "--choices", "text")
    report = evaluators.score(contest, "out")
    assert report.total == pytest.approx(100)
    assert [found.message for found in report.findings if found.level != "note"] == []
    assert "100.0000" in result.stdout
    assert len(script.prompts) == sum(item.counts_on("all") for _, item in contest.items())


def test_without_a_key_it_writes_the_same_upload_and_no_score(power_qa, script, jinbang):
    command = ["run", power_qa, *script.options, "--limit", 3]
    jinbang(*command, "--out", "with-key")
    rewrite(power_qa / "data/questions.json", lambda record: record | {"answer": None})
    result = jinbang(*command, *OUT)
    assert Path("out").read_bytes() == Path("with-key").read_bytes()
    assert "Total" not in result.stdout
    jinbang("check", power_qa, "out")


def test_the_record_says_how_to_repeat_the_run_and_holds_no_key(
    power_qa, script, jinbang, monkeypatch
):
    monkeypatch.setenv("MY_KEY", "sk-not-a-real-key")
    sampling = ["--seed", 7, "--temperature", 0.5, "--api-key-env", "MY_KEY", "--revision", "v2"]
    result = jinbang("run", power_qa, *script.options, *OUT, "--limit", 2, *sampling)
    record = read("out.run.json")
    assert record["upload"]["sha256"] == hashlib.sha256(Path("out").read_bytes()).hexdigest()
    assert (record["model"]["model"], record["model"]["revision"]) == ("scripted", "v2")
    assert record["tasks"]["free"]["settings"]["seed"] == 7
    assert {"python", "openai"} <= record["commands"][0]["versions"].keys()
    recorded = [item["prompt"] for task in record["tasks"].values() for item in task["items"]]
    assert sorted(recorded) == sorted(script.prompts) and len(recorded) == 6
    assert len({request["seed"] for request in script.requests}) == 6
    assert script.keys == {"Bearer sk-not-a-real-key"}
    written = [path.read_text(encoding="utf-8") for path in Path().glob("out*")]
    assert not any("sk-not" in text for text in [result.output, *written])


def test_a_failure_keeps_what_was_answered_and_nothing_is_asked_twice(power_qa, script, jinbang):
    command = ["run", power_qa, *script.options, *OUT, "--limit", 5, "--concurrency", 1]
    script.reply = lambda prompt: "A" if len(script.prompts) < 7 else 500
    assert "7 of 15 replies are safe" in jinbang(*command, code=3).stderr
    assert not Path("out").exists()
    jinbang(*command, "--so-far")
    assert len(Path("out").read_bytes().splitlines()) == 7
    script.reply = lambda prompt: "A"
    assert "7 of 15 replies are already" in jinbang(*command).stderr
    jinbang(*command)
    assert len(script.prompts) == len(set(script.prompts)) == 15
    assert len(Path("out").read_bytes().splitlines()) == 15


def test_one_refused_prompt_is_counted_but_refused_settings_stop_the_run(power_qa, script, jinbang):
    command = ["run", power_qa, *script.options, *OUT, "--tasks", "free", "--concurrency", 2]
    script.reply = lambda prompt: 400
    assert "safe" not in jinbang(*command, code=3).stderr
    items = chosen_items(evaluators.load_contest(power_qa).tasks["free"])
    script.reply = lambda prompt: 400 if items[1].text in prompt else "答"
    assert "Withheld" in jinbang(*command).stdout
    answers = {
        item["id"]: item["answer"] for item in read("out.run.json")["tasks"]["free"]["items"]
    }
    assert answers == {item.written_id: "" if item is items[1] else "答" for item in items}


def test_a_file_that_no_run_wrote_is_not_replaced_unasked(power_qa, script, jinbang):
    command = ["run", power_qa, *script.options, *OUT, "--limit", 1]
    Path("out").write_bytes(b"mine")
    assert "--force" in jinbang(*command, code=2).stderr
    assert Path("out").read_bytes() == b"mine"
    jinbang(*command, "--force")
    jinbang("check", power_qa, "out")


def test_other_settings_are_refused_until_restart(power_qa, script, jinbang, tmp_path):
    notes = tmp_path / "notes.md"
    notes.write_text("电流与电压的关系", encoding="utf-8")
    command = ["run", power_qa, *script.options, *OUT, "--limit", 1, "--notes", notes]
    jinbang(*command)
    assert any("[1] 电流与电压的关系" in prompt for prompt in script.prompts)
    for other in (["--seed", 1], ["--shots", 1], ["--format", "none"], ["--model", "another"]):
        assert "other settings" in jinbang(*command, *other, code=2).stderr
    notes.write_text("改过的笔记", encoding="utf-8")
    assert "notes was" in jinbang(*command, code=2).stderr
    assert len(script.prompts) == 3
    jinbang(*command, "--restart")
    assert len(script.prompts) == 6


def test_only_a_reworded_question_is_asked_again(power_qa, script, jinbang):
    command = ["run", power_qa, *script.options, *OUT, "--tasks", "free", "--limit", 3]
    jinbang(*command)
    changed = chosen_items(evaluators.load_contest(power_qa).tasks["free"])[0].written_id
    rewrite(
        power_qa / "data/questions.json",
        lambda record: record | {"question": "新的问法"} if record["id"] == changed else record,
    )
    jinbang(*command)
    assert len(script.prompts) == 4 and "新的问法" in script.prompts[-1]


def test_choices_by_probability_or_from_the_text(power_qa, script, jinbang):
    command = ["run", power_qa, *script.options, "--tasks", "单选", "--limit", 1, "--out"]
    refusal = jinbang(*command, "none", "--choices", "probability", code=2)
    assert "no option probabilities" in refusal.stderr
    script.logprobs = {"C": -0.2, "A": -2.0, "B": -3.0, "D": -4.0}
    jinbang(*command, "auto")
    jinbang(*command, "text", "--choices", "text")
    assert (read("auto")["answer"], read("text")["answer"]) == ("C", "A")
    assert read("auto.run.json")["tasks"]["single"]["counts"]["by_probability"] == 1


@pytest.mark.parametrize("known", [[], ["--context-length", 500]])
def test_long_texts_are_cut_in_the_middle_and_counted(known, zhengming, script, jinbang):
    def lengthened(record):
        text = f"开头{record['id']}" + "中" * 17_000 + "结尾"
        return record | {"text": text, "query": f"指令\nText:{text}\nAnswer:"}

    rewrite(zhengming / "data/CritBias.json", lengthened)
    script.longest_prompt = 500
    choice = ["--tasks", "CritBias", "--limit", 2, "--shots", 1, "--choices", "text"]
    assert "Text cut" in jinbang("run", zhengming, *script.options, *OUT, *choice, *known).stdout
    for prompt in script.prompts:
        assert prompt.startswith("指令\nText:开头") and prompt.endswith("中结尾\nAnswer:")
        assert len(prompt) > 300
    counts = read("out.run.json")["tasks"]["CritBias"]["counts"]
    assert (counts["answered"], counts["texts_cut"], counts["extras_dropped"]) == (2, 2, 2)


def test_tasks_run_one_at_a_time_gather_in_one_upload(zhengming, script, jinbang):
    for task, tokens in (("ZM_aclue", 20), ("ZM_readcom", 200)):
        choice = ["--tasks", task, "--model_args", f"max_gen_toks={tokens}", "--limit", 0.1]
        jinbang("run", zhengming, *script.options, *choice, "--team", "青云队", "--out", "new/")
    assert {request["max_tokens"] for request in script.requests} == {20, 200}
    with zipfile.ZipFile("new/青云队result.zip") as upload:
        names = set(upload.namelist())
    assert names == {"ACLUE.json", "ReadCom.json", "metrics.xlsx", "metrics_Avg.xlsx"}


def test_examples_are_never_scored_items(power_qa, script, jinbang):
    key = power_qa / "data/questions.json"
    command = ["run", power_qa, *script.options, *OUT, "--limit", 1, "--shots", 99]
    result = jinbang(*command, "--examples", key)
    assert "the contest scores the same question" in result.stderr
    scored = [i for _, i in evaluators.load_contest(power_qa).items() if i.counts_on("all")]
    assert [sum(i.question() in prompt for i in scored) for prompt in script.prompts] == [1, 1, 1]
    rewrite(key, lambda record: record | {"split": "A"})
    assert "no practice records" in jinbang(*command, code=2).stderr


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--tasks", "singel"], "Did you mean single?"),
        (["--so-far"], "no replies yet"),
        (["--limit", "0"], "--limit"),
        (["--limit", "nan"], "--limit"),
        (["--temperature", "9"], "--temperature"),
        (["--batch_size", "many"], "--batch-size"),
        (["--notes", "nowhere"], "no text in nowhere"),
        (["--examples", "nowhere"], "without --shots"),
        (["--examples", "nowhere", "--shots", "1"], "nowhere cannot be read"),
        (["--adapter", "folder"], "adapter"),
        (["--api-key-env", "sk-pasted"], "not the key itself"),
        (["--model_args", "max_gen_tok=5"], "Did you mean max_gen_toks?"),
        (["--model_args", "pretrained=x"], "both name a model"),
        (["--model", "hf-causal-llama"], "pretrained=NAME"),
        (["--model_prompt", "finma"], "literature_prompt"),
    ],
)
def test_a_wrong_call_is_explained_before_anything_is_asked(
    options, said, power_qa, script, jinbang
):
    result = jinbang("run", power_qa, *script.options, *OUT, *options, code=2)
    assert said in result.stderr and "sk-pasted" not in result.output
    assert script.prompts == [] and list(Path().glob("out*")) == []


def test_training_records_are_the_runs_own_prompts_with_their_answers(power_qa, jinbang):
    own = [{"question": "熔断器有何用？", "type": "问答", "answer": "短路保护。"}]
    Path("own.json").write_text(json.dumps(own), encoding="utf-8")
    jinbang("export-training", power_qa, "--out", "own.jsonl", "--examples", "own.json")
    contest = evaluators.load_contest(power_qa)
    asked = f"{contest.tasks['free'].spec.instruction}\n熔断器有何用？\n答案："
    assert read("own.jsonl")["messages"] == [
        {"role": "user", "content": asked},
        {"role": "assistant", "content": "短路保护。"},
    ]
    assert (
        "exists already" in jinbang("export-training", power_qa, "--out", "own.json", code=2).stderr
    )

    jinbang("export-training", power_qa, "--out", "practice.jsonl")
    lines = Path("practice.jsonl").read_bytes().splitlines()
    text = "".join(json.loads(line)["messages"][0]["content"] for line in lines)
    assert all((i.question() in text) == (i.split == "practice") for _, i in contest.items())


@pytest.mark.parametrize(
    ("record", "said"),
    [
        ({"question": "问", "answer": "答"}, "record 1, field task"),
        ({"question": "问", "task": "free"}, "needs its answer"),
        ({"question": "问", "task": "single", "answer": "A"}, "record 1, field A"),
    ],
)
def test_a_bad_example_is_named(record, said, power_qa, jinbang):
    Path("own.jsonl").write_text(json.dumps(record), encoding="utf-8")
    result = jinbang("export-training", power_qa, *OUT, "--examples", "own.jsonl", code=2)
    assert said in result.stderr


def test_pack_reads_a_runs_folder_and_makes_the_one_it_is_given(power_qa, jinbang, script):
    jinbang("run", power_qa, *script.options, "--tasks", "single", "--limit", 2, "--out", "raw/")
    jinbang("pack", power_qa, "raw", "--team", "青云", "--out", "packed/")
    assert Path("packed/青云_result").read_bytes() == Path("raw/scripted_result").read_bytes()
