"""Fields for `controls.form` beyond a line of text, and reading them back."""

import math

from evaluators.formats.limits import MEGABYTE, Limits
from evaluators.messages import say
from leaderboard.service.errors import Invalid
from leaderboard.ui import controls
from leaderboard.ui.markup import Attribute, Content, Element, Words, h
from leaderboard.ui.shell.visit import Visit


def paragraph(
    name: str, label: Words, text: str = "", hint: Content = None, **attributes: Attribute
) -> Element:
    area = h("textarea.jb-input", text, name=name, **{"rows": 3, **attributes})
    return controls.labelled(label, area, hint)


def choice(
    name: str,
    label: Words,
    choices: controls.Choices,
    chosen: str | None = None,
    hint: Content = None,
    required: bool = False,
) -> Element:
    menu = h("select.jb-input", controls.options(choices, chosen), name=name, required=required)
    return controls.labelled(label, menu, hint)


def tick(name: str, label: Content, checked: bool = False) -> Element:
    """`on` in `visit.args` when it is ticked, and otherwise absent."""
    box = h("input", type="checkbox", name=name, checked=checked)
    return h("label.jb-tick", box, h("span", label))


def file(
    name: str,
    label: Words,
    hint: Content = None,
    limits: Limits | None = None,
    **attributes: Attribute,
) -> Element:
    """The file stays in the browser until its form is sent, and is then in `visit.files`."""
    most = (limits or Limits()).upload_bytes
    too_large = say("api.too-large", megabytes=f"{most / MEGABYTE:.4g}")
    box = h("input", type="file", name=name, data_most=most, data_too_large=too_large, **attributes)
    # The browser would word its own button in its language, not the page's.
    zone = h("span.jb-drop", box, h("span", say("ui.drop")), h("output"))
    return controls.labelled(label, zone, hint)


def files_sent(visit: Visit, name: str) -> dict[str, bytes]:
    sent = visit.files.get(name, ())
    files = {file.name: file.read() for file in sent}
    if len(files) < len(sent):
        raise Invalid(say("api.same-file-name"))
    return files


def file_sent(visit: Visit, name: str) -> tuple[str, bytes]:
    for named in files_sent(visit, name).items():
        return named
    raise Invalid(say("ui.choose-file"))


def number(written: str | None, label: Words) -> float | None:
    """None for a blank."""
    if not (written := (written or "").strip()):
        return None
    try:
        value = float(written)
    except ValueError:
        value = math.inf
    if not math.isfinite(value):
        raise Invalid(say("setup.not-a-number", field=label, value=written[:40]))
    return int(value) if value.is_integer() else value
