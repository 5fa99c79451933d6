"""Who won what, pool by pool.

Parameters: pool, q, page.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from evaluators.messages import language_of, say
from leaderboard.rules.names import name_key
from leaderboard.rules.provinces import provinces_found
from leaderboard.service.awards.awards import AwardRow, AwardsView, awards
from leaderboard.service.awards.certificate_pages import certificates_file
from leaderboard.service.awards.certificates import own_code
from leaderboard.service.awards.results import (
    award_title,
    export_results,
    gives_awards,
    pool_title,
    where_prizes_are,
    which_track,
)
from leaderboard.ui import controls
from leaderboard.ui.formats import score
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.paging import page_of
from leaderboard.ui.shell.parts import phase_address
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs.season_rules import defence_rule
from leaderboard.ui.terms import affiliation, kind_badge, unmarked_badge
from leaderboard.ui.widgets import badge, card, empty, muted, notice, numeric, table

PAGE_SIZE = 90


def build(tab: Tab) -> None:
    @tab.shows(tab.panel(), every=30, version=Visit.revision)
    def show(visit: Visit) -> Content:
        if not gives_awards(visit.contest):
            return _no_prizes(visit)
        if not _sees_results(visit):
            rules = controls.link(say("prizes.see-rules"), "rules", style="jb-button")
            return empty(say("prizes.sealed"), say("awards.sealed"), rules, mark="奖")
        placed = awards(*visit.asking)
        if not placed.rows:
            return empty(say("prizes.nobody"), mark="奖")
        return _awards(visit, placed)

    @tab.action("export")
    def download_results(visit: Visit) -> None:
        visit.download(export_results(*visit.asking, visit.args.get("form", ""), visit.language))

    @tab.action("export")
    def download_certificates(visit: Visit) -> None:
        """static/certificates.js adds `site`."""
        language = language_of(visit.args.get("language") or visit.language)
        visit.download(certificates_file(*visit.asking, visit.args.get("site", ""), language))


def _sees_results(visit: Visit) -> bool:
    phase = visit.contest.phase
    is_reviewing = phase == "closed" and visit.role is not None
    return phase in ("published", "released") or is_reviewing or visit.organises


def _no_prizes(visit: Visit) -> Element:
    contest = visit.contest
    ways = [
        h("button.jb-button.jb-primary", phase.title, data_part=phase_address(contest, phase))
        for phase in contest.phases
        if phase.gives_awards
    ]
    buttons = controls.toolbar(ways, _sees_results(visit) and _downloads())
    return empty(where_prizes_are(contest), buttons, mark="奖")


def _awards(visit: Visit, placed: AwardsView) -> Content:
    pools = Counter(row.pool for row in placed.rows)
    own = [row.pool for row in placed.rows if row.team == visit.team]
    pool = visit.choice("pool", list(pools), (own or list(pools))[0])
    sought = name_key(visit.params.get("q", ""))
    rows = _found(placed.rows, sought) if sought else [r for r in placed.rows if r.pool == pool]
    shown, pager = page_of(rows, visit.page, PAGE_SIZE)
    sizes = Counter((row.pool, row.award) for row in placed.rows)
    levels = [
        _level(visit, placed, list(group), sizes[key], named=len(pools) > 1)
        for key, group in groupby(shown, lambda row: (row.pool, row.award))
    ]
    track = which_track(visit.contest)
    return [
        placed.published and _certificates(visit, placed),
        track and muted(track),
        _toolbar(visit, pools, pool),
        not placed.published and notice(say("prizes.preview"), tone="bad"),
        levels or empty(say("desk.no-match"), mark="奖"),
        pager,
        visit.contest.direction < 0 and muted(say("rules.lowest-wins")),
        any(row.provisional for row in placed.rows) and muted(say("prizes.provisional")),
        placed.defence_weight > 0 and muted(defence_rule(visit.contest)),
    ]


def _certificates(visit: Visit, placed: AwardsView) -> Content:
    won = [row for row in placed.rows if row.award and (visit.organises or row.team == visit.team)]
    if not won:
        return None
    if won[0].provisional and not visit.organises:
        return notice(say("certificates.later"))
    downloads = [
        controls.button(
            say(f"certificates.download-{language}"),
            "awards.download_certificates",
            primary=language == visit.language,
            language=language,
        )
        for language in sorted(("zh", "en"), key=lambda one: one != visit.language)
    ]
    if visit.organises:
        hint = say("certificates.all-hint")
        return card(say("certificates.all"), controls.toolbar(downloads), hint=hint)
    code = own_code(*visit.asking)
    check = code and controls.link(say("certificates.see-verification"), "certificate", code=code)
    hint = say("certificates.yours-hint")
    return card(say("certificates.yours"), controls.toolbar(downloads, check), hint=hint)


def _downloads() -> list[Element]:
    return [
        controls.button(say(f"prizes.download-{form}"), "awards.download_results", form=form)
        for form in ("xlsx", "html")
    ]


def _found(rows: Sequence[AwardRow], sought: str) -> list[AwardRow]:
    """A search looks through every pool."""
    provinces = provinces_found(sought, (row.province for row in rows))
    return [row for row in rows if row.province in provinces or sought in name_key(row.team)]


def _toolbar(visit: Visit, pools: Counter[str], pool: str) -> Element:
    choices = [(name, pool_title(name)) for name in pools]
    picker = controls.switch if len(pools) <= 4 else controls.select
    return controls.toolbar(
        len(pools) > 1 and picker("pool", choices, pool, say("awards.pool")),
        controls.search("q", visit.params.get("q", ""), say("desk.search-teams")),
        h("div.jb-end", _downloads()),
    )


def _level(
    visit: Visit, placed: AwardsView, rows: Sequence[AwardRow], size: int, named: bool
) -> Element:
    level, final = rows[0].award, placed.defence_weight > 0
    about = [named and [pool_title(rows[0].pool), " · "], say("prizes.teams", count=size)]
    title = h(
        "header",
        level and h(f"span.jb-medal.jb-medal-{level}", level, aria_hidden="true"),
        h("h2", award_title(level) if level else say("prizes.others")),
        muted(about),
    )
    if level is None:
        return h("section.jb-level", title, _others(rows, final))
    tiles = [_winner(row, final, own=row.team == visit.team) for row in rows]
    return h(f"section.jb-level.jb-level-{level}", title, h("ol", tiles))


def _winner(row: AwardRow, final: bool, own: bool) -> Element:
    standing = "provisional" if row.provisional else "confirmed"
    parts = say("prizes.parts", board=score(row.board_score), mark=score(row.defence))
    return h(
        "li",
        h("span.jb-winner-rank", row.rank),
        h(
            "div",
            h("strong", h("bdi", row.team)),
            h("small", affiliation(row.institution, province=row.province)),
            final and h("small", parts),
            h(
                "p",
                badge(say(f"awards.{standing}"), "plain" if row.provisional else "good"),
                row.advances and badge(say("awards.advances"), "gold"),
                row.lacks and badge(say("certificates.lacks", items=row.lacks), "warn"),
                kind_badge(row.kind),
                unmarked_badge(row.unmarked),
            ),
        ),
        h("b", score(row.score)),
        class_=own and "jb-own",
    )


def _others(rows: Sequence[AwardRow], final: bool) -> Element:
    parts = numeric(say("awards.board-score"), say("awards.defence")) if final else []
    names = [say("export.rank"), say("export.team"), say("export.institution")]
    cells = [
        [
            row.rank,
            [h("bdi", row.team), " ", kind_badge(row.kind), unmarked_badge(row.unmarked)],
            affiliation(row.institution, province=row.province),
            *((score(row.board_score), score(row.defence)) if final else ()),
            score(row.score),
        ]
        for row in rows
    ]
    return table([*names, *parts, *numeric(say("awards.score"))], cells)
