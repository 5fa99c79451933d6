"""A contest of two phases with keys that cannot be guessed, and files for it to offer."""

import io
import json
import random

from evaluators.contest.folder import contest_from
from evaluators.contest.phases import phase_spec
from evaluators.contest.settings import spec_from
from leaderboard.service.access import ORGANISER
from leaderboard.service.contests.importing import create_contest
from leaderboard.service.files import offering
from leaderboard.service.traffic.sent_file import SentFile

FILES = "/api/v1/contests/quiz/files"


def key_records(seed, count=80):
    pick = random.Random(seed).choice
    options = dict(zip("ABCD", "甲乙丙丁", strict=True))
    return [
        {"id": n, "question": f"第{seed}套第 {n} 题", **options, "type": "单选"}
        | {"answer": pick("ABCD"), "split": "AB"[n % 2]}
        for n in range(count)
    ]


def as_json(records):
    return json.dumps(records, ensure_ascii=False).encode()


def open_two_phases(stage, **settings):
    """`quiz`, and `quiz.b`, which opens four days after the stage's clock starts."""
    spec = spec_from({"preset": "power-qa", **settings})
    stage.open(contest_from("quiz", spec, {"questions.json": as_json(key_records(1))}))
    later = phase_spec(spec, {"opens": "2027-03-05 09:00"})
    second = contest_from("quiz.b", later, {"questions.json": as_json(key_records(2))})
    create_contest(stage.site, ORGANISER, second, phase_of="quiz")


def sent(name, content):
    return SentFile(name, io.BytesIO(content))


def offer(stage, name, content=b"some data", **terms):
    file = sent(name, content)
    return offering.add_file(stage.site, stage.organiser, "quiz", file, offering.Terms(**terms))
