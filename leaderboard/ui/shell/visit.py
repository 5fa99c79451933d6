"""One call from a browser: who asks, where they are, and what the page should do next."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from evaluators.messages import Language, language_of, say
from leaderboard.service.access import VISITOR, Viewer, viewer_of
from leaderboard.service.contests import ContestView, describe_contest, list_contests
from leaderboard.service.errors import NotFound
from leaderboard.service.identity import team_name
from leaderboard.service.site import Site
from leaderboard.ui.markup import Content, Words, render, worded
from leaderboard.ui.widgets import Tone

# The organiser's token opens every contest, so it is kept under none of them.
ANY_CONTEST = "*"

Choice = TypeVar("Choice", bound=str)


class Place(BaseModel):
    """What static/shell.js sends with every call. None of it is trusted."""

    contest: str = ""
    lang: str = ""
    tokens: dict[str, str] = {}
    # The name that an organiser signs the audit log with.
    actor: str = ""
    params: dict[str, str] = {}
    args: dict[str, str] = {}
    dark: bool = False
    narrow: bool = False
    tick: bool = False
    request_key: str = ""

    @classmethod
    def read(cls, sent: object) -> "Place":
        try:
            return cls.model_validate_json(sent) if isinstance(sent, str) else cls()
        except ValidationError:
            return cls()


@dataclass
class Visit:
    site: Site
    place: Place = field(repr=False)
    accept_language: str | None = None
    # The caller's network address, for rate limits.
    address: str | None = None
    effects: list[dict[str, Any]] = field(default_factory=list, repr=False)
    # Taken before the call waits for anything, since a deadline is judged by it.
    arrived: datetime = field(init=False)

    def __post_init__(self) -> None:
        self.arrived = self.site.clock()

    @cached_property
    def language(self) -> Language:
        return language_of(self.place.lang or self.accept_language)

    @cached_property
    def contest_id(self) -> str:
        """The link's contest, or else the first. Empty on a site that has none."""
        if self.place.contest:
            return self.place.contest
        return next((c.id for c in list_contests(self.site, VISITOR).contests), "")

    @cached_property
    def viewer(self) -> Viewer:
        tokens = self.place.tokens
        token = tokens.get(self.contest_id) or tokens.get(ANY_CONTEST)
        return viewer_of(self.site, token, self.address, self.place.actor)

    @property
    def asking(self) -> tuple[Site, Viewer, str]:
        """The first three arguments of a service function: `own_history(*visit.asking)`."""
        return self.site, self.viewer, self.contest_id

    @cached_property
    def contest(self) -> ContestView:
        if not self.contest_id:
            raise NotFound(say("ui.no-contests"))
        return describe_contest(*self.asking)

    @cached_property
    def team(self) -> str | None:
        """The name of the team that is signed in."""
        return team_name(*self.asking) if self.viewer.token_hash and self.contest_id else None

    @property
    def params(self) -> dict[str, str]:
        """The shown tab's parameters, which stand in the link."""
        return self.place.params

    @property
    def args(self) -> dict[str, str]:
        """What the clicked `button` or the sent `form` carries."""
        return self.place.args

    def choice(self, param: str, allowed: Sequence[Choice], default: Choice) -> Choice:
        """A link that is stale or mistyped gets the default."""
        return next((value for value in allowed if value == self.params.get(param)), default)

    @property
    def page(self) -> int:
        written = self.params.get("page", "")
        return max(1, int(written)) if written.isdecimal() and len(written) < 8 else 1

    def text(self, words: Words) -> str:
        return worded(words, self.language)

    def toast(self, words: Words, tone: Tone = "good") -> None:
        self._ask("toast", text=self.text(words), tone=tone)

    def dialog(self, content: Content) -> None:
        """Open a dialog, or close it with None."""
        self._ask("dialog", html=render(content, self.language), close=self.text(say("ui.close")))

    def download(self, name: str, content: bytes) -> None:
        """The bytes travel in the reply, so no file and no address exists for others to fetch."""
        self._ask("download", name=name, content=base64.b64encode(content).decode())

    def reveal(self, elem_id: str) -> None:
        """When it is next drawn, scroll down to a component that is out of sight, as on a phone."""
        self._ask("reveal", id=elem_id)

    def refresh(self) -> None:
        """Draw the header and the shown tab again, after a change. It renews `request_key`."""
        self._ask("refresh")

    def go(self, tab: str | None = None, contest: str | None = None, **params: object) -> None:
        """Open a tab with these parameters; with no tab, change the shown one's."""
        written = {name: "" if value is None else str(value) for name, value in params.items()}
        self._ask("go", tab=tab, contest=contest, params=written)

    def sign_in(self, token: str) -> None:
        is_organiser = viewer_of(self.site, token).is_organiser
        self._ask("signIn", token=token, scope=ANY_CONTEST if is_organiser else self.contest_id)

    def sign_as(self, name: str) -> None:
        self._ask("signAs", name=name)

    def scroll_up(self) -> None:
        self._ask("scrollUp")

    def _ask(self, effect: str, **details: object) -> None:
        self.effects.append({"effect": effect, **details})
