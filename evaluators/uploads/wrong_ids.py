"""Why a file's ids are not the test set's."""

from collections.abc import Mapping

from evaluators.contest.contest import Task
from evaluators.extraction.letters import written_letters
from evaluators.findings import Finding, Level
from evaluators.formats.problems import EXAMPLES, report, shown
from evaluators.items import as_text
from evaluators.messages import say
from evaluators.uploads.file_rules import FileRules
from evaluators.uploads.item_finder import ItemFinder, shifted
from evaluators.uploads.join import Answers

# In a smaller task, one row alone is no sign of anything.
_FEWEST_TO_SKIP = 4


def unknown_ids(
    rules: FileRules,
    file: str,
    finder: ItemFinder,
    lines: Mapping[str, int | None],
    answers: Answers,
    ignored: bool,
) -> list[Finding]:
    """`lines` has the first line of each id that `finder` did not find."""
    unknown, line = list(lines), next(iter(lines.values()))
    given = {key for task in finder.tasks for key in answers[task.name]}
    lead = f"{finder.tasks[0].name}/" if len(finder.tasks) < len(rules.tasks) else ""
    examples = [lead + shown(key) for key in unknown[:EXAMPLES]]
    values = {"count": len(unknown), "examples": examples}
    if ignored and any(answers.values()):
        shift = finder.shift_hint(unknown, given)
        level: Level = "warning" if shift else "note"
        return [report(level, "joining.ignored-rows", file, line, hint=shift, **values)]
    ours = [task.items[0].id for task in finder.tasks[:EXAMPLES]]
    hint = finder.hint(rules.contest, unknown, given)
    if not (hint or lead or given) and not any(key[-1].isdigit() for key in unknown):
        # Words in place of numbered ids are the names of fields, in a layout that is not read.
        hint = say("joining.hint-not-ids") if all(key[-1].isdigit() for key in ours) else ""
    if not (hint or lead or given):
        return [report("error", "other-contest", file, line, examples=examples, ours=ours)]
    return [report("error", "unknown-ids", file, line, hint=hint, ours=ours, **values)]


def shifted_ids(file: str, finder: ItemFinder, answers: Answers) -> list[Finding]:
    """Ids from 1 that stop early are all known, but each task spills one row into the next."""
    if len(finder.tasks) == 1:
        return []
    given = {key for its in answers.values() for key in its}
    first = finder.tasks[0].items[0].id
    if first in given or shifted(first, 1) not in given:
        return []
    for task in finder.tasks[1:]:
        if _spills_into(task, finder, answers):
            values = {"yours": shifted(first, 1), "ours": first, "id": task.items[0].id}
            return [report("error", "shifted-ids", file, None, **values)]
    return []


def _spills_into(task: Task, finder: ItemFinder, answers: Answers) -> bool:
    """Whether the task's first row is its only one, or has letters where text belongs."""
    start, its = task.items[0].id, answers[task.name]
    for before, item in finder.find(shifted(start, -1)):
        if before is task or item.id not in answers[before.name]:
            continue
        if list(its) == [start] and len(task.items) > _FEWEST_TO_SKIP:
            return True
        own, following = (
            written_letters(as_text(its.get(key)), item.options)
            for key in (start, shifted(start, 1))
        )
        if before.kind.offers == "letters" != task.kind.offers and own and not following:
            return True
    return False
