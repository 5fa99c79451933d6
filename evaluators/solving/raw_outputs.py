"""The answers in a folder of a model's raw outputs."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from evaluators.contest.contest import Contest
from evaluators.contest.importers.files import files_under
from evaluators.errors import Rejected
from evaluators.findings import Finding, finding
from evaluators.solving.files import JOURNAL_SUFFIX, RECORD_SUFFIX
from evaluators.solving.flat_zip import flat_zip
from evaluators.uploads.task_names import is_archive, is_leftover, may_hold_answers
from evaluators.uploads.upload import Upload, read_upload, read_upload_file

Outputs = dict[str, dict[str, str]]

# The rest of what the reader says is about the form, which packing puts right, or is said again.
_HIDDEN_BY_PACKING = (
    *("ignored-files", "unused-answers", "unscored-field", "copied-records"),
    *("unchecked-order", "unmatched-prompts", "changed-questions"),
)
_HOLDS_NO_ANSWERS = ("question-file", "empty-file", "no-answers")


def read_outputs(contest: Contest, path: Path, leave_out: Path) -> Upload:
    """`path` may be one file. The findings are those that the packed file could not show."""
    if path.is_file():
        return _worth_saying(read_upload_file(contest, path))
    files = [
        f for f in files_under(path) if _may_be_output(f) and f.resolve() != leave_out.resolve()
    ]
    limits = contest.spec.limits
    if not files:
        raise Rejected.because("pack.nothing-to-pack", str(path))
    if sum(file.stat().st_size for file in files) > limits.upload_bytes:
        raise Rejected.because("pack.too-large", str(path), limit=limits.upload_mb)
    contents = {file.relative_to(path).as_posix(): file.read_bytes() for file in files}
    if contest.spec.upload.format == "jsonl":
        return _merged(contest, contents)
    zipped = flat_zip(contents, compressed=False)
    return _worth_saying(read_upload(contest, zipped, str(path)))


def _worth_saying(upload: Upload) -> Upload:
    return replace(upload, findings=[f for f in upload.findings if f.code in _HIDDEN_BY_PACKING])


def _may_be_output(file: Path) -> bool:
    if file.name.endswith((JOURNAL_SUFFIX, RECORD_SUFFIX)):
        return False
    return may_hold_answers(file.name) and not is_archive(file.name) and not is_leftover(file.name)


def _merged(contest: Contest, contents: Mapping[str, bytes]) -> Upload:
    """The outputs for a one-file contest may lie in several, such as one a type of question."""
    answers: Outputs = {task: {} for task in contest.tasks}
    findings: list[Finding] = []
    for name, content in contents.items():
        try:
            upload = _worth_saying(read_upload(contest, content, name))
            findings += upload.findings + _add(answers, upload.answers, name)
        except Rejected as wrong:
            first = wrong.findings[0]
            left_out = finding("note", "pack.left-out", name, reason=first.text)
            findings += [left_out] if first.code in _HOLDS_NO_ANSWERS else wrong.findings
    if any(found.level == "error" for found in findings):
        raise Rejected(findings)
    return Upload(answers, findings, {})


def _add(answers: Outputs, more: Outputs, file: str) -> list[Finding]:
    clashes = [
        key
        for task, given in more.items()
        for key, text in given.items()
        if answers[task].setdefault(key, text) != text
    ]
    clash = finding("error", "pack.two-answers", file, count=len(clashes), examples=clashes[:3])
    return [clash] if clashes else []
