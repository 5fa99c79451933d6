"""From a model's raw outputs to the upload that a contest's rules demand."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from evaluators.contest.contest import Contest, Task
from evaluators.contest.folder import json_array
from evaluators.errors import ModelUnavailable, Rejected
from evaluators.findings import Finding, did_you_mean, finding
from evaluators.items import Answer, Item, as_text
from evaluators.scoring.claims import claimed_profile
from evaluators.scoring.model_work import OnProgress
from evaluators.scoring.report import Report
from evaluators.scoring.score import measure_answers, report_on
from evaluators.solving.flat_zip import flat_zip
from evaluators.uploads.upload import read_upload
from evaluators.uploads.writing import upload_files

Answers = Mapping[str, Mapping[str, Answer]]

_NOT_IN_A_FILE_NAME = re.compile('[\x00-\x1f\x7f<>:"/\\\\|?*\ud800-\udfff]')
_LONGEST_TEAM_IN_A_NAME = 60


@dataclass(frozen=True)
class PackedUpload:
    name: str
    data: bytes
    findings: list[Finding]
    # On board "all". None without the key, or if a model metric could not be computed.
    report: Report | None


def pack_answers(
    contest: Contest,
    answers: Answers,
    team: str,
    model: str | None = None,
    on_progress: OnProgress | None = None,
    own_sheets: Mapping[str, bytes] | None = None,
    *,
    scored: bool = True,
) -> PackedUpload:
    """`answers` is by task and item id. The same arguments give the same bytes.

    `own_sheets`, by file name, are packed if the spreadsheets cannot be computed here.
    Raises Rejected for answers that the contest would not accept.
    """
    _require_known(contest, answers)
    name, findings = packed_name(contest, team), list[Finding]()
    written = {
        task.name: _as_the_rules_ask(contest, task, answers.get(task.name, {}), findings)
        for task in contest.tasks.values()
    }
    files = _files(contest, written, _in_a_name(team))
    one_file = contest.spec.upload.one_file
    data = next(iter(files.values())) if one_file else flat_zip(files)
    upload = read_upload(contest, data, name)
    report = None
    if scored and contest.has_key:
        report = _report(contest, upload.answers, on_progress, findings)
    elif contest.spec.upload.spreadsheets and not contest.has_key:
        findings.append(finding("note", "pack.no-key"))
    if not one_file and (sheets := _sheets(contest, report, model, own_sheets or {})):
        data = flat_zip(files | sheets)
        upload = read_upload(contest, data, name)
    findings += [*upload.findings, *(report.findings if report else ())]
    return PackedUpload(name, data, findings, report and replace(report, findings=findings))


def packed_name(contest: Contest, team: str) -> str:
    """The name that the rules ask for, less what no file name may hold."""
    return _NOT_IN_A_FILE_NAME.sub("_", contest.spec.upload_name(_in_a_name(team))).lstrip(". ")


def packed_path(contest: Contest, team: str, out: str) -> Path:
    """`out` itself or, where that is a folder or ends in a slash, the rules' name inside it."""
    is_folder = out.endswith(("/", os.sep)) or Path(out).is_dir()
    return Path(out, packed_name(contest, team)) if is_folder else Path(out)


def _in_a_name(team: str) -> str:
    """A file whose name began with a dot would be taken for a hidden one."""
    return _NOT_IN_A_FILE_NAME.sub("_", team.strip()[:_LONGEST_TEAM_IN_A_NAME]).lstrip(". ") or "_"


def _require_known(contest: Contest, answers: Answers) -> None:
    problems = []
    for name, given in answers.items():
        if name not in contest.tasks:
            hint = did_you_mean(name, contest.tasks)
            problems.append(finding("error", "pack.unknown-task", task=name, hint=hint))
        elif unknown := [key for key in given if key not in contest.tasks[name].positions]:
            values: dict[str, Any] = {"count": len(unknown), "examples": unknown[:3]}
            problems.append(
                finding("error", "pack.unknown-ids", task=contest.spec.named(name), **values)
            )
    if not any(answers.values()):
        problems.append(finding("error", "pack.nothing-to-pack"))
    if problems:
        raise Rejected(problems)


def _as_the_rules_ask(
    contest: Contest, task: Task, outputs: Mapping[str, Answer], findings: list[Finding]
) -> Mapping[str, Answer]:
    def warn(key: str, ids: list[str], **values: int) -> None:
        if ids:
            about: dict[str, Any] = {"count": len(ids), "examples": ids[:5], **values}
            findings.append(finding("warning", key, task=contest.spec.named(task.name), **about))

    # The framework's rows hold the model's prose, and each profile reads that its own way.
    raw, short = contest.spec.upload.spreadsheets, all(metric.exact for metric in task.metrics)
    packed = {
        item.id: task.kind.packed(item, outputs[item.id], raw=raw, short=short)
        for item in task.items
        if item.id in outputs
    }
    unread = [key for key in packed if packed[key] == "" and as_text(outputs[key]).strip()]
    warn("pack.unread-answers", unread)
    most, rules = contest.spec.limits.answer_chars, contest.spec.upload_of(task.name)
    too_long = [key for key, answer in packed.items() if len(as_text(answer)) > most]
    warn("pack.too-long", too_long, most=most)
    has_file = bool(packed) or contest.spec.upload.one_file
    needs_all = rules.missing == "refuse" or (rules.join == "line" and has_file)
    absent = [i.id for i in task.items if needs_all and i.is_asked and i.id not in packed]
    warn("pack.filled-in", absent)
    return packed | dict.fromkeys(too_long + absent, "")


def _files(contest: Contest, answers: Answers, team: str) -> dict[str, bytes]:
    if contest.spec.upload.one_file or not contest.spec.upload.spreadsheets:
        return upload_files(contest, answers, team)
    return {
        f"{name}.json": json_array(_framework_rows(contest, contest.tasks[name], given))
        for name, given in answers.items()
        if given
    }


def _framework_rows(
    contest: Contest, task: Task, given: Mapping[str, Answer]
) -> list[dict[str, Any]]:
    return [
        {
            "doc_id": position,
            "prompt_0": task.prompt(item),
            "logit_0": given[item.id],
            "truth": (_is_open(contest, item) and item.answer_text) or "",
        }
        for position, item in enumerate(task.framework_order)
        if item.id in given
    ]


def _is_open(contest: Contest, item: Item) -> bool:
    """Whether entrants may know this item's answer; a packed file gets passed around."""
    on_open_board = item.split == "A" or not contest.has_two_boards
    return item.split == "practice" or (contest.spec.answers == "public" and on_open_board)


def _sheets(
    contest: Contest, report: Report | None, model: str | None, own: Mapping[str, bytes]
) -> dict[str, bytes]:
    if not contest.spec.upload.spreadsheets:
        return {}
    if report is None:
        return dict(sorted(own.items()))
    from evaluators.solving.sheets import write_sheets

    return write_sheets(contest, report.profiles[claimed_profile(contest)], model)


def _report(
    contest: Contest, answers: Answers, on_progress: OnProgress | None, findings: list[Finding]
) -> Report | None:
    try:
        return report_on(contest, measure_answers(contest, answers, on_progress), "all", [])
    except ModelUnavailable as failure:
        # Hours of a model's answers must not be lost for want of a scoring model.
        findings.append(finding("warning", "pack.not-scored", reason=failure.text))
        return None
