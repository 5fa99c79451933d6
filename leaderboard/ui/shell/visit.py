"""One call from a browser: who asks, where they are, and what the page should do next."""

import hashlib
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, TypeVar

from pydantic import BaseModel, Field, ValidationError

from evaluators.messages import Language, language_of, say
from leaderboard.rules.tracks import TRACK_MARK
from leaderboard.service.access import ORGANISING, Role, Viewer, role_of, viewer_of
from leaderboard.service.consequences.consent import Consent
from leaderboard.service.contests.contests import ContestView, describe_contest, first_contest_id
from leaderboard.service.contests.revisions import contest_revision
from leaderboard.service.errors import NotFound
from leaderboard.service.site import Site
from leaderboard.service.streams import StreamedFile
from leaderboard.service.teams.identity import team_name
from leaderboard.service.traffic.sent_file import SentFile
from leaderboard.service.views import StoredFile
from leaderboard.ui.markup import Content, Words, render, worded
from leaderboard.ui.widgets import Tone

# The owner's token opens every contest, so it is kept under none of them.
ANY_CONTEST = "*"
# A parameter of the header's calls: "yes" on the list of contests, and "maybe" for a link that
# names nothing. No link can hold it.
LISTING = "__listing"
_MOST_VALUES = 1_000

Choice = TypeVar("Choice", bound=str)


class HeldFile(BaseModel):
    field: str
    name: str
    id: str


class ClientState(BaseModel):
    """What static/calls.js sends with every call. None of it is trusted."""

    contest: str = ""
    lang: str = ""
    tokens: dict[str, str] = Field(default={}, max_length=_MOST_VALUES)
    # The name that an organiser signs the audit log with.
    actor: str = ""
    params: dict[str, str] = Field(default={}, max_length=_MOST_VALUES)
    args: dict[str, str] = Field(default={}, max_length=_MOST_VALUES)
    dark: bool = False
    narrow: bool = False
    # A refresh by the clock, which nobody is waiting for, and the tag of what the page shows.
    tick: bool = False
    seen: str = ""
    # A secret that names one action, and how often the page has sent that action before.
    request_key: str = ""
    attempt: int = 0
    # The code of the consequences that the organiser was shown for it, and agreed to.
    confirmed: str = ""
    # Sent on opening the page, for an action that an earlier visit never heard the end of.
    resumed: bool = False
    # The form's files are left out, in the hope that the server has their outcome, or holds them.
    withheld: bool = False
    held: HeldFile | None = None

    @classmethod
    def read(cls, sent: object) -> "ClientState":
        try:
            return cls.model_validate_json(sent) if isinstance(sent, str | bytes) else cls()
        except ValidationError:
            return cls()


@dataclass
class Visit:
    site: Site
    state: ClientState = field(repr=False)
    accept_language: str | None = None
    # The caller's network address, for rate limits.
    address: str | None = None
    # By the name of the form's field.
    files: Mapping[str, Sequence[SentFile]] = field(default_factory=dict, repr=False)
    # When the call's last byte came, which is what a deadline is judged by. By default, now.
    arrived: datetime | None = None
    effects: list[dict[str, Any]] = field(default_factory=list, repr=False)
    downloaded: StoredFile | StreamedFile | None = field(default=None, repr=False)

    @cached_property
    def language(self) -> Language:
        return language_of(self.state.lang or self.accept_language)

    @cached_property
    def contest_id(self) -> str:
        """The link's contest, or else the first. Empty on a site that has none."""
        return self.state.contest or first_contest_id(self.site)

    @cached_property
    def viewer(self) -> Viewer:
        viewer = viewer_of(self.site, self.token, self.address, self.state.actor)
        if viewer.is_staff:
            # From a page, nothing moves that the organiser has not been shown.
            viewer = replace(viewer, consent=Consent(code=self.state.confirmed))
        key = self.state.request_key.encode()
        return replace(viewer, request=hashlib.sha256(key).hexdigest()[:32]) if key else viewer

    @property
    def token(self) -> str | None:
        """A token is kept under its contest's id, with which a phase's or a track's begins."""
        if not (tokens := self.state.tokens):
            return None
        address = self.contest_id
        scopes = (
            address,
            phase := address.rpartition(TRACK_MARK)[0] or address,
            phase.rpartition(".")[0],
        )
        return next(filter(None, map(tokens.get, (*scopes, ANY_CONTEST))), None)

    @cached_property
    def role(self) -> Role | None:
        """For choosing what to draw. What the viewer may do is for the service to say."""
        return role_of(*self.asking)

    @property
    def organises(self) -> bool:
        return self.role in ORGANISING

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

    def revision(self) -> Hashable:
        """The `version` of a view that any write to the contest may change."""
        return contest_revision(*self.asking)

    @property
    def minute(self) -> int:
        return int(self.site.clock().timestamp() // 60)

    def revision_and_minute(self) -> Hashable:
        """The `version` of a view that the clock may change too."""
        return self.revision(), self.minute

    @property
    def params(self) -> dict[str, str]:
        """The shown tab's parameters, which stand in the link."""
        return self.state.params

    @property
    def args(self) -> dict[str, str]:
        """What the clicked `button` or the sent `form` carries."""
        return self.state.args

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

    def confirm(self, content: Content, if_late: Words) -> None:
        """Ask over any dialog. A button with `data_code` sends the same call again with that."""
        self._ask("confirm", html=render(content, self.language), late=self.text(if_late))

    def download(self, file: StoredFile | StreamedFile) -> None:
        """A stored file is the whole reply. A streamed one is fetched with a short-lived ticket."""
        self.downloaded = file

    def clear(self, *fields: str) -> None:
        """Empty these fields of the form that was sent, where it keeps the rest."""
        self._ask("clear", fields=fields)

    def fill(self, field: str, text: str) -> None:
        """Put a text in this field of the form that was sent, for the reader to edit."""
        self._ask("fill", field=field, text=text)

    def reveal(self, elem_id: str) -> None:
        """When it is next drawn, scroll down to a component that is out of sight, as on a phone."""
        self._ask("reveal", id=elem_id)

    def refresh(self, *, header: bool = True) -> None:
        """Draw the header and the shown tab again, after a change."""
        self._ask("refresh", header=header)

    def go(self, tab: str | None = None, contest: str | None = None, **params: object) -> None:
        """Open a tab with these parameters; with no tab, change the shown one's."""
        written = {name: "" if value is None else str(value) for name, value in params.items()}
        self._ask("go", tab=tab, contest=contest, params=written)

    def sign_in(self, token: str, contest_id: str | None = None) -> None:
        is_owner = viewer_of(self.site, token).is_owner
        scope = ANY_CONTEST if is_owner else contest_id or self.contest.home
        self._ask("signIn", token=token, scope=scope)

    def sign_as(self, name: str) -> None:
        self._ask("signAs", name=name)

    def scroll_up(self) -> None:
        self._ask("scrollUp")

    def _ask(self, effect: str, **details: object) -> None:
        self.effects.append({"effect": effect, **details})
