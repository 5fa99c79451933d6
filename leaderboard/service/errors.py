"""Why the service turned a call down."""

from datetime import datetime

from evaluators.errors import JinbangError
from evaluators.messages import Message
from leaderboard.store.database import DatabaseFailed as DatabaseFailed


class NotSignedIn(JinbangError):
    """The call needs a token, and has none that is known."""


class Forbidden(JinbangError):
    """The viewer may not do this, or not now."""


class NotFound(JinbangError):
    """It does not exist, or the viewer may not know that it does."""


class Conflict(JinbangError):
    """The contest's state does not allow it."""


class DropsTasks(Conflict):
    """An upload answers fewer tasks than the team's last, and its sender wanted to be asked."""


class Invalid(JinbangError):
    """A value is wrong."""


class TooOften(JinbangError):
    def __init__(self, text: Message, until: datetime) -> None:
        super().__init__(text)
        self.until = until


class StorageFailed(JinbangError):
    """Nothing was stored, and nothing was charged."""


class Busy(JinbangError):
    """The call was not begun. The same call may work in a few seconds."""

    def __init__(self, text: Message, *, is_callers_doing: bool = False) -> None:
        super().__init__(text)
        self.is_callers_doing = is_callers_doing
