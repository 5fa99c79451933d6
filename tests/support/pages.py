"""The pages' handlers, called directly, as a browser or anyone else can call them."""

import asyncio
import base64
import inspect
import json
from dataclasses import dataclass
from html.parser import HTMLParser

from leaderboard.ui.app import build_pages


class Document(HTMLParser):
    """The text of some HTML, and its elements as (tag, attributes)."""

    def __init__(self, html):
        super().__init__()
        self.elements, self._parts = [], []
        self.feed(html)
        self.text = " ".join(" ".join(self._parts).split())
        self.tags = {tag for tag, _ in self.elements}

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self._parts.append(data)


@dataclass
class Reply:
    ok: bool
    effects: list
    outputs: list

    @property
    def html(self):
        dialogs = [effect["html"] for effect in self.effect("dialog")]
        return "".join([*(o for o in self.outputs if isinstance(o, str)), *dialogs])

    @property
    def text(self):
        """What the reader sees in panels, the dialog and toasts."""
        return " ".join([Document(self.html).text, *(t["text"] for t in self.effect("toast"))])

    @property
    def downloads(self):
        return {d["name"]: base64.b64decode(d["content"]) for d in self.effect("download")}

    def effect(self, kind):
        return [effect for effect in self.effects if effect["effect"] == kind]


def steps_of(result):
    """What a handler sends, whether it streams, waits in a line or just returns."""
    if inspect.iscoroutine(result):
        return [asyncio.run(result)]
    return list(result) if inspect.isgenerator(result) else [result]


class Pages:
    def __init__(self, site):
        self.blocks = build_pages(site)
        # By `tab.function`. `call` takes a value for each of its `inputs[1:]`.
        self.handlers = {fn.fn.__name__: fn for fn in self.blocks.fns.values() if fn.fn}

    def call(self, name, *values, contest="", token=None, lang="en", **place):
        """`place` takes `params`, `args` and the rest of `Place`. A stream's replies are merged."""
        tokens = {contest or "*": token} if token else {}
        sent = json.dumps({"contest": contest, "lang": lang, "tokens": tokens, **place})
        result = self.handlers[name].fn(None, sent, *values)
        reply = Reply(True, [], [])
        for step in steps_of(result):
            wire, *outputs = [step] if isinstance(step, str) else step
            said = json.loads(wire)
            earlier = reply.outputs or outputs
            kept = [
                a if b == {"__type__": "update"} else b
                for a, b in zip(earlier, outputs, strict=True)
            ]
            reply = Reply(said["ok"], reply.effects + said["effects"], kept)
        assert not reply.effect("crash"), f"{name} raised: see the captured log"
        return reply
