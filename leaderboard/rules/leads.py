"""Groups of teams that may be one person's, from what ties them and what they upload."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import combinations
from typing import Literal, get_args

from leaderboard.rules.contacts import email_key, people, phone_keys
from leaderboard.rules.groups import connected
from leaderboard.rules.names import name_key
from leaderboard.rules.probes import Shape

# In the order in which a lead lists them.
SignKind = Literal[
    "hollow", "run", "rush", "burst", "address", "email", "phone", "people", "province"
]

_MOMENT = timedelta(minutes=2)
# Registrations within that time: from anywhere, and from one address. A class is slower.
_BURST, _RUSH = 10, 30
# Fewer teams than this can have captains of one name by chance.
_NAMESAKES = 5
_FEWEST_HOLLOW = 5
# Some honest teams try a one-line file or a constant one, and never come back.
_HONEST_HOLLOW_SHARE = 0.1
_FALSE_ALARMS = 0.01
# Addresses that each hold a tenth of the teams, and together nine tenths, are taken for a proxy's.
_GATEWAY_SHARE, _GATEWAYS_SHARE, _FEWEST_BEHIND_A_GATEWAY = 0.1, 0.9, 3


@dataclass(frozen=True, slots=True)
class Trace:
    """What a team has left on the site, but for its answers."""

    id: int
    province: str | None = None
    institution: str | None = None
    captain: str | None = None
    members: Sequence[str] = ()
    email: str | None = None
    phone: str | None = None
    # None for a team that did not register by itself.
    registered_at: datetime | None = None
    registered_from: str | None = None
    # Those that it registered or uploaded from.
    addresses: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Sign:
    kind: SignKind
    teams: frozenset[int]
    # What the teams have in common, as one of them wrote it.
    value: str = ""


@dataclass(frozen=True)
class Lead:
    teams: frozenset[int]
    # Otherwise it has an ordinary explanation, such as a campus.
    likely: bool
    signs: Sequence[Sign]


def gateways(traces: Collection[Trace]) -> set[str]:
    """The addresses behind which nearly all teams stand, and which so tell none apart."""
    known = [trace.addresses for trace in traces if trace.addresses]
    crowd = max(_FEWEST_BEHIND_A_GATEWAY, _GATEWAY_SHARE * len(known))
    counts = Counter(address for addresses in known for address in addresses)
    crowded = {address for address, teams in counts.items() if teams >= crowd}
    behind = sum(not crowded.isdisjoint(addresses) for addresses in known)
    return crowded if behind >= _GATEWAYS_SHARE * len(known) else set()


def is_hollow(shapes: Sequence[Shape]) -> bool:
    """Most of the team's uploads are no attempt. A trial file before a real one is usual."""
    return 2 * shapes.count("full") < len(shapes)


def find_leads(
    traces: Collection[Trace], shapes: Mapping[int, Sequence[Shape]], runs: Iterable[frozenset[int]]
) -> list[Lead]:
    """`shapes` holds the uploads of each team that has any, and `runs` each run's teams."""
    hollow = frozenset(team for team, own in shapes.items() if is_hollow(own))
    signs = [*_ties(traces), *(Sign("run", teams) for teams in runs)]
    telling = [sign.teams for sign in signs if sign.kind in ("run", "rush")]
    unusual = list(_unusually_hollow(signs, frozenset(shapes), hollow))
    # Where they are a minority, they may as well be a class that lost heart.
    likely = connected([*telling, *(own for own, size in unusual if 2 * len(own) > size)])
    lesser = connected(rest for own, _ in unusual if len(rest := own.difference(*likely)) > 1)
    leads = [
        Lead(frozenset(teams), is_likely, _signs_of(teams, [Sign("hollow", hollow), *signs]))
        for groups, is_likely in ((likely, True), (lesser, False))
        for teams in groups
    ]
    alike: defaultdict[frozenset[int], list[Sign]] = defaultdict(list)
    for sign in [Sign("hollow", hollow.difference(*likely, *lesser)), *signs]:
        if sign.teams and sign.kind != "province" and not any(sign.teams <= t for t in likely):
            alike[sign.teams].append(sign)
    return leads + [Lead(teams, False, _chief(own)) for teams, own in alike.items()]


def _signs_of(teams: set[int], signs: Iterable[Sign]) -> list[Sign]:
    """A tie is named if it holds half of the teams."""
    own = (Sign(sign.kind, sign.teams & teams, sign.value) for sign in signs)
    fewest = dict.fromkeys(("hollow", "run", "rush"), 1)
    return _chief(sign for sign in own if len(sign.teams) >= fewest.get(sign.kind, len(teams) / 2))


def _chief(signs: Iterable[Sign]) -> list[Sign]:
    """The largest of each kind."""
    chief = {sign.kind: sign for sign in sorted(signs, key=lambda s: (len(s.teams), s.value))}
    if "rush" in chief:
        chief.pop("burst", None)
    return [chief[kind] for kind in get_args(SignKind) if kind in chief]


def _unusually_hollow(
    signs: Sequence[Sign], uploaders: frozenset[int], hollow: frozenset[int]
) -> Iterator[tuple[frozenset[int], int]]:
    """Of each group with too many for the rest of the field: its hollow teams, and its size."""
    groups = {sign.teams & uploaders for sign in signs}
    tested = [group for group in groups if len(group) >= _FEWEST_HOLLOW]
    for group in tested:
        if len(own := group & hollow) >= _FEWEST_HOLLOW:
            elsewhere = (len(hollow) - len(own) + 1) / (len(uploaders) - len(group) + 2)
            share = max(_HONEST_HOLLOW_SHARE, elsewhere)
            if _chance_of_at_least(len(own), len(group), share) * len(tested) < _FALSE_ALARMS:
                yield own, len(group)


def _chance_of_at_least(hits: int, tries: int, share: float) -> float:
    def log_chance(k: int) -> float:
        ways = math.lgamma(tries + 1) - math.lgamma(k + 1) - math.lgamma(tries - k + 1)
        return ways + k * math.log(share) + (tries - k) * math.log1p(-share)

    return sum(math.exp(log_chance(k)) for k in range(hits, tries + 1))


def _ties(traces: Collection[Trace]) -> Iterator[Sign]:
    idle = gateways(traces)
    yield from _sharing("address", ((t, a, a[:6]) for t in traces for a in t.addresses - idle))
    yield from _sharing("email", ((t, email_key(t.email), t.email) for t in traces))
    yield from _sharing("phone", ((t, key, t.phone) for t in traces for key in phone_keys(t.phone)))
    yield from _sharing("province", ((t, t.province, t.province) for t in traces))
    yield from _same_people(traces)
    by_address: defaultdict[str, list[Trace]] = defaultdict(list)
    for trace in traces:
        if trace.registered_from and trace.registered_from not in idle:
            by_address[trace.registered_from].append(trace)
    yield from _bursts("burst", traces, _BURST)
    for address, own in by_address.items():
        yield from _bursts("rush", own, _RUSH, address[:6])
        yield from _bursts("burst", own, _BURST)


def _sharing(
    kind: SignKind, held: Iterable[tuple[Trace, Hashable, str | None]], fewest: int = 2
) -> Iterator[Sign]:
    """`held` gives a team, a key, and how the team wrote that."""
    holders: defaultdict[Hashable, dict[int, str]] = defaultdict(dict)
    for trace, key, written in held:
        if key and written:
            holders[key][trace.id] = written
    for teams in holders.values():
        if len(teams) >= fewest:
            yield Sign(kind, frozenset(teams), teams[min(teams)])


def _same_people(traces: Collection[Trace]) -> Iterator[Sign]:
    """Many people share a name, so one name alone ties no two teams."""
    captains = [(t, key, name) for t in traces for key, name in people([t.captain]).items()]
    yield from _sharing("people", captains, _NAMESAKES)
    placed = ((t, t.institution and (key, name_key(t.institution)), n) for t, key, n in captains)
    yield from _sharing("people", placed)
    named = [(trace, people([trace.captain, *trace.members])) for trace in traces]
    counts = Counter(key for _, names in named for key in names)
    pairs = (
        (trace, pair, f"{names[pair[0]]}, {names[pair[1]]}")
        for trace, names in named
        for pair in combinations(sorted(key for key in names if counts[key] > 1), 2)
    )
    yield from _sharing("people", pairs)


def _bursts(
    kind: SignKind, traces: Iterable[Trace], fewest: int, value: str = ""
) -> Iterator[Sign]:
    """Stretches of time in which every registration is one of `fewest` within a moment."""
    arrivals = sorted((t.registered_at, t.id) for t in traces if t.registered_at)
    moments = [moment for moment, _ in arrivals]
    stretches: list[list[int]] = []
    for start, moment in enumerate(moments):
        if (end := bisect_right(moments, moment + _MOMENT)) - start >= fewest:
            if stretches and start < stretches[-1][1]:
                stretches[-1][1] = end
            else:
                stretches.append([start, end])
    for start, end in stretches:
        yield Sign(kind, frozenset(team for _, team in arrivals[start:end]), value)
