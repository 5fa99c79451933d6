"""`jinbang run`: its options. Names with an underscore are the ZhengMing framework's."""

import math
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, Literal

import typer

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.cli.score import ContestArgument
from leaderboard.cli.terminal import words

_NOT_WITH_REPLAY = (
    *("limit", "no_score", "shots", "passages", "instruction", "choices", "max_tokens"),
    *("temperature", "top_p", "seed", "model_args", "model_prompt"),
)


def option(name: str, *aliases: str, metavar: str | None = None) -> Any:
    text = words(f"run-help.{name.removeprefix('--')}")
    return typer.Option(name, *aliases, metavar=metavar, help=text, show_default=False)


TasksOption = Annotated[list[str] | None, option("--tasks", metavar="NAMES")]
ExamplesOption = Annotated[Path | None, option("--examples")]
NotesOption = Annotated[Path | None, option("--notes")]
PassagesOption = Annotated[int, option("--passages", metavar="N")]


def run(
    context: typer.Context,
    folder: ContestArgument,
    model: Annotated[str | None, option("--model", metavar="MODEL")] = None,
    out: Annotated[str | None, option("--out", metavar="FILE")] = None,
    team: Annotated[str | None, option("--team", metavar="NAME")] = None,
    tasks: TasksOption = None,
    limit: Annotated[float | None, option("--limit", metavar="N")] = None,
    restart: Annotated[bool, option("--restart", "--no_cache")] = False,
    no_score: Annotated[bool, option("--no-score")] = False,
    so_far: Annotated[bool, option("--so-far")] = False,
    force: Annotated[bool, option("--force")] = False,
    # A recorded run
    replay: Annotated[Path | None, option("--replay", metavar="RECORD")] = None,
    sample: Annotated[float | None, option("--sample", metavar="N")] = None,
    sample_seed: Annotated[int | None, option("--sample-seed", metavar="N")] = None,
    # The prompt
    shots: Annotated[int, option("--shots", "--num_fewshot", metavar="N")] = 0,
    examples: ExamplesOption = None,
    notes: NotesOption = None,
    passages: PassagesOption = 3,
    instruction: Annotated[str | None, option("--instruction", metavar="TEXT")] = None,
    prompt_format: Annotated[
        Literal["auto", "chat", "none", "human-assistant", "chatglm2"] | None, option("--format")
    ] = None,
    # The reply
    choices: Annotated[Literal["auto", "probability", "text"] | None, option("--choices")] = None,
    max_tokens: Annotated[int | None, option("--max-tokens", metavar="N")] = None,
    temperature: Annotated[float, option("--temperature")] = 0,
    top_p: Annotated[float, option("--top-p")] = 1,
    seed: Annotated[int, option("--seed")] = 0,
    thinking: Annotated[bool, option("--thinking")] = False,
    # The model
    backend: Annotated[
        Literal["transformers", "vllm", "openai"] | None, option("--backend")
    ] = None,
    revision: Annotated[str | None, option("--revision")] = None,
    adapter: Annotated[str | None, option("--adapter")] = None,
    tokenizer: Annotated[str | None, option("--tokenizer")] = None,
    context_length: Annotated[int | None, option("--context-length", metavar="N")] = None,
    trust_remote_code: Annotated[bool, option("--trust-remote-code")] = False,
    device: Annotated[str | None, option("--device")] = None,
    dtype: Annotated[
        Literal["auto", "float32", "float16", "bfloat16"] | None, option("--dtype")
    ] = None,
    batch_size: Annotated[str | None, option("--batch-size", "--batch_size", metavar="N")] = None,
    tensor_parallel_size: Annotated[
        int | None, option("--tensor-parallel-size", metavar="N")
    ] = None,
    gpu_memory_utilization: Annotated[float | None, option("--gpu-memory-utilization")] = None,
    # A model server
    base_url: Annotated[str | None, option("--base-url", metavar="URL")] = None,
    api_key_env: Annotated[str | None, option("--api-key-env", metavar="NAME")] = None,
    concurrency: Annotated[int | None, option("--concurrency", metavar="N")] = None,
    timeout: Annotated[float | None, option("--timeout", metavar="SECONDS")] = None,
    retries: Annotated[int | None, option("--retries", metavar="N")] = None,
    # The framework's own
    model_args: Annotated[str, option("--model_args", metavar="K=V,...")] = "",
    model_prompt: Annotated[str | None, option("--model_prompt", metavar="NAME")] = None,
    write_out: Annotated[bool, option("--write_out")] = False,
    output_base_path: Annotated[Path, option("--output_base_path")] = Path(),
) -> None:
    from evaluators.contest.folder import load_contest
    from evaluators.models.model_spec import ModelSpec
    from evaluators.solving.packing import packed_path
    from evaluators.solving.settings import RunSettings
    from leaderboard.cli.replaying import Replay, replay_run, replay_so_far
    from leaderboard.cli.run_model import named_model, options_checked
    from leaderboard.cli.running import Outputs, pack_so_far, run_contest

    _check_together(context)
    contest = load_contest(folder)
    # An option sets the field of ModelSpec or RunSettings that has its name.
    given = {name: value for name, value in context.params.items() if value is not None}
    given["tasks"] = task_names(tasks)
    # Left off, these may still be among the --model_args, or in the record.
    given = {
        name: v for name, v in given.items() if v or name not in ("trust_remote_code", "thinking")
    }
    of_model = {name: value for name, value in given.items() if name in ModelSpec.model_fields}
    of_run = {name: value for name, value in given.items() if name in RunSettings.model_fields}

    def outputs_of(team: str) -> Outputs:
        upload = packed_path(contest, team, out or f"{output_base_path}/")
        return Outputs(upload, team, output_base_path if write_out else None, not no_score, force)

    if replay:
        again = Replay.of(replay, sample, sample_seed)
        outputs = outputs_of(team or again.team)
        if so_far:
            replay_so_far(contest, again, outputs)
        else:
            replay_run(contest, again, of_model, RunSettings.model_validate(of_run), outputs)
        return
    named = named_model(of_model, model_args, model_prompt)
    with options_checked():
        settings = RunSettings.model_validate({**named.defaults, **of_run})
    outputs = outputs_of(team or PureWindowsPath(named.spec.model).name)
    if so_far:
        pack_so_far(contest, outputs)
    else:
        run_contest(contest, named, settings, outputs)


def _check_together(context: typer.Context) -> None:
    """No option is ignored in silence."""
    typed = {
        parameter.name: parameter.opts[0]
        for parameter in context.command.params
        if (source := context.get_parameter_source(parameter.name or ""))
        and source.name != "DEFAULT"
    }
    if not typed.keys() & {"model", "replay"}:
        raise JinbangError(say("replay.needs-model"))
    if any(
        a in typed and b not in typed for a, b in (("sample", "replay"), ("sample_seed", "sample"))
    ):
        raise JinbangError(say("replay.needs-replay"))
    if "sample" in typed and not 0 < context.params["sample"] < math.inf:
        raise JinbangError(say("replay.bad-sample"))
    if "replay" in typed and (idle := [typed[name] for name in _NOT_WITH_REPLAY if name in typed]):
        raise JinbangError(say("replay.not-with-replay", options=idle))


def task_names(options: list[str] | None) -> tuple[str, ...]:
    names = ",".join(options or []).replace("，", ",").split(",")
    return tuple(filter(None, map(str.strip, names)))
