"""Small contests with any upload settings."""

from evaluators.contest.folder import contest_from
from evaluators.contest.settings import spec_from
from evaluators.uploads.upload import read_upload
from tests.support.uploads import as_array, as_zip, codes, han

TEXT = {"kind": "text", "metrics": ["em"]}


def records(task, ids=range(3)):
    return [{"id": n, "text": han(f"{task}{n}", 12), "answer": f"{task}{n}"} for n in ids]


def quiz(upload, keys=None, limits=None, **tasks):
    """`keys` has each task's records. Without it, there is the one task `a`."""
    keys = keys or {"a": records("a")}
    tasks = {name: TEXT | tasks.get(name, {}) for name in keys}
    spec = spec_from({"upload": upload, "tasks": tasks, "limits": limits or {}})
    return contest_from("quiz", spec, {f"{task}.json": as_array(r) for task, r in keys.items()})


def read(contest, data, name="team"):
    """The answers, and the codes of the findings."""
    upload = read_upload(contest, as_zip(data) if isinstance(data, dict) else data, name)
    return upload.answers, codes(upload.findings)
