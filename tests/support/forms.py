"""The pages' forms, filled in as a browser would."""

import json
from html.parser import HTMLParser


class Files(dict):
    """A file field's value: each file's bytes by its name."""


def drawn_fields(html, action):
    """What the form that calls `action` sends if nothing in it is touched."""
    form = _Form(action)
    form.feed(html)
    return form.fields


class _Form(HTMLParser):
    def __init__(self, action):
        super().__init__()
        self.action, self.fields, self._inside, self._open = action, {}, False, None

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form" and given.get("data-action") == self.action:
            self._inside, self.fields = True, json.loads(given["data-args"])
        elif self._inside and tag == "input":
            self.fields[given["name"]] = "on" if "checked" in given else given.get("value", "")
        elif self._inside and tag in ("select", "textarea"):
            self._open, self.fields[given["name"]] = (tag, given["name"]), ""
        elif self._open and "selected" in given:
            self.fields[self._open[1]] = given["value"]

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.fields[self._open[1]] += data

    def handle_endtag(self, tag):
        self._inside = self._inside and tag != "form"
        self._open = None if tag in ("select", "textarea") else self._open
