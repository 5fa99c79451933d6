"""Records of runs that never took place, for tests of what a site does with one."""

import hashlib

from evaluators.solving.record import json_bytes


def record_of(upload, model="THUDM/chatglm2-6b", prompt="问", **about):
    item = {"id": 0, "prompt": prompt, "reply": "A", "answer": "A"}
    return json_bytes(
        {
            "contest": "quiz",
            "upload": {"name": "team_result", "sha256": hashlib.sha256(upload).hexdigest()},
            "model": {"model": model, "revision": None} | about,
            "commands": [],
            "tasks": {"single": {"settings": {}, "items": [item]}},
        }
    )
