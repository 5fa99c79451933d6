"""A whole Power QA season over HTTP. The winners are worked out here, apart from the product."""

import io
import json
import random
import zipfile
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from openpyxl import load_workbook

SHANGHAI = ZoneInfo("Asia/Shanghai")
DEADLINE = datetime(2027, 3, 3, 23, 59, 59, 999999, SHANGHAI)
ROUND = "/api/v1/contests/provincial"
FINAL = "/api/v1/contests/national"

# Even ids are on A, and odd ones on B. Item 1 has a wrong key at first.
QUESTIONS = 240
WRONGLY_KEYED = 1


def key_file(answer_of=lambda number: "A"):
    options = dict(zip("ABCD", "甲乙丙丁", strict=True))
    records = [
        {"id": n, "question": f"题 {n}", **options, "type": "单选", "answer": answer_of(n)}
        | {"split": "AB"[n % 2]}
        for n in range(QUESTIONS)
    ]
    return json.dumps(records).encode()


def answers(right_on_a, right_on_b):
    right = {*range(0, 2 * right_on_a, 2), *range(1, 2 * right_on_b, 2)}
    return {n: "A" if n in right else "C" for n in range(QUESTIONS)}


def lines(given):
    return "\n".join(json.dumps({"ID": n, "answer": a}) for n, a in given.items()).encode()


def right(given, board):
    return sum(answer == "A" for n, answer in given.items() if "AB"[n % 2] == board)


def final_score(uploads):
    best_on_a = max(uploads, key=lambda given: right(given, "A"))
    return max(right(best_on_a, "B"), right(uploads[-1], "B"))


def expected_awards(scores, places, failed=()):
    standing = {team: score for team, score in scores.items() if team not in failed}
    first, second, third = places
    edges = (first, first + second, first + second + third)
    awards = {}
    for team, score in standing.items():
        ahead = sum(other > score for other in standing.values())
        awards[team] = next((level + 1 for level in range(3) if ahead < edges[level]), None)
    return awards


class Season:
    def __init__(self, stage):
        self.stage, self.http, self.uploads = stage, stage.http, {}

    def act(self, path, expect=200, **body):
        reply = self.http.post(path, json=body, headers=self.stage.bearer())
        assert reply.status_code == expect, reply.text
        return reply.json()

    def look(self, path, team=None, **query):
        return self.http.get(path, params=query, headers=self.stage.bearer(team)).json()

    def create(self, contest, key, **settings):
        fields = {"id": contest, "settings": json.dumps({"preset": "power-qa", **settings})}
        files = {"file": ("question.json", key)}
        headers = self.stage.bearer()
        reply = self.http.post("/api/v1/contests", data=fields, files=files, headers=headers)
        assert reply.status_code == 201, reply.text

    def register(self, team, province):
        reply = self.http.post(f"{ROUND}/teams", json={"name": team, "province": province})
        self.stage.tokens[team] = reply.json()["token"]

    def upload(self, team, given, contest=ROUND):
        self.stage.clock.advance(microseconds=1)
        files, headers = {"file": ("x_result", lines(given))}, self.stage.bearer(team)
        status = self.http.post(f"{contest}/submissions", files=files, headers=headers).status_code
        if status == 202 and contest == ROUND:
            self.uploads.setdefault(team, []).append(given)
        return status

    def awards(self, contest=ROUND):
        return self.http.get(f"{contest}/awards").json()["rows"]


def test_a_season_from_registration_to_the_national_final(stage):
    season = Season(stage)
    wrong_key = key_file(lambda n: "C" if n == WRONGLY_KEYED else "A")
    season.create("provincial", wrong_key, deadline="2027-03-03")

    # Yunnan has exactly 50 entries. Hubei has 50 teams, but one never uploads.
    yunnan, hubei = [f"滇{n}" for n in range(50)], [f"鄂{n}" for n in range(49)]
    others = ["川0", "川1", "无省份"]
    for number, team in enumerate(yunnan):
        season.register(team, ("云南", "云南省", "Yunnan")[number % 3])
    for team in (*hubei, "鄂缺席"):
        season.register(team, "湖北省")
    for team, province in zip(others, ("四川", "四川", None), strict=True):
        season.register(team, province)

    chance = random.Random(7)
    on_b = {team: 110 - 2 * number for number, team in enumerate(yunnan)}
    on_b["滇5"] = on_b["滇4"]  # A tie at the edge of the first prize.
    on_b |= zip([*hubei, *others], chance.sample(range(100), 52), strict=True)
    on_b["鄂0"] = 0
    for team, count in on_b.items():
        assert season.upload(team, answers(chance.randrange(20, 100), count)) == 202

    # Three tries end at midnight in Shanghai. The best on A and the last both go to B.
    stage.clock.now = datetime(2027, 3, 2, 23, 59, 59, tzinfo=SHANGHAI)
    tries = [(5, 119), (115, 104), (6, 118), (7, 117)]
    assert [season.upload("川0", answers(*counts)) for counts in tries] == [202, 202, 202, 429]
    stage.clock.now = datetime(2027, 3, 3, 0, 0, 0, tzinfo=SHANGHAI)
    assert season.upload("川0", answers(8, 3)) == 202
    stage.score()

    before = season.look(f"{ROUND}/boards/B", limit=1000)["rows"]
    fixes = [{"id": WRONGLY_KEYED, "answer": "A"}]
    proposal = season.act(f"{ROUND}/key/fixes", fixes=fixes, reason="勘误")["proposal"]
    assert (proposal["state"], proposal["items_changed"]) == ("rescoring", 1)
    season.act(f"{ROUND}/proposal/apply", version=proposal["version"])
    stage.runner.run(stage.due()[0].slice)
    midway = season.look(f"{ROUND}/boards/B", limit=1000)["rows"]
    assert [row["score"] for row in midway] == [row["score"] for row in before]

    # Received a second before the deadline, in the middle of the rescoring, and scored after it.
    stage.clock.now = DEADLINE - timedelta(seconds=1)
    assert season.upload("川1", answers(1, 112)) == 202
    stage.clock.advance(seconds=2)
    assert season.upload("无省份", answers(120, 120)) == 403
    season.act(f"{ROUND}/publish", expect=409)
    assert season.http.get(f"{ROUND}/awards").status_code == 403
    stage.score()
    assert season.look(f"{ROUND}/proposal")["proposal"] is None
    season.act(f"{ROUND}/publish")

    scores = {team: final_score(uploads) for team, uploads in season.uploads.items()}
    assert (scores["川0"], scores["川1"]) == (104, 112)
    pools = {"云南": (yunnan, (5, 10, 15)), "merged": ([*hubei, *others], (6, 11, 16))}

    def check_awards(failed=()):
        expected = {
            team: (pool, award)
            for pool, (teams, places) in pools.items()
            for team, award in expected_awards(
                {t: scores[t] for t in teams}, places, failed
            ).items()
        }
        rows = season.awards()
        assert {row["team"]: (row["pool"], row["award"]) for row in rows} == expected
        assert all(abs(row["score"] - scores[row["team"]] / 1.2) < 1e-9 for row in rows)
        shortlist = season.look(f"{ROUND}/reviews")["rows"]
        listed = {row["handover"]["team"] for row in shortlist if row["handover"]["shortlisted"]}
        assert listed == {team for team, (_, award) in expected.items() if award}
        return {team: award for team, (_, award) in expected.items()}

    awards = check_awards()
    assert [awards[f"滇{n}"] for n in (4, 5, 6, 29, 30)] == [1, 1, 2, 3, None]

    handed = season.http.post(
        f"{ROUND}/handover",
        headers=stage.bearer("滇0"),
        files={"file": ("报告.pdf", b"%PDF")},
        data={"code_url": "https://example.org/code", "model_url": "https://example.org/model"},
    )
    assert handed.json()["report_name"] == "报告.pdf"
    rerun = season.uploads["滇0"][0] | dict.fromkeys(range(1, 61, 2), "D")
    files, team = {"file": ("rerun", lines(rerun))}, {"team": "滇0"}
    season.http.post(f"{ROUND}/reproductions", headers=stage.bearer(), files=files, data=team)
    stage.score()
    detail = season.http.get(f"{ROUND}/reproductions", params=team, headers=stage.bearer()).json()
    assert round(detail["review"]["reproduction"]["difference"], 9) == -25
    assert detail["agreement"] == 0.75
    assert len(season.look(f"{ROUND}/submissions", "滇0")["submissions"]) == 1

    # Two failures in a row: the second is the team that the first had promoted.
    season.act(f"{ROUND}/reviews", team="滇0", verdict="failed", reason="无法复现")
    assert check_awards(["滇0"])["滇30"] == 3
    assert season.look(f"{ROUND}/handover", "滇30")["shortlisted"]
    season.act(f"{ROUND}/reviews", team="滇30", verdict="failed", reason="未提交代码")
    awards = check_awards(["滇0", "滇30"])
    assert (awards["滇31"], awards["滇15"]) == (3, 2)
    assert all(row["provisional"] == bool(row["award"]) for row in season.awards())

    season.create("national", key_file(), follows="provincial")
    for team in ("滇1", "滇15", "川1", "滇31"):
        season.act(f"{ROUND}/reviews", team=team, verdict="passed")
    assert season.http.post(f"{FINAL}/teams", json={"name": "新队"}).status_code == 403
    entries = {"滇1": (120, 50), "滇15": (108, 90), "川1": (96, 100)}
    for team, (count, _) in entries.items():
        assert season.upload(team, answers(10, count), FINAL) == 202
    for team in ("滇31", "滇2", "滇0"):  # A third prize; not yet reproduced; failed.
        assert season.upload(team, answers(10, 10), FINAL) == 401
    stage.score()
    season.act(f"{FINAL}/publish")
    for team, (_, mark) in entries.items():
        season.act(f"{FINAL}/defence", team=team, mark=mark)
    season.act(f"{FINAL}/reviews", team="滇15", verdict="passed")
    assert [
        (row["team"], row["pool"], round(row["score"], 9), row["award"], row["provisional"])
        for row in season.awards(FINAL)
    ] == [("滇15", "all", 90, 1, False), ("川1", "all", 86, 2, True), ("滇1", "all", 85, 3, True)]

    book = load_workbook(io.BytesIO(season.http.get(f"{ROUND}/results.xlsx?lang=zh").content))
    assert book.sheetnames == ["获奖名单", "B 榜", "A 榜"]
    assert [cell.value for cell in book["获奖名单"][2]][:5] == [
        "云南",
        1,
        "滇1",
        "一等奖",
        "已确认、晋级",
    ]
    actions = [(row["action"], row["reason"]) for row in season.look(f"{ROUND}/audit")["rows"]]
    assert {("fix-key", "勘误"), ("switch-version", ""), ("review", "无法复现")} <= set(actions)
    saved = season.http.get(f"{ROUND}/key", headers=stage.bearer()).content
    fixed = json.loads(zipfile.ZipFile(io.BytesIO(saved)).read("provincial/data/questions.json"))
    assert fixed == json.loads(key_file())
