from datetime import UTC, datetime

import pytest
import yaml

from evaluators import ContestError
from evaluators.contest.settings import preset_names, settings_yaml, spec_from, with_changes

TEXT = {"kind": "text", "metrics": ["em"]}


def zhengming(source):
    return spec_from({"preset": "zhengming"} | yaml.safe_load(source))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("preset: zhenming", ["preset:", "power-qa, zhengming", "Did you mean zhengming?"]),
        ("preset: [a]", ["is not a preset"]),
        ("dedline: 2027-01-01", ["dedline:", "Did you mean deadline?"]),
        ("7: x", ["7: there is no such setting"]),
        ("limits: {upload_md: 3}", ["limits.upload_md:", "Did you mean upload_mb?"]),
        ("tasks: {ACLUE: {metric: [acc]}}", ["tasks.ACLUE.metric:", "Did you mean metrics?"]),
        ("tasks: {ACLUE: {title: {fr: x}}}", ["tasks.ACLUE.title.fr:", "en, zh"]),
        ("baseline: {name: x, metrics: {}, notes: y}", ["baseline.notes:", "Did you mean note?"]),
        ("baseline: {name: x, metrics: {T: {f2: 1}}}", ["baseline.metrics.T.f2:", "macro_f1"]),
        ("answers: secret", ["answers:", "“secret”", "hidden, public"]),
        ("boards: 3", ["boards:", "1, 2"]),
        ("daily_limit: 0", ["daily_limit:", "> 0"]),
        ("daily_limit: three", ["daily_limit:", "not a whole number"]),
        ("daily_limit: true", ["daily_limit:", "not a number"]),
        ("b_share: 1", ["b_share:", "< 1"]),
        ("b_share: .nan", ["b_share:", "not a number"]),
        ("allowed_models: ChatGLM2", ["allowed_models:", "not a list"]),
        ("follows: 2026", ["follows:", "put it in quotes"]),
        ("registration: yes", ["registration:", "not a section"]),
        ("registration: {approval: maybe}", ["registration.approval:", "true or false"]),
        ("registration: {required: [fax]}", ["registration.required.0:", "email"]),
        ("profiles: []", ["profiles:", "at least one"]),
        ("profiles: [official]", ["profile:", "Allowed: official"]),
        ("profiles: [corrected, corrected]", ["profiles:", "once"]),
        ("awards: {counts: [1, 2, 3, 4]}", ["awards.counts:", "at most 3"]),
        ("awards: {counts: [1], shares: [0.1]}", ["awards:", "not both"]),
        ("timezone: Asia/Shanghi", ["timezone:", "Did you mean Asia/Shanghai?"]),
        ("timezone: Asia", ["timezone:", "not a time zone"]),
        ("deadline: 01/02/2027", ["deadline:", "year first"]),
        ("deadline: '2027-02-30'", ["deadline:", "not a date"]),
        ("deadline: 2027", ["deadline:", "not a date"]),
        ("{opens: 2027-05-02, deadline: 2027-05-01}", ["deadline:", "later than opens"]),
        ("registration: {opens: 2027-05-02, closes: 2027-05-01}", ["registration.closes:"]),
        ("tasks: {ACLUE: {metrics: [em]}}", ["tasks.ACLUE.metrics:", "acc, weighted_f1"]),
        ("tasks: {ACLUE: {metrics: [acc, acc]}}", ["tasks.ACLUE.metrics:", "repeated"]),
        ("tasks: {ACLUE: {file: ../key.json}}", ["tasks.ACLUE.file:", "plain name"]),
        ("tasks: {ACLUE: {file: ReadCom.json}}", ["same records as ACLUE"]),
        ("tasks: {LitNRE: {entity_types: []}}", ["tasks.LitNRE.entity_types:"]),
        ("tasks: {New: {kind: text}}", ["tasks.New.metrics:", "required"]),
        ("tasks: {aclue: {kind: text, metrics: [em]}}", ["“aclue” cannot name a task"]),
        ("tasks: {a/b: {kind: text, metrics: [em]}}", ["“a/b” cannot name a task"]),
        ("tasks: {ClaTran: null}", ["tasks.ClaTran:", "Did you mean ClaTrans?"]),
        ("tasks: {ClaTran: {points: 2}}", ["tasks.ClaTran:", "Did you mean ClaTrans?", "`kind`"]),
        ("bertscore: {layer: 0}", ["bertscore.layer:", "> 0"]),
    ],
)
def test_a_wrong_setting_is_named_with_what_is_allowed(source, expected):
    with pytest.raises(ContestError) as raised:
        zhengming(source)
    (found,) = raised.value.findings
    assert found.file == "contest.yaml"
    assert [part for part in expected if part not in found.message] == [], found.message
    assert found.text.render("zh") != found.message


def test_all_wrong_settings_are_reported_at_once():
    with pytest.raises(ContestError) as raised:
        zhengming("{daily_limit: 0, answers: x, colour: red, deadline: soon}")
    assert len(raised.value.findings) == 4


def test_a_contest_without_a_preset_needs_tasks():
    with pytest.raises(ContestError, match="tasks: this setting is required"):
        spec_from({})


@pytest.mark.parametrize(
    ("written", "utc"),
    [
        ("2027-05-20", (2027, 5, 20, 15, 59, 59, 999999)),
        ("2027/5/20", (2027, 5, 20, 15, 59, 59, 999999)),
        ("2027年5月20日 24:00", (2027, 5, 20, 15, 59, 59, 999999)),
        ("2027-05-20 18:00", (2027, 5, 20, 10)),
        ("2027-05-20 18:00:00", (2027, 5, 20, 10)),
        ("2027.5.20 9：30", (2027, 5, 20, 1, 30)),
        ("2027-05-20T18:00:00Z", (2027, 5, 20, 18)),
        ("'2027-05-20 18:00 +02:00'", (2027, 5, 20, 16)),
    ],
)
def test_a_deadline_is_placed_in_the_contests_zone(written, utc):
    assert zhengming(f"deadline: {written}").deadline == datetime(*utc, tzinfo=UTC)


def test_a_date_alone_opens_at_the_start_of_the_day():
    spec = zhengming("{timezone: America/New_York, opens: 2027-07-01, deadline: 2027-07-01}")
    assert spec.opens == datetime(2027, 7, 1, 4, tzinfo=UTC)


@pytest.mark.parametrize("preset", preset_names())
def test_a_preset_alone_is_a_whole_contest_without_dates(preset):
    spec = spec_from({"preset": preset})
    assert (spec.opens, spec.deadline, spec.answers) == (None, None, "hidden")
    assert settings_yaml(spec) == f"preset: {preset}\n"


@pytest.mark.parametrize(
    "settings",
    [
        {"preset": "zhengming", "tasks": {"ClaTrans": None, "New": TEXT}, "title": "秋季赛"},
        {"preset": "zhengming", "awards": {"shares": [0.5]}, "baseline": None},
        {"preset": "power-qa", "daily_limit": None, "deadline": "2027-05-20"},
        {"preset": "power-qa", "awards": {"counts": [1]}, "tasks": {"free": {"rouge": "recall"}}},
        {"tasks": {"T": TEXT}, "registration": {"closes": "2027-01-01", "agreement": "同意"}},
    ],
)
def test_settings_survive_being_written_and_read(settings):
    spec = spec_from(settings)
    assert spec_from(yaml.safe_load(settings_yaml(spec))) == spec


def test_a_change_keeps_the_rest_of_its_section():
    spec = with_changes(spec_from({"preset": "power-qa"}), {"tasks": {"free": {"points": 3}}})
    assert [task.points for task in spec.tasks.values()] == [1, 2, 3]
    assert spec.tasks["free"].type == "问答"


def test_a_title_in_one_language_replaces_the_presets_in_both():
    assert zhengming("title: {zh: 秋季赛}").title.render("en") == "秋季赛"
