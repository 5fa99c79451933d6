"""The rules that a team must meet to register itself. The organiser may make exceptions."""

from sqlalchemy.orm import Session

from evaluators.contest.season_spec import Registration
from evaluators.messages import Message, say
from leaderboard.rules.contacts import contact_keys, email_key, people
from leaderboard.service.errors import Conflict, Invalid
from leaderboard.service.fields import named_field
from leaderboard.store.contests import LiveContest
from leaderboard.store.gathering import gathered
from leaderboard.store.tables import TeamRow


def require_entry_rules(session: Session, live: LiveContest, team: TeamRow) -> None:
    """Of a team that is not stored yet. The contest's lock holds them when registrations race."""
    _require_size(live.spec.registration, team)
    if live.spec.registration.unique_contact:
        _require_own_contact(session, live, team)


def size_rule(fewest: int | None, most: int | None) -> Message | None:
    if fewest and most:
        key = "entry-rules.size-exactly" if fewest == most else "entry-rules.size-between"
        return say(key, fewest=fewest, most=most)
    if most:
        return say("entry-rules.size-at-most", most=most)
    return say("entry-rules.size-at-least", fewest=fewest) if fewest else None


def _require_size(rules: Registration, team: TeamRow) -> None:
    size = len(people([team.contact["captain"], *team.contact["members"]]))
    if not (rules.min_size or 0) <= size <= (rules.max_size or size):
        rule = size_rule(rules.min_size, rules.max_size)
        raise Invalid(say("entry-rules.wrong-size", rule=rule, size=size))


def _require_own_contact(session: Session, live: LiveContest, team: TeamRow) -> None:
    email = team.contact["email"]
    if not (own := contact_keys(email, team.contact["phone"])):
        raise Invalid(say("entry-rules.no-contact"))
    # A made-up team may have given a real person's.
    real = (TeamRow.contest_id == live.id, TeamRow.status != "removed")
    columns = [TeamRow.contact[field].as_string() for field in ("email", "phone")]
    others = (contact_keys(*contact) for contact in gathered(session, columns, *real))
    if taken := own.intersection(key for keys in others for key in keys):
        field = named_field("email" if email_key(email) in taken else "phone")
        raise Conflict(say("entry-rules.contact-taken", field=field))
