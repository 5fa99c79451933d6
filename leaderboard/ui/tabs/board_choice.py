"""Which board and profile a tab shows, and what stands in place of a board without rows."""

from collections.abc import Mapping
from dataclasses import dataclass

from evaluators.items import Profile
from evaluators.messages import Message, say
from leaderboard.rules.feedback import Precision
from leaderboard.rules.selection import BoardName
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.feedback import live_feedback
from leaderboard.ui import controls
from leaderboard.ui.markup import Content, Element, Words
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.terms import board_name, profile_name
from leaderboard.ui.widgets import empty, notice


@dataclass(frozen=True)
class BoardChoice:
    contest: ContestView
    board: BoardName
    profile: Profile
    # The reader's, and what is hidden from all but the organiser.
    precision: Precision
    hidden: Message | None

    @classmethod
    def of(cls, visit: Visit) -> "BoardChoice":
        """Board A until the final board is published."""
        contest = visit.contest
        usual = contest.boards[-1] if _is_published(contest) else "A"
        board = visit.choice("board", contest.boards, usual)
        precision, hidden = live_feedback(*visit.asking)
        profiles = contest.profiles if precision.is_full else ()
        profile = visit.choice("profile", profiles, contest.profile)
        return cls(contest, board, profile, precision, hidden)

    @property
    def is_sealed(self) -> bool:
        return self.board not in self.contest.open_boards

    @property
    def is_preview(self) -> bool:
        """The organiser has asked for board B before it is published."""
        return self.board == "B" and not self.is_sealed and not self.is_published

    @property
    def is_published(self) -> bool:
        return _is_published(self.contest)

    def switches(
        self, with_board: Mapping[str, object] = {}, with_profile: Mapping[str, object] = {}
    ) -> list[Element]:
        """Each may set other parameters when it is turned."""
        contest, switches = self.contest, []
        if len(contest.boards) > 1:
            boards = [(name, self._board_label(name)) for name in contest.boards]
            label = say("boards.board")
            switches.append(controls.switch("board", boards, self.board, label, **with_board))
        if len(contest.profiles) > 1 and self.precision.is_full:
            profiles = [(name, profile_name(name)) for name in contest.profiles]
            label = say("boards.profile")
            switches.append(
                controls.switch("profile", profiles, self.profile, label, **with_profile)
            )
        return switches

    def cautions(self) -> Content:
        """Why what is shown is not what everyone sees, or not the contest's ranking."""
        contest = self.contest
        names = {"shown": profile_name(self.profile), "ranking": profile_name(contest.profile)}
        return [
            self.is_preview and notice(say("boards.organiser-preview"), tone="bad"),
            self.board == "A" and self._limit(),
            self.profile != contest.profile
            and notice(say("boards.other-profile", **names), tone="warn"),
        ]

    def sealed_state(self) -> Element:
        rule = say(f"rules.counts-{self.contest.selection}-b")
        back = controls.setter("button.jb-button", say("boards.see-a"), board="A")
        return empty(say("boards.sealed"), say("boards.sealed-why"), rule, back, mark="封")

    def hidden_state(self, title: Message, *body: Content) -> Element:
        enter = controls.link(say("boards.enter"), "submit", style="jb-button jb-primary")
        return empty(title, self.hidden, *body, self.contest.phase == "open" and enter, mark="封")

    def empty_state(self) -> Element:
        if self.contest.phase == "open":
            enter = controls.link(say("boards.enter"), "submit", style="jb-button jb-primary")
            return empty(say("boards.empty"), say("boards.be-first"), enter)
        why = "boards.not-open" if self.contest.phase == "upcoming" else "boards.none-in-time"
        if self.contest.phase == "upcoming" and self.contest.id != self.contest.home:
            why = "parts.not-open"
        return empty(say("boards.empty"), say(why))

    def _limit(self) -> Element | None:
        if self.hidden and self.precision.is_full:
            return notice(say("feedback.organisers-view"), " ", self.hidden, tone="warn")
        return notice(self.hidden) if self.hidden else None

    def _board_label(self, board: BoardName) -> Words:
        name = board_name(self.contest, board)
        if board == "A":
            return name
        state = "final" if self.is_published else "sealed"
        return say(f"boards.{state}-name", board=name)


def _is_published(contest: ContestView) -> bool:
    return contest.phase in ("published", "released")
