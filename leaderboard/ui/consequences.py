"""What an action would drop or move, and the question whether to go ahead."""

from collections.abc import Sequence

from evaluators.messages import say, topic_texts
from leaderboard.rules.tracks import track_address
from leaderboard.service.awards.placings import EVERYONE
from leaderboard.service.awards.results import award_title, pool_title
from leaderboard.service.consequences.views import (
    AwardChange,
    Consequences,
    Moves,
    Prize,
    RankChange,
)
from leaderboard.service.contests.contests import ContestView, describe_contest
from leaderboard.service.errors import NotFound
from leaderboard.ui.formats import score
from leaderboard.ui.markup import Content, Element, Words, h
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.terms import board_name, part_title, task_name
from leaderboard.ui.widgets import Column, badge, fold, heading, muted, notice, numeric, table

# Of ranks. Awards, entries to a final and losses are always listed whole.
_MOST_RANKS = 200


def ask(visit: Visit, handler: str, consequences: Consequences) -> None:
    step = handler.partition(".")[2].replace("_", "-")
    name = say(f"steps.{step}" if step in topic_texts("steps") else "desk.change")
    subject = visit.args.get("team") or visit.args.get("id")
    action = f"{visit.text(name)} · {subject[:80]}" if subject else visit.text(name)
    visit.confirm(
        _question(visit, action, consequences), say("consequences.overtaken", action=action)
    )


def _question(visit: Visit, action: str, consequences: Consequences) -> Content:
    back = h("button.jb-button", say("consequences.go-back"), data_close=True, autofocus=True)
    ahead = h(
        "button.jb-button.jb-primary", say("consequences.go-ahead"), data_code=consequences.code
    )
    return [
        heading(say("consequences.title"), [h("b", action), h("br"), say("consequences.hint")]),
        bool(visit.state.confirmed) and notice(say("consequences.changed"), tone="bad"),
        [notice(warning, tone="warn") for warning in consequences.warnings],
        # So that what happens in a later round is seen without scrolling.
        len(consequences.moves) > 1 and notice([h("p", line) for line in consequences.summary]),
        [_in_contest(visit, moves) for moves in consequences.moves],
        h("div.jb-confirm-bar", back, ahead),
    ]


def prize_moves(moves: Moves) -> Content:
    """All that a board's ranks do not tell."""
    places = [award_changes(moves.places[:_MOST_RANKS]), _cut_note(moves.places)]
    return [
        _part(moves, "awards", award_changes(moves.awards)),
        bool(moves.places) and fold(say("consequences.places", count=len(moves.places)), places),
    ]


def award_changes(changes: Sequence[AwardChange]) -> Element:
    columns = [say("export.team"), say("desk.before"), say("desk.after")]
    # Whoever loses by it comes first.
    in_order = sorted(changes, key=lambda change: not _is_loss(change))
    rows = [(h("bdi", c.team), _prize(c.before), _prize(c.after, _is_loss(c))) for c in in_order]
    return _listing(columns, rows)


def rank_table(rows: Sequence[RankChange]) -> Content:
    columns = [
        say("export.team"),
        say("export.rank"),
        *numeric(say("desk.before"), say("desk.after")),
    ]
    cells = [
        (h("bdi", row.team), _rank(row), score(row.score), h("b", score(row.new_score)))
        for row in rows[:_MOST_RANKS]
    ]
    return [bool(cells) and _listing(columns, cells), _cut_note(rows)]


def _in_contest(visit: Visit, moves: Moves) -> Element:
    try:
        contest = describe_contest(visit.site, visit.viewer, moves.contest)
    except NotFound:
        # The action makes it.
        contest = None
    address = track_address(moves.contest, moves.track)
    is_named = bool(moves.track) or address != visit.contest_id
    title = part_title(contest, moves.track) if contest else moves.contest
    entries = [(h("bdi", e.team), _entry(e.change)) for e in moves.entries]
    items = [
        (
            task_name(contest, lost.task) if contest else lost.task,
            len(lost.ids),
            ", ".join(lost.ids),
        )
        for lost in moves.items
    ]
    uploads = [(h("bdi", lost.team), lost.count) for lost in moves.uploads]
    ranks = [
        fold(
            [_board(contest, board), " · ", say("consequences.ranks", count=len(rows))],
            # A team that leaves or joins the board is why the others move.
            rank_table(sorted(rows, key=lambda row: bool(row.rank and row.new_rank))),
        )
        for board, rows in moves.ranks.items()
    ]
    item_columns = [say("rules.task"), *numeric(say("consequences.count")), say("desk.item")]
    upload_columns = [say("export.team"), *numeric(say("desk.submissions"))]
    return h(
        "section.jb-stack",
        is_named and h("h3.jb-round", title, " ", h("code", address)),
        _part(moves, "entries", _listing([say("export.team"), say("desk.change")], entries)),
        prize_moves(moves),
        _part(moves, "items", _listing(item_columns, items)),
        _part(moves, "uploads", _listing(upload_columns, uploads)),
        ranks,
    )


def _part(moves: Moves, name: str, listing: Element) -> Element | None:
    count = moves.counts.get(name)
    title = h("h3", say(f"consequences.{name}", count=count))
    return h("div.jb-stack", title, listing) if count else None


def _listing(columns: Sequence[Column], rows: Sequence[Sequence[Content]]) -> Element:
    return h("div.jb-capped", table(columns, rows))


def _cut_note(rows: Sequence[object]) -> Content:
    return len(rows) > _MOST_RANKS and muted(say("desk.first-rows", count=_MOST_RANKS))


def _board(contest: ContestView | None, board: str) -> Words:
    return board_name(contest, board) if contest else say("terms.board", board=board)


def _entry(change: str) -> Element:
    return badge(say(f"consequences.{change}"), "good" if change == "admitted" else "bad")


def _is_loss(change: AwardChange) -> bool:
    was, to = change.before, change.after
    if not (was and was.award):
        return False
    return not (to and to.award) or to.award > was.award or was.advances > to.advances


def _prize(prize: Prize | None, is_loss: bool = False) -> Content:
    if prize is None:
        return badge(say("consequences.unranked"), "bad" if is_loss else "plain")
    words = award_title(prize.award) if prize.award else say("desk.no-award")
    marks = [
        badge(words, "bad" if is_loss else "gold" if prize.award else "plain"),
        prize.advances and badge(say("awards.advances"), "good"),
    ]
    pool: Content = prize.pool != EVERYONE and [pool_title(prize.pool), " · "]
    return [h("div.jb-marks", marks), h("small", pool, say("consequences.rank", rank=prize.rank))]


def _rank(row: RankChange) -> Content:
    if row.rank == row.new_rank:
        return row.rank
    places = row.rank - row.new_rank if row.rank and row.new_rank else 0
    arrow = badge(f"↑{places}", "good") if places > 0 else badge(f"↓{-places}", "bad")
    return h("span.jb-nowrap", f"{row.rank or '–'} → {row.new_rank or '–'} ", places != 0 and arrow)
