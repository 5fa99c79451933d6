"""Whether a Space will be able to send mail."""

from collections.abc import Mapping

from evaluators.messages import Message, say
from leaderboard.deploy.space_file import SpaceFile
from leaderboard.jobs.mail.settings import (
    PASSWORD,
    PUBLIC_URL,
    SENDER,
    SERVER,
    USER,
    mail_setup,
)
from leaderboard.service.mail.status import space_note

# In place of secrets that the Space may hold already, so that the rest can be checked.
_STAND_INS = {
    SERVER: "smtps://mail.invalid:443",
    USER: "user",
    PASSWORD: "password",
    SENDER: "site@mail.invalid",
    PUBLIC_URL: "https://site.invalid",
}


def mail_warning(space: SpaceFile, secrets: Mapping[str, str]) -> Message | None:
    """Raises for settings with which the Space would not start."""
    unknown = {name: _STAND_INS[name] for name in space.secrets if name in _STAND_INS}
    known = {name: str(value) for name, value in {**space.variables, **secrets}.items()}
    setup = mail_setup(unknown | known | {"SPACE_ID": "any"})
    if setup.settings is None:
        return say("smtp.deploy-none", why=space_note())
    return None if SERVER in known else say("smtp.deploy-unknown", why=space_note())
