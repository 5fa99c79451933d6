"""What contest.yaml says about registration, tracks, hand-ins, awards and reproduction."""

from typing import Annotated, Literal

from pydantic import AwareDatetime, Field, NonNegativeInt, PositiveInt

from evaluators.fields import Section, Text

TeamField = Literal["captain", "members", "institution", "province", "email", "phone"]
HandInForm = Literal["file", "link", "file_or_link", "confirmation"]
# The contest's settings that a track may replace, beside its prizes.
TRACK_RULES = ("daily_limit", "total_limit", "allowed_models")


class Registration(Section):
    opens: AwareDatetime | None = None
    """When registration opens. Without it, teams can register at once."""
    closes: AwareDatetime | None = None
    """When registration closes. Without it, teams can register until the contest closes."""
    required: tuple[TeamField, ...] = ()
    """The details that a team must give."""
    approval: bool = False
    """Whether the organiser approves each team."""
    unique_contact: bool = False
    """Whether to refuse a team that gives another team's e-mail address or phone number. See
    docs/made-up-teams.md."""
    min_size: int | None = Field(default=None, ge=1, le=31)
    """The fewest people in a team, counting its captain."""
    max_size: PositiveInt | None = None
    """The most people in a team, counting its captain."""
    agreement: Text | None = None
    """Terms that a team accepts before it may download the questions, and again if they change."""


class Prizes(Section):
    shares: tuple[Annotated[float, Field(ge=0, le=1)], ...] = Field(default=(), max_length=3)
    """For each prize level, its own share of the ranked teams, which is rounded up. Give either
    this or `counts`."""
    counts: tuple[NonNegativeInt, ...] = Field(default=(), max_length=3)
    """For each prize level, its number of teams."""

    @property
    def share_in_all(self) -> float:
        return round(sum(self.shares), 9)


class Awards(Prizes):
    by_province: bool = False
    """Whether each province has prizes of its own."""
    min_pool: PositiveInt = 50
    """With `by_province`, provinces that have fewer teams than this share one pool."""
    advance: int = Field(default=0, ge=0, le=3)
    """The winners of the prize levels up to this one go on to the next round."""
    defence_weight: float = Field(default=0.3, ge=0, le=1)
    """In a final, the weight of the mark for a team's defence."""


class Reproduction(Section):
    tolerance: float = Field(default=1, ge=0, allow_inf_nan=False)
    """By how many points of the total a rerun may differ from the entry, on the items that it
    covers."""


class Track(Section):
    """A board of its own on the same questions. What it leaves unset is as in the contest."""

    title: Text | None = None
    """What the pages call the track. The default is its name."""
    description: Text | None = None
    """What the pages say about the track."""
    daily_limit: PositiveInt | None = None
    """Replaces the contest's `daily_limit` on this track."""
    total_limit: PositiveInt | None = None
    """Replaces the contest's `total_limit` on this track."""
    allowed_models: tuple[str, ...] | None = None
    """Replaces the contest's `allowed_models` on this track."""
    awards: Prizes | None = None
    """Replaces the sizes of the contest's prize levels on this track."""


class HandIn(Section):
    """Something that teams owe the organiser, such as a signed agreement or a report."""

    title: Text | None = None
    """What the pages call the hand-in. The default is its name."""
    description: Text | None = None
    """What teams should hand in or, for a confirmation, what they confirm."""
    takes: HandInForm = "file"
    """What a team gives."""
    owed_by: Literal["all", "ranked", "awarded"] = "all"
    """Who owes it: `all` teams, the `ranked` ones that have an upload that counts, or the `awarded`
    ones that are in an award's place."""
    due: AwareDatetime | None = None
    """When it is due. What comes later is still taken, and is marked late."""
    required_for: Literal["data", "award"] | None = None
    """What a team goes without until the hand-in is accepted: the `data`, or an `award` and a place
    in the next round."""


class Milestone(Section):
    """A date for the timeline that no other setting gives, such as a workshop's."""

    date: AwareDatetime
    """When it takes place."""
    title: Text
    """What the timeline calls it."""
