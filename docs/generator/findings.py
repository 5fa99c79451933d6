"""docs/reference/findings.md."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

import leaderboard  # noqa: F401  It adds the site's texts to the catalogue.
from docs.generator.fields import Undescribed
from docs.generator.markdown import link, prose, table
from docs.generator.raised import LEVELS, REASON, ROOT, raised_in
from evaluators.messages import Language, topic_texts

_UPLOAD, _FILE, _KEY, _INIT = "An upload", "Any file", "A key or contest.yaml", "A new contest"
_ABOUT = {
    _UPLOAD: "An entrant gets these for an upload. [Uploads](../uploads.md) has the rules.",
    _FILE: "These are about reading a file, whether it is an upload, a key or `contest.yaml`.",
    _KEY: "An organiser gets these when a contest is loaded or changed.",
    _INIT: "These come from `jinbang init`, and from **New contest** on a site.",
}
# A source file belongs to the last of these that it is or lies in.
SOURCES = {
    "evaluators/formats": _FILE,
    "evaluators/kinds": _UPLOAD,
    "evaluators/uploads": _UPLOAD,
    "evaluators/contest": _KEY,
    "evaluators/contest/importers": _INIT,
    "evaluators/metrics": _KEY,
    "evaluators/metrics/scorers/script.py": _UPLOAD,
    "evaluators/scoring": _UPLOAD,
    "leaderboard/store/arrivals.py": _UPLOAD,
    "leaderboard/service/submissions": _UPLOAD,
    "leaderboard/service/contests": _KEY,
    "leaderboard/service/contests/trial.py": _INIT,
    "leaderboard/cli/init_from_key.py": _INIT,
}

_OPENING = """# Findings

A *finding* is something that Jinbang reports about a file. This page lists every finding that an
upload or an answer key can get. Search it for a few words of your message, in English or Chinese,
or for the `code` that `--json` and the API give.

| Level | Meaning |
| --- | --- |
| error | The file is rejected. A rejected upload does not use one of the team's submissions. |
| warning | The file is accepted, but it may lose points or not do what you meant. |
| note | The file is accepted, and nothing needs to change. |

A word in braces, such as `{count}`, stands for a detail of your own file. A code is listed more
than once if it has several messages."""


def findings_page() -> Iterator[str]:
    yield _OPENING
    raised = raised_by_section()
    yield " · ".join(link(heading, heading) for heading in (*_ABOUT, "Reasons"))
    for heading, about in _ABOUT.items():
        yield f"## {heading}"
        yield about
        keys = {key for level, key in raised[heading] if level in LEVELS}
        rows = [
            (
                f"`{key.partition('.')[2]}`",
                " or ".join(level for level in LEVELS if (level, key) in raised[heading]),
                *messages_of(key),
            )
            for key in keys
        ]
        yield table(("Code", "Level", "Message", "中文"), sorted(rows))
    yield "## Reasons"
    yield (
        "`bad-setting`, `bad-record` and `bad-fix` name a field, and then give a reason. The "
        "reason may be that a [setting](settings.md) is unknown, missing or of the wrong type. "
        "These are the others."
    )
    reasons = {key for pairs in raised.values() for level, key in pairs if level == REASON}
    yield table(("Reason", "中文"), map(messages_of, sorted(reasons)))


def raised_by_section() -> dict[str, set[tuple[str, str]]]:
    sections = {file: heading for path, heading in SOURCES.items() for file in _files(ROOT / path)}
    raised: dict[str, set[tuple[str, str]]] = {heading: set() for heading in _ABOUT}
    for file, heading in sections.items():
        raised[heading] |= raised_in(file)
    return raised


def _files(path: Path) -> list[Path]:
    return list(path.rglob("*.py")) if path.is_dir() else [path]


def messages_of(key: str) -> list[str]:
    topic, _, name = key.partition(".")
    texts = [topic_texts(topic)[name].get(language, "") for language in get_args(Language)]
    if not all(texts):
        raise Undescribed(f"Write `{name}` in both languages in {topic}.yaml.")
    return [prose(_with_plain_gaps(text)) for text in texts]


def _with_plain_gaps(text: str) -> str:
    """A hint is a further sentence that few messages have, so it is left out."""
    text = re.sub(r"(?<!\{)\{(\w+):[.\w]+\}", r"{\1}", text.replace("{hint}", ""))
    return text.replace("{{", "{").replace("}}", "}")
