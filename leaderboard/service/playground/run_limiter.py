"""Which runs may start, and stopping those that have."""

import math
import secrets
import threading
from dataclasses import dataclass, field
from datetime import datetime

from evaluators.messages import say
from leaderboard.rules.rate import RateLimit
from leaderboard.service.errors import Conflict, TooOften
from leaderboard.service.playground.settings import PlaygroundLimits


@dataclass(frozen=True)
class Ticket:
    address: str | None
    # Whoever knows it may stop the run.
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    cancel: threading.Event = field(default_factory=threading.Event)


class RunLimiter:
    def __init__(self, limits: PlaygroundLimits) -> None:
        self._limits = limits
        self._rate = RateLimit(limits.replies_per_minute)
        self._running: dict[str, Ticket] = {}
        self._lock = threading.Lock()

    def admit(self, address: str | None, replies: int, now: datetime) -> Ticket:
        """A refusal costs nothing. `release` the ticket when the model is free again."""
        with self._lock:
            own = sum(ticket.address == address for ticket in self._running.values())
            if own >= self._limits.runs_per_address:
                raise Conflict(say("playground.already-running"))
            if len(self._running) >= self._limits.runs_at_once:
                raise Conflict(say("playground.busy"))
            if until := self._rate.take(address, now, count=replies):
                seconds, most = math.ceil((until - now).total_seconds()), self._rate.per_minute
                raise TooOften(say("playground.too-often", most=most, seconds=seconds), until)
            ticket = Ticket(address)
            self._running[ticket.id] = ticket
            return ticket

    def release(self, ticket: Ticket) -> None:
        with self._lock:
            del self._running[ticket.id]

    def stop(self, ticket_id: str) -> None:
        if ticket := self._running.get(ticket_id):
            ticket.cancel.set()

    def stop_all(self) -> None:
        for ticket_id in list(self._running):
            self.stop(ticket_id)
