"""What makes a commit last. A site kept in a bucket has a `BucketSync` in this role."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.store.tables import SubmissionRow, TeamRow


class NotSaved(JinbangError):
    """The change is in force, but is not in the bucket yet. The site goes on trying."""

    def __init__(self, reason: str) -> None:
        super().__init__(say("storage.not-saved"))
        # For the host alone, as it may name the bucket.
        self.reason = reason


@dataclass(frozen=True)
class BucketStatus:
    is_failing: bool
    # None until this process has saved one.
    snapshot_age_seconds: float | None


class Durability:
    """Where the database's disk is enough, there is nothing more to do."""

    def write_ahead(self, submission: SubmissionRow, team: TeamRow) -> AbstractContextManager[None]:
        """Around the commit of an upload, whose receipt is made safe first."""
        return nullcontext()

    def save(self) -> None:
        """Returns once all that is committed is safe, or raises NotSaved."""

    def status(self) -> BucketStatus | None:
        """From memory. None for a site that has no bucket."""
