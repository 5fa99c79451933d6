"""An outbox row as a plain-text message."""

from collections.abc import Mapping
from email.header import Header
from email.mime.text import MIMEText
from email.policy import compat32
from email.utils import format_datetime, formataddr
from urllib.parse import urlencode

from evaluators.messages import Language, Message, say
from leaderboard.jobs.mail.settings import MailSettings
from leaderboard.store.tables_mail import MailRow

_BOTH: tuple[Language, ...] = ("zh", "en")
# The newer policies would decode a team's name that looks like an encoded word.
_POLICY = compat32.clone(linesep="\r\n")


def subject_of(row: MailRow) -> Message:
    return _text(row, f"{row.kind}-subject")


def letter(
    settings: MailSettings,
    row: MailRow,
    address: str,
    code: str | None,
    announcement: Mapping[str, str] | None,
) -> bytes:
    """`address` is the row's, as SMTP takes it."""
    languages = (row.language,) if row.language else _BOTH
    query = row.link | {"lang": row.language, "code": code}
    link = f"{settings.public_url}/?{urlencode({n: v for n, v in query.items() if v})}"
    parts = ["\n\n".join(_paragraphs(row, one, link, announcement)) for one in languages]
    message = MIMEText("\n\n----\n\n".join(parts).replace("\n", "\r\n") + "\r\n", "plain", "utf-8")
    subject = " / ".join(subject_of(row).render(one) for one in languages)
    # Encoded whole, so that no character of it means anything to a mail program.
    encoded = Header(" ".join(subject.split()), "utf-8", header_name="Subject")
    message["Subject"] = encoded.encode()
    message["From"] = formataddr((settings.sender_name, settings.sender))
    message["To"] = address
    message["Date"] = format_datetime(row.created_at)
    # A mailbox may drop a second message with the same id, which is wrong if its link is new.
    unique = f"{row.key}.{row.attempts}" if code else row.key
    message["Message-ID"] = f"<{unique}@{settings.sender.rpartition('@')[2]}>"
    message["Auto-Submitted"] = "auto-generated"
    return message.as_bytes(policy=_POLICY)


def _paragraphs(
    row: MailRow, language: Language, link: str, announcement: Mapping[str, str] | None
) -> list[str]:
    reason = row.details.get("reason")
    paragraphs = [
        _text(row, row.kind).render(language),
        announcement and announcement[language],
        reason and say("membership.reason", reason=reason).render(language),
        link,
        row.team_id and _text(row, "footer").render(language),
    ]
    return [paragraph for paragraph in paragraphs if paragraph]


def _text(row: MailRow, name: str) -> Message:
    return Message.load({"key": f"letters.{name}", "values": row.details})
