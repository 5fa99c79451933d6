"""An organiser's action: a dialog says what it does and takes a reason, and then it is done.

A step's words stand in steps.yaml under its name, which is its handler's with hyphens.
"""

from collections.abc import Callable
from functools import wraps
from typing import Literal

from evaluators.messages import say, topic_texts
from leaderboard.rules.names import LONGEST_NAME
from leaderboard.service.access import require_organiser, require_owner, require_reviewer
from leaderboard.service.errors import NotFound
from leaderboard.service.fields import LONGEST_PARAGRAPH
from leaderboard.ui import controls
from leaderboard.ui.markup import Attribute, Content, Element, Words, h
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.widgets import heading

# Takes the reason. What it returns is shown in a dialog.
Step = Callable[[Visit, str], Content]

# They take something from a team, which is shown why.
_OWE_A_REASON = ("disqualify", "turn-down", "void")
# Those that share another's handler.
_HANDLERS = {"turn-down": "disqualify", "reinstate": "approve"}
_SUBJECTS = ("team", "id", "task", "version", "count", "teams")


def build(tab: Tab) -> None:
    @tab.action("view")
    def ask(visit: Visit) -> None:
        require_reviewer(*visit.asking)
        name = visit.args.get("step", "")
        if f"{name}-ask" not in topic_texts("steps"):
            raise NotFound(say("desk.no-step"))
        visit.dialog(question(name, **{key: visit.args.get(key, "") for key in _SUBJECTS}))

    @tab.action("view")
    def ask_name(visit: Visit) -> None:
        require_owner(visit.viewer)
        name = controls.field(
            "name", say("desk.your-name"), value=visit.state.actor, maxlength=LONGEST_NAME
        )
        form = controls.form("organiser.sign_as", say("desk.save"), name)
        visit.dialog([heading(say("desk.sign-the-log"), say("desk.sign-the-log-hint")), form])

    @tab.action("view")
    def sign_as(visit: Visit) -> None:
        require_owner(visit.viewer)
        visit.dialog(None)
        visit.sign_as(visit.args.get("name", "").strip()[:LONGEST_NAME])


def step(tab: Tab, *, reviewers_too: bool = False) -> Callable[[Step], None]:
    def declare(function: Step) -> None:
        @wraps(function)
        def handler(visit: Visit) -> None:
            # Before any field is read, so that a stranger learns nothing from a refusal.
            (require_reviewer if reviewers_too else require_organiser)(*visit.asking)
            shown = function(visit, visit.args.get("reason", ""))
            visit.dialog(shown)
            if shown is None:
                visit.toast(say(f"steps.{function.__name__.replace('_', '-')}-done"))
            visit.refresh()

        tab.action()(handler)

    return declare


def button(name: str, /, primary: bool = False, **subject: object) -> Element:
    """Opens the step's question."""
    words = say(f"steps.{name}")
    return controls.button(words, "organiser.ask", primary, None, step=name, **subject)


def question(name: str, /, *fields: Content, **subject: str) -> Content:
    title = heading(say(f"steps.{name}-ask", **subject), say(f"steps.{name}-hint"))
    return [title, form(name, *fields, **subject)]


def form(name: str, /, *fields: Content, **subject: str) -> Element:
    action = f"organiser.{_HANDLERS.get(name, name).replace('-', '_')}"
    why = _reason_field(
        "owed" if name in _OWE_A_REASON else "seen" if name == "review" else "optional"
    )
    return controls.form(action, say(f"steps.{name}"), *fields, why, **subject)


def long_form(
    action: str, submit: Words, cards: Content, args: dict[str, str], **attributes: Attribute
) -> Element:
    """Its reason and its button stay in sight while it scrolls."""
    label = say("desk.reason-for-log")
    why = h("input.jb-input", name="reason", placeholder=label, aria_label=label)
    discard = "data_draft" in attributes and h(
        "button.jb-button.jb-discard",
        say("desk.discard-draft"),
        type="reset",
        hidden=True,
        data_if_draft=attributes["data_draft"],
    )
    bar = h(
        "div.jb-save-bar", why, discard, h("button.jb-button.jb-primary", submit, type="submit")
    )
    sending = controls.sending(action, **args)
    return h("form.jb-form.jb-long-form", cards, bar, **sending, **attributes)


def _reason_field(kind: Literal["optional", "seen", "owed"]) -> Element:
    hint = say(f"desk.reason-{kind}")
    limits = {"required": kind == "owed", "maxlength": LONGEST_PARAGRAPH}
    return controls.field("reason", say("desk.reason"), hint, autocomplete="off", **limits)


def actions(*buttons: Content) -> Element:
    """A table's last cell."""
    return h("div.jb-actions", *buttons)
