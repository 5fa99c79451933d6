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
    closes: AwareDatetime | None = None
    required: tuple[TeamField, ...] = ()
    approval: bool = False
    # No two teams may give the same e-mail address or phone number.
    unique_contact: bool = False
    # People in a team, its captain included.
    min_size: int | None = Field(default=None, ge=1, le=31)
    max_size: PositiveInt | None = None
    # Terms that a team accepts before it may download the questions.
    agreement: Text | None = None


class Prizes(Section):
    # One entry a prize level: a share of the pool's ranked teams, or a number of teams.
    shares: tuple[Annotated[float, Field(ge=0, le=1)], ...] = Field(default=(), max_length=3)
    counts: tuple[NonNegativeInt, ...] = Field(default=(), max_length=3)

    @property
    def share_in_all(self) -> float:
        return round(sum(self.shares), 9)


class Awards(Prizes):
    by_province: bool = False
    min_pool: PositiveInt = 50
    # Prize levels up to this one go on to the next round.
    advance: int = Field(default=0, ge=0, le=3)
    defence_weight: float = Field(default=0.3, ge=0, le=1)


class Reproduction(Section):
    # By how many points of the total a rerun may differ from the entry, on the items it covers.
    tolerance: float = Field(default=1, ge=0, allow_inf_nan=False)


class Track(Section):
    """A board of its own on the same questions. What it leaves unset is as in the contest."""

    title: Text | None = None
    description: Text | None = None
    daily_limit: PositiveInt | None = None
    total_limit: PositiveInt | None = None
    allowed_models: tuple[str, ...] | None = None
    awards: Prizes | None = None


class HandIn(Section):
    """Something that teams owe the organiser, such as a signed agreement or a report."""

    title: Text | None = None
    description: Text | None = None
    takes: HandInForm = "file"
    # Every team, those with an upload that counts, or those in an award's place.
    owed_by: Literal["all", "ranked", "awarded"] = "all"
    due: AwareDatetime | None = None
    # What a team goes without until the item is accepted.
    required_for: Literal["data", "award"] | None = None


class Milestone(Section):
    """A date for the timeline that no other setting gives, such as a workshop's."""

    date: AwareDatetime
    title: Text
