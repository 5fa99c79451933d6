"""Who is on the demo's boards, and what each of them uploads."""

from dataclasses import dataclass, replace
from pathlib import Path

from evaluators.contest.contest import Contest
from evaluators.contest.folder import load_contest, load_later_phases
from evaluators.fields import Text
from evaluators.solving.flat_zip import flat_zip
from evaluators.uploads.writing import upload_files
from examples import simulation
from examples.simulation import Answers, Strategy, answers_by, simulated
from leaderboard.store.tables import TeamKind

CONTESTS = Path(__file__).with_name("contests")
OPEN = ("zhengming", "power-qa")
FINISHED = "power-qa-finished"
IN_PHASES = "measure-words"

# Name, province, skill, uploads, and whether it wraps its answers in words.
_SIMULATED = (
    ("青鸾 Bluebird", "云南", 0.86, 3, True),
    ("白泽 Baize", "湖北", 0.83, 2, False),
    ("鲲鹏 Roc", "云南", 0.76, 3, False),
    ("麒麟 Qilin", "四川", 0.72, 2, True),
    ("玄武 Tortoise", "云南", 0.66, 2, False),
    ("朱雀 Firebird", "山东", 0.61, 1, True),
    ("烛龙 Torch Dragon", "云南", 0.54, 2, False),
    ("精卫 Jingwei", "云南", 0.47, 1, False),
    ("夸父 Kuafu", "湖北", 0.40, 1, True),
)
_BASELINES: tuple[tuple[str, Strategy], ...] = (
    ("多数类 Majority", simulation.majority),
    ("随机 Random", simulation.at_random),
    ("照抄原文 Copy the source", simulation.copy_the_source),
)
_GAIN_AN_ATTEMPT = 0.07


@dataclass(frozen=True)
class DemoTeam:
    name: str
    kind: TeamKind
    province: str | None
    institution: str | None
    model: str | None
    uploads: list[Answers]


@dataclass(frozen=True)
class DemoSample:
    key: str
    title: Text
    answers: Answers


def demo_contests() -> list[Contest]:
    return [load_contest(CONTESTS / name) for name in (*OPEN, FINISHED)]


def demo_phases() -> list[Contest]:
    return [load_contest(CONTESTS / IN_PHASES), *load_later_phases(CONTESTS / IN_PHASES)]


def teams_of(contest: Contest) -> list[DemoTeam]:
    teams = [
        DemoTeam(name, "baseline", None, None, None, [answers_by(contest, strategy)])
        for name, strategy in _BASELINES
    ]
    for number, (name, province, skill, count, chatty) in enumerate(_SIMULATED):
        skills = [skill - _GAIN_AN_ATTEMPT * left for left in reversed(range(count))]
        strategies = [
            simulated(name, s, attempt, chatty=chatty) for attempt, s in enumerate(skills)
        ]
        uploads = [answers_by(contest, strategy) for strategy in strategies]
        institution, model = f"模拟大学 {'ABCD'[number % 4]}", f"simulated-{round(skill * 100)}"
        teams.append(DemoTeam(name, "simulated", province, institution, model, uploads))
    return teams


def teams_on_tracks(phase: Contest) -> list[tuple[str, DemoTeam]]:
    """A few teams with one upload a track, since each costs time at the first start."""
    teams = [team for team in teams_of(phase) if team.kind == "simulated"]
    closed, other = phase.spec.tracks
    return [
        *((closed, replace(team, uploads=team.uploads[:1])) for team in teams[:5]),
        *((other, replace(team, uploads=team.uploads[-1:])) for team in teams[2:6]),
    ]


def samples_of(contest: Contest) -> list[DemoSample]:
    strong = answers_by(contest, simulated("strong sample", 0.8, 0))
    weak = answers_by(contest, simulated("weak sample", 0.5, 0, chatty=True))
    partial = dict(list(strong.items())[: max(1, len(strong) // 2)])
    samples = [
        DemoSample("strong", Text(en="A strong entry", zh="较强的答卷"), strong),
        DemoSample("weak", Text(en="A weaker entry", zh="较弱的答卷"), weak),
        DemoSample("partial", Text(en="Some tasks only", zh="只答部分任务"), partial),
    ]
    return samples if partial != strong else samples[:-1]


def as_upload(contest: Contest, answers: Answers, sheets: dict[str, bytes] | None = None) -> bytes:
    """`pack_answers` would drop a chatty team's words, and slow the start by scoring."""
    files = upload_files(contest, answers, "demo")
    return (
        b"".join(files.values())
        if contest.spec.upload.one_file
        else flat_zip((sheets or {}) | files)
    )
