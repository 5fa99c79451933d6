"""What contest.yaml says about registration, awards and reproduction."""

from typing import Annotated, Literal

from pydantic import AwareDatetime, Field, NonNegativeInt, PositiveInt

from evaluators.fields import Section, Text

TeamField = Literal["captain", "members", "institution", "province", "email", "phone"]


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


class Awards(Section):
    # One entry a prize level: a share of the pool's ranked teams, or a number of teams.
    shares: tuple[Annotated[float, Field(ge=0, le=1)], ...] = Field(default=(), max_length=3)
    counts: tuple[NonNegativeInt, ...] = Field(default=(), max_length=3)
    by_province: bool = False
    min_pool: PositiveInt = 50
    # Prize levels up to this one go on to the next round.
    advance: int = Field(default=0, ge=0, le=3)
    defence_weight: float = Field(default=0.3, ge=0, le=1)

    @property
    def share_in_all(self) -> float:
        return round(sum(self.shares), 9)


class Reproduction(Section):
    # By how many points of the total a rerun may differ from the entry, on the items it covers.
    tolerance: float = Field(default=1, ge=0, allow_inf_nan=False)
