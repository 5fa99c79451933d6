"""The pages' handlers, called directly, as a browser or anyone else can call them."""

import io
from dataclasses import dataclass
from html.parser import HTMLParser

from leaderboard.service.traffic.sent_file import SentFile
from leaderboard.ui.app import build_pages
from leaderboard.ui.shell.visit import ClientState, Visit
from tests.support.forms import Files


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
    # What was drawn, in the order of the handler's outputs.
    outputs: list
    downloads: dict

    @property
    def html(self):
        dialogs = [effect["html"] for effect in self.effects if "html" in effect]
        return "".join([*(o for o in self.outputs if isinstance(o, str)), *dialogs])

    @property
    def text(self):
        """What the reader sees in panels, the dialog and toasts."""
        return " ".join([Document(self.html).text, *(t["text"] for t in self.effect("toast"))])

    @property
    def code(self):
        """Of the consequences that the organiser is asked to confirm, if any."""
        asked = Document("".join(effect["html"] for effect in self.effect("confirm")))
        return next((a["data-code"] for _, a in asked.elements if "data-code" in a), None)

    def effect(self, kind):
        return [effect for effect in self.effects if effect["effect"] == kind]


def replies_of(handler, visit):
    return list(handler.replies(visit)) if handler.streams else [handler.reply(visit)]


def sent_files(fields):
    """Those of a form's fields that are `Files`, as a handler gets them."""
    return {
        field: [SentFile(name, io.BytesIO(content)) for name, content in value.items()]
        for field, value in fields.items()
        if isinstance(value, Files)
    }


class Pages:
    def __init__(self, stage):
        self.stage, self.built = stage, build_pages()
        # By `tab.function`.
        self.handlers = self.built.handlers

    @property
    def site(self):
        return self.stage.site

    def config(self):
        """All that the page is before any handler is called."""
        return self.built.blocks.get_config_file() | self.built.launch_options()

    def do(self, name, **call):
        """An action, by an organiser who agrees to whatever it moves."""
        reply = self.call(name, **call)
        return self.call(name, **call, confirmed=reply.code) if reply.code else reply

    def call(self, name, *, contest="", token=None, lang="en", args=None, address=None, **state):
        """`state` takes `params` and the rest of `ClientState`. A stream's replies are merged."""
        tokens, files = {contest or "*": token} if token else {}, sent_files(args or {})
        texts = {field: value for field, value in (args or {}).items() if field not in files}
        sent = ClientState(contest=contest, lang=lang, tokens=tokens, args=texts, **state)
        steps = replies_of(self.handlers[name], Visit(self.site, sent, None, address, files))
        drawn = {elem_id: value for step in steps for elem_id, value in step.drawn.items()}
        reply = Reply(
            steps[-1].ok,
            [effect for step in steps for effect in step.effects],
            [drawn[o.elem_id] for o in self.handlers[name].outputs if o.elem_id in drawn],
            {file.name: file.content for step in steps if (file := step.download)},
        )
        assert not reply.effect("crash"), f"{name} raised: see the captured log"
        return reply
