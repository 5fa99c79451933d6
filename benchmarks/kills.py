"""Kills a site's processes at random moments while teams upload, and checks that nothing suffers.

python -m benchmarks.kills [--database sqlite|postgresql] [--kills N] [--seed S]

The site has a web process that also scores, one that does not, and a worker. Each kill is a
SIGKILL in the midst of a burst of uploads. The exit code is 1 if any harm was done.
"""

import argparse
import hashlib
import os
import random
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import psutil

from benchmarks.live_site import (
    CUT_OFF,
    DATABASES,
    ORGANISER_TOKEN,
    Client,
    LiveSite,
    Process,
    eventually,
    fresh_databases,
    print_table,
)
from benchmarks.power_night import CONTEST, answers, write_contest

VICTIMS = ("web with worker", "web", "worker", "scoring child")

_CLIENTS = 4
# The day's whole quota, so that a second charge would also cost a team an upload.
_TRIES = 3
_STUCK_AFTER_SECONDS = 60


@dataclass
class Outcome:
    # How often the kills hit work in progress.
    events: Counter[str] = field(default_factory=Counter)
    harm: Counter[str] = field(default_factory=Counter)
    boards: list[Any] = field(default_factory=list)


class Run:
    """Each client has teams of its own, and sends one upload a burst."""

    def __init__(self, site: LiveSite, contest: Path, bursts: int, *, calm: bool) -> None:
        self.outcome = Outcome()
        self._site = site
        self._bursts = bursts
        self._webs = [site.serve(contest)]
        self._victims: dict[str, Process] = {}
        if not calm:
            self._webs.append(site.serve(contest, "--lanes", "none"))
            self._webs[0].ready()
            self._victims = dict(zip(VICTIMS, [*self._webs, site.worker()], strict=False))
        self._first_port = self._webs[0].ready().port
        with closing(Client(self._first_port, CONTEST)) as client:
            teams = _CLIENTS * -(-bursts // _TRIES)
            self._tokens = [client.register(f"team {number}") for number in range(teams)]
        self._receipts: list[dict[str, str]] = [{} for _ in self._tokens]
        self._gates = [threading.Semaphore(0) for _ in range(_CLIENTS)]
        self._orphans: list[psutil.Process] = []

    def play(self, victims: Sequence[str], dice: random.Random) -> Outcome:
        with ThreadPoolExecutor(_CLIENTS) as clients:
            uploading = clients.map(self._upload_in_bursts, range(_CLIENTS))
            try:
                for victim in victims:
                    self._kill(victim, dice)
            finally:
                for gate in self._gates:
                    gate.release(self._bursts)
            list(uploading)
        self._inspect(Client(self._webs[0].ready().port, CONTEST))
        return self.outcome

    def _kill(self, victim: str, dice: random.Random) -> None:
        process = self._victims.get(victim) or self._victims[dice.choice(VICTIMS[:3:2])]
        # Some die while they are still starting.
        if victim == "scoring child" or dice.random() > 0.15:
            process.ready()
        self._first_port = process.port or self._first_port
        for gate in self._gates:
            gate.release()
        time.sleep(dice.uniform(0, 0.15 if victim == "web" else 0.4))
        if victim == "scoring child":
            # The last one may have been killed, and is replaced only when there is work.
            if children := process.scoring_children():
                children[0].kill()
                self.outcome.events[victim] += 1
                return
            victim = "web with worker" if process.port else "worker"
        self._orphans += psutil.Process(process.pid).children(recursive=True)
        process.kill()
        self.outcome.events[victim] += 1
        process.start()

    def _upload_in_bursts(self, client: int) -> None:
        for burst in range(self._bursts):
            team, file = burst // _TRIES * _CLIENTS + client, answers(burst * _CLIENTS + client)
            self._gates[client].acquire()
            status, receipt = self._until_answered(self._tokens[team], file, f"burst-{burst}")
            if status == 202:
                self._receipts[team][receipt["id"]] = hashlib.sha256(file).hexdigest()
            else:
                self.outcome.harm["refused"] += 1

    def _until_answered(self, token: str, file: bytes, key: str) -> tuple[int, Any]:
        def attempt(port: int) -> tuple[int, Any] | None:
            began = datetime.now(UTC)
            try:
                with closing(Client(port, CONTEST)) as client:
                    status, reply = client.upload(token, file, key)
            except CUT_OFF as failure:
                self.outcome.events["cut off"] += not isinstance(failure, ConnectionRefusedError)
                return None
            if status == 202 and datetime.fromisoformat(reply["received_at"]) < began:
                self.outcome.events["repeated"] += 1
            return status, reply

        ports = [self._first_port, *(web.port for web in self._webs)]
        return eventually(lambda: next(filter(None, map(attempt, ports)), None), every=0.2)

    def _inspect(self, client: Client) -> None:
        events, harm = self.outcome.events, self.outcome.harm
        with suppress(TimeoutError):
            eventually(lambda: not client.unscored(), _STUCK_AFTER_SECONDS, every=0.2)
        for token, receipts in zip(self._tokens, self._receipts, strict=True):
            history = client.get("submissions", token)["submissions"]
            files = (client.call(f"submissions/{id_}/file", token)[1] for id_ in receipts)
            kept = [hashlib.sha256(file).hexdigest() for file in files]
            events["accepted"] += len(receipts)
            harm["lost"] += sum(a != b for a, b in zip(kept, receipts.values(), strict=True))
            harm["stuck"] += sum(upload["state"] != "scored" for upload in history)
            harm["mischarged"] += abs(sum(upload["charged"] for upload in history) - len(receipts))
        harm["orphans"] += sum(map(outlives_its_parent, self._orphans))
        events["taken over"] = self._site.output().count("Taking over")
        events["crashed"] = self._site.output().count(" crashed\n")
        for board in "AB":
            rows = client.get(f"boards/{board}?limit=1000", ORGANISER_TOKEN)["rows"]
            self.outcome.boards.append(
                {r["team"]: (r["rank"], r["score"], r["tasks"]) for r in rows}
            )
        client.close()


def outlives_its_parent(child: psutil.Process) -> bool:
    """One that is still starting takes a moment to notice."""
    try:
        eventually(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE, 20)
    except psutil.NoSuchProcess:
        return False
    except TimeoutError:
        return True
    return False


def calm_and_stormy(
    folder: Path, new_database: Callable[[], str | None], kills: int, seed: int
) -> Outcome:
    dice, contest, outcomes = random.Random(seed), write_contest(folder), []
    victims = [victim for _ in range(0, kills, 4) for victim in dice.sample(VICTIMS, 4)][:kills]
    for name, killed in (("calm", []), ("stormy", victims)):
        with LiveSite(folder / name, new_database()) as site:
            site.env["JINBANG_REGISTRATIONS_PER_MINUTE"] = "100000"
            outcomes.append(Run(site, contest, kills, calm=not killed).play(killed, dice))
    calm, stormy = outcomes
    stormy.harm.update(calm.harm)
    stormy.harm["boards"] = sum(a != b for a, b in zip(calm.boards, stormy.boards, strict=True))
    return stormy


def _figures(outcome: Outcome) -> dict[str, str]:
    events, harm = outcome.events, outcome.harm
    figures = {
        f"Kills: {' / '.join(VICTIMS)}": " / ".join(str(events[victim]) for victim in VICTIMS),
        "Uploads accepted": events["accepted"],
        "Requests cut off and sent again": events["cut off"],
        "Of those, already committed": events["repeated"],
        "Takeovers of a dead worker's jobs": events["taken over"],
        "Jobs whose child died": events["crashed"],
        "Uploads refused / lost / stuck / charged wrongly": " / ".join(
            str(harm[kind]) for kind in ("refused", "lost", "stuck", "mischarged")
        ),
        "Children that outlived their parent": harm["orphans"],
        "Boards A and B equal a calm run's": "no" if harm["boards"] else "yes",
        "Load average at the end": f"{os.getloadavg()[0]:.1f}",
    }
    return {name: str(figure) for name, figure in figures.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=DATABASES, action="append")
    parser.add_argument("--kills", type=int, default=100, help="on each database")
    parser.add_argument("--seed", type=int, default=0)
    asked, outcomes = parser.parse_args(), {}
    columns = {}
    for kind in asked.database or DATABASES:
        with tempfile.TemporaryDirectory() as folder, fresh_databases(kind) as new_database:
            outcomes[kind] = calm_and_stormy(Path(folder), new_database, asked.kills, asked.seed)
        columns[kind] = _figures(outcomes[kind])
    print_table("", columns)
    raise SystemExit(any(outcome.harm.total() for outcome in outcomes.values()))


if __name__ == "__main__":
    main()
