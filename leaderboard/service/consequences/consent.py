"""What the organiser has agreed to."""

from dataclasses import dataclass

from evaluators.messages import say
from leaderboard.service.consequences.views import Consequences
from leaderboard.service.errors import Conflict


class Unconfirmed(Conflict):
    """Nothing was done. It ends a dry run too."""

    def __init__(self, consequences: Consequences) -> None:
        super().__init__(say("consequences.unconfirmed", code=consequences.code))
        self.consequences = consequences


@dataclass
class Consent:
    """For one call."""

    dry_run: bool = False
    # The code of the consequences that were shown: empty if none were, and None to take any.
    code: str | None = None
    # Those of the action, once it has been let through.
    accepted: Consequences | None = None

    @property
    def asks(self) -> bool:
        return self.dry_run or self.code is not None

    def require(self, consequences: Consequences) -> None:
        is_agreed = consequences.is_empty or self.code in (None, consequences.code)
        if self.dry_run or not is_agreed:
            raise Unconfirmed(consequences)
        self.accepted = consequences
