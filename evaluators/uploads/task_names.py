"""What a file's name says that it is."""

import re
from difflib import get_close_matches

from evaluators.contest.contest import Contest
from evaluators.contest.source_names import fits, without_suffix
from evaluators.extraction.width import nfkc

METRICS_SHEET, MEANS_SHEET = SHEETS = ("metrics.xlsx", "metrics_Avg.xlsx")

_LEFTOVER = re.compile(
    r"(^|/)(__macosx/|__pycache__/|\.(?!\.?/)|~\$|#[^/]*#$|thumbs\.db$|desktop\.ini$)"
    r"|(~|\.(bak|sw[op]|orig|tmp|old))$|-checkpoint\.\w+$",
    re.IGNORECASE,
)
_NOT_DATA = re.compile(
    r"\.(py|pyc|ipynb|sh|bat|log|md|pdf|docx?|pptx?|png|jpe?g|ya?ml|toml|html|bin|pth?)$",
    re.IGNORECASE,
)
_ARCHIVE = re.compile(r"\.(zip|rar|7z|tar|t?gz|bz2|xz)$", re.IGNORECASE)
_SHEET = re.compile(r"(?:.*[^a-z])?metrics([ _-]?avg)?(?:[^a-z].*)?\.xlsx")
_ANY_TEXT = re.compile(r"(?:\*|\{team\})+")
_FRAMEWORK_SUFFIX = "_write_out_info"


def is_leftover(path: str) -> bool:
    return bool(_LEFTOVER.search(path))


def is_archive(name: str) -> bool:
    return bool(_ARCHIVE.search(name))


def may_hold_answers(name: str) -> bool:
    return not _NOT_DATA.search(name)


def sheet_named(name: str) -> str | None:
    match = _SHEET.fullmatch(_folded(name))
    return SHEETS[bool(match[1])] if match else None


class TaskNames:
    def __init__(self, contest: Contest) -> None:
        self._tasks: dict[str, str] = {}
        for name, task in contest.tasks.items():
            title = contest.spec.title_of(name)
            self._tasks |= {_folded(n): name for n in (title.en, title.zh, *task.spec.aliases)}
        self._tasks |= {_folded(name): name for name in contest.tasks}
        files = ((name, contest.spec.upload_of(name).file) for name in contest.tasks)
        patterns = [(name, _ANY_TEXT.sub("*", _folded(file))) for name, file in files if file]
        # The one that leaves the least open goes first.
        self._patterns = sorted(patterns, key=lambda pair: -len(pair[1].replace("*", "")))

    def as_asked(self, path: str) -> str | None:
        """The task whose `file` this is, in any folder."""
        path = "/" + _folded(path)
        for task, pattern in self._patterns:
            tail = "/".join(path.split("/")[-1 - pattern.count("/") :])
            if fits(tail, pattern):
                return task
        return None

    def exactly(self, file: str) -> str | None:
        """By the task's name, or by that of its file with another extension."""
        stem = without_suffix(_folded(file))
        for task, pattern in self._patterns:
            wanted = without_suffix(pattern.rpartition("/")[2])
            if wanted.strip("*") and fits(stem, wanted):
                return task
        return self._tasks.get(_stem(file))

    def within(self, file: str) -> str | None:
        """The one task that a name such as `ACLUE (1).json` or `team_aclue.json` mentions."""
        stem = without_suffix(_folded(file))
        names = [n for n in self._tasks if re.search(f"(?<![a-z]){re.escape(n)}(?![a-z])", stem)]
        tasks = {self._tasks[n] for n in names if not any(n != m and n in m for m in names)}
        return tasks.pop() if len(tasks) == 1 else None

    def nearest(self, file: str) -> str | None:
        stems = {_stem(pattern.replace("*", "")): task for task, pattern in self._patterns}
        names = stems | self._tasks
        near = get_close_matches(_stem(file), names, n=1, cutoff=0.75)
        return names[near[0]] if near else None


def _stem(file: str) -> str:
    return _folded(file).partition(".")[0].strip().removesuffix(_FRAMEWORK_SUFFIX)


def _folded(name: str) -> str:
    return nfkc(name[-255:]).casefold().strip()
