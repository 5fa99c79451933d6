"""From an entrant's upload to answers by task and item id."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from evaluators.contest.contest import Contest
from evaluators.errors import Rejected
from evaluators.findings import Finding
from evaluators.formats.archive import Budget, Member, is_workbook, open_zip
from evaluators.formats.problems import reject, report
from evaluators.formats.records import whole
from evaluators.formats.signatures import ZIP_STARTS
from evaluators.formats.text import chunks_of
from evaluators.formats.workbook import workbook_parts
from evaluators.items import Answer, as_text
from evaluators.uploads.answer_file import AnswerFile
from evaluators.uploads.contents import Contents, Sorter, UploadedFile
from evaluators.uploads.file_rows import FileRows
from evaluators.uploads.file_rules import FileRules
from evaluators.uploads.omissions import omissions
from evaluators.uploads.task_names import SHEETS
from evaluators.uploads.tool_outputs import FAULTS_OF_FORM

_LEVELS = ("error", "warning", "note")
_PAST_A_LIMIT = ("unpacks-too-large", "too-many-members", "too-deep", "sheet-too-large")
# Room for a script that was run many times, and for a file meant for a larger contest.
_ROWS_AN_ITEM, _SPARE_ROWS = 10, 10_000


@dataclass
class Upload:
    # Task name -> item id -> the answer as written, in the contest's order of tasks.
    answers: dict[str, dict[str, Answer]]
    findings: list[Finding]
    # The bytes of metrics.xlsx and metrics_Avg.xlsx, by those names.
    sheets: dict[str, bytes]


def read_upload_file(contest: Contest, path: Path) -> Upload:
    name, most = path.name or str(path), contest.spec.limits.upload_bytes
    try:
        if path.is_dir():
            reject("is-folder", name)
        size = path.stat().st_size
        _check_size(contest, size, name)
        with path.open("rb") as file:
            data = file.read(size or most + 1)  # A pipe states no size.
    except FileNotFoundError:
        reject("no-such-file", str(path))
    except (OSError, ValueError) as failure:
        reject("unreadable", name, reason=getattr(failure, "strerror", None) or str(failure))
    return read_upload(contest, data, name)


def read_upload(contest: Contest, data: bytes, name: str) -> Upload:
    """Raises Rejected, with every problem found, if the upload cannot be scored as it was meant."""
    _check_size(contest, len(data), name)
    budget = Budget(contest.spec.limits)
    contents = _contents(contest, data, name, budget)
    findings = contents.findings
    sheets = _sheets(contest, contents.sheets, budget, findings)
    found: dict[str, dict[str, Answer]] = {}
    files: dict[str, str] = {}
    for source in contents.sources:
        found |= _answers(contest, source, budget, findings)
        files |= {task.name: source.name for task in source.tasks}
    findings = _with_blank_files_allowed(findings, found, files)
    one_file = contest.spec.upload.one_file
    tasks = contest.scored_tasks([task for task in contest.tasks if found.get(task) or one_file])
    answers = {task: found.get(task, {}) for task in tasks}
    if not _has_errors(findings):
        findings += omissions(contest, answers, files, name)
    findings.sort(key=lambda finding: _LEVELS.index(finding.level))
    if _has_errors(findings):
        raise Rejected(findings)
    return Upload(answers, findings, sheets)


def _with_blank_files_allowed(
    findings: list[Finding], answers: dict[str, dict[str, Answer]], files: dict[str, str]
) -> list[Finding]:
    """Beside a file with answers, questions with blank answers are a task that was skipped."""
    blank = {f.file for f in findings if f.code == "question-file"}
    # With no answer field, or with answers in another, the file is still a mistake.
    blank &= {files[task] for task, given in answers.items() if given}
    blank -= {f.file for f in findings if f.code == "unscored-field"}
    if not (blank and any(as_text(a).strip() for one in answers.values() for a in one.values())):
        return findings
    return [
        report("warning", "blank-file", f.file, None)
        if f.code == "question-file" and f.file in blank
        else f
        for f in findings
    ]


def _has_errors(findings: list[Finding]) -> bool:
    return any(finding.level == "error" for finding in findings)


def _check_size(contest: Contest, size: int, name: str) -> None:
    if size > contest.spec.limits.upload_bytes:
        reject("too-large", name, most=f"{contest.spec.limits.upload_mb:g}")


def _contents(contest: Contest, data: bytes, name: str, budget: Budget) -> Contents:
    sorter = Sorter(contest, name)
    if not data:
        reject("empty-file", name)
    if data.startswith(ZIP_STARTS):
        members = open_zip(data, name, budget)
        if any(member.path == "word/document.xml" for member in members):
            reject("other-format", name, format="Word")
        if not is_workbook(members):
            return sorter.zip(members)
        # It is paid for again when its rows are read.
        budget.spend(-sum(member.info.file_size for member in members), name)
    contents = sorter.lone_file(name, partial(chunks_of, data))
    if contest.spec.upload.format == "zip":
        contents.findings.append(report("note", "not-zipped", name, None))
    return contents


def _answers(
    contest: Contest, source: UploadedFile, budget: Budget, findings: list[Finding]
) -> dict[str, dict[str, Answer]]:
    most_rows = _SPARE_ROWS + _ROWS_AN_ITEM * sum(len(task.items) for task in source.tasks)
    rules = FileRules(contest, source.tasks)
    rows = FileRows(rules, source.name, source.chunks, budget, findings, most_rows)
    file, found = AnswerFile(rules, source.name), list[Finding]()
    try:
        for part in rows.parts():
            file.add(part, rows.form)
    except Rejected as wrong:
        # The rows that were not read are not missing.
        found += wrong.findings + [f for f in file.findings() if f.code != "line-count"]
    else:
        found += rows.form_notes() + file.findings()
    # A contest may ask for a tool's own form, and then what is wrong is something else.
    is_asked_for = contest.spec.upload.layout == "by_id" and rows.form == "mapping"
    if file.tool and not is_asked_for and any(f.code in FAULTS_OF_FORM for f in found):
        found = [f for f in found if f.code not in FAULTS_OF_FORM or f.code == "other-version"]
        found.insert(0, report("error", "joining.tool-output", source.name, None, tool=file.tool))
    findings += found
    return file.answers


def _sheets(
    contest: Contest, members: dict[str, Member], budget: Budget, findings: list[Finding]
) -> dict[str, bytes]:
    """The sheets are only claims, so a broken one costs a warning. A bomb costs the upload."""
    sheets = {}
    for name, member in members.items():
        try:
            if member.info.file_size > budget.limits.upload_bytes:
                reject("sheet-too-large", member.path)
            data = whole(member.chunks(), member.path, budget.limits)
            workbook_parts(data, member.path, budget)
            sheets[name] = data
        except Rejected as wrong:
            if wrong.findings[0].code in _PAST_A_LIMIT:
                raise
            findings.append(report("warning", "unreadable-sheet", member.path, None))
    if _asks_for_sheets(contest) and (absent := [n for n in SHEETS if n not in members]):
        findings.append(report("warning", "missing-sheets", None, None, files=absent))
    return sheets


def _asks_for_sheets(contest: Contest) -> bool:
    """Their figures take every answer, so only entrants who get the whole key can write them."""
    is_open = contest.spec.answers == "public" and not contest.has_two_boards
    return contest.spec.upload.spreadsheets and is_open and contest.has_key
