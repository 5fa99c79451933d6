"""The items and tasks that an upload leaves unanswered."""

import string
from collections.abc import Mapping

from evaluators.contest.contest import Contest, Task
from evaluators.findings import Finding
from evaluators.formats.problems import EXAMPLES, report
from evaluators.items import Answer, Item, as_text
from evaluators.messages import Message, say
from evaluators.uploads.item_finder import shifted


def omissions(
    contest: Contest,
    answers: Mapping[str, Mapping[str, Answer]],
    files: Mapping[str, str],
    name: str,
) -> list[Finding]:
    """`files` has the file that answers each task, and `name` is the upload's."""
    # By file, and by whether the rules refuse it for them.
    missing: dict[tuple[str, bool], list[str]] = {}
    absent, answered = [], False
    for task in contest.tasks.values():
        wanted = task.asked
        refused = contest.spec.upload_of(task.name).missing == "refuse"
        if task.name not in answers and not refused:
            absent += [contest.spec.named(task.name).with_id()] if wanted else []
            continue
        given = answers.get(task.name, {})
        answered = answered or any(as_text(given.get(item.id)).strip() for item in wanted)
        names_task = contest.spec.ids_restart and (contest.spec.upload.one_file or not given)
        missing.setdefault((files.get(task.name, name), refused), []).extend(
            _named(task, item, names_task) for item in wanted if item.id not in given
        )
    if not answered:
        return [report("error", "no-answers", name, None)]
    found = [report("warning", "missing-tasks", None, None, tasks=absent)] if absent else []
    for (file, refused), keys in missing.items():
        if keys:
            values = {"count": len(keys), "examples": keys[:EXAMPLES], "hint": _hint(keys)}
            if refused:
                found.append(report("error", "joining.missing-items", file, None, **values))
            else:
                found.append(report("warning", "missing-items", file, None, **values))
    return found


def _named(task: Task, item: Item, with_task: bool) -> str:
    """By id, never by text: a finding must not give the questions to those who may not see them."""
    return f"{task.name}/{item.id}" if with_task else item.id


def _hint(missing: list[str]) -> Message | str:
    """Ids that start at 1 and stop short of the end look like a missing first item."""
    first = missing[0]
    is_zero = first == first.rstrip(string.digits) + "0"
    if is_zero and shifted(first, 1) not in missing:
        return say("reading.hint-check-start", first=first)
    return ""
