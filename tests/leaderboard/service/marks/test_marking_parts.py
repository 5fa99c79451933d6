"""Marking a later phase that has tracks."""

import json

from tests.support.marked_contest import OWLS, PROMPTS, csv_rows, filled, stories, story_upload
from tests.support.parts import TRACKS, WINDOW, Parts


def test_a_phases_sheet_covers_all_its_tracks_and_no_other_phase(stage):
    stage.open(stories(daily_limit=None, tracks=TRACKS))
    stage.team("tiny", "Owls")
    parts = Parts(stage)
    key = json.dumps([prompt | {"text": f"再{prompt['text']}"} for prompt in PROMPTS])
    phase = {"id": "b", "settings": json.dumps(WINDOW)}
    parts.call("POST", "tiny", "/phases", data=phase, files={"file": ("story.json", key)})

    def upload(address, answers):
        files = {"file": ("a.jsonl", story_upload(answers))}
        parts.call("POST", address, "/submissions", "Owls", files=files)
        stage.score()

    upload("tiny@open", OWLS)
    stage.clock.advance(days=10)
    upload("tiny.b@closed", ["甲"] * 4)
    upload("tiny.b@open", ["乙"] * 4)

    sheet = parts.get("tiny.b", "/marks/sheet.csv")
    answers = [row["answer"] for row in csv_rows(sheet)]
    assert sorted(answers) == sorted("甲乙" * 4)
    marked = filled(sheet, fluency=[{"甲": 1, "乙": 4}[answer] for answer in answers])
    parts.call("POST", "tiny.b", "/marks", files={"file": ("s.csv", marked)})
    stage.score()
    parts.post("tiny.b", "/proposal/apply")

    assert parts.board("tiny.b@closed") == [("Owls", 20)]
    assert parts.board("tiny.b@open") == [("Owls", 80)]
    assert parts.board("tiny@open") == [("Owls", 0)]
