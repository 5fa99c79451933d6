"""A deadline on a site that is kept in a bucket, on a local Hub with a free account's rate limit.

python -m benchmarks.bucket_rush [--uploads N] [--seconds S] [--zip]

The uploads arrive evenly, from 500 teams, at the start of one of the Hub's windows.
"""

import argparse
import io
import os
import tempfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.live_site import CUT_OFF, Client, LiveSite, print_table
from benchmarks.power_night import CONTEST, answers, write_contest

TEAMS = 500


@dataclass(frozen=True)
class Reply:
    is_accepted: bool
    is_in_bucket: bool
    seconds: float


def rush(hub: Any, port: int, files: list[bytes], seconds: float) -> dict[str, str]:
    def register(number: int) -> str:
        with closing(Client(port, CONTEST)) as client:
            return client.register(f"Team {number}")

    def upload(number: int) -> Reply:
        due = began + seconds * number / len(files)
        time.sleep(max(0, due - time.monotonic()))
        try:
            with closing(Client(port, CONTEST)) as client:
                status, receipt = client.upload(tokens[number % TEAMS], files[number])
        except CUT_OFF:
            status, receipt = 0, {}
        is_stored = status == 202 and f"receipts/{receipt['id']}.json" in hub.files
        return Reply(status == 202, is_stored, time.monotonic() - due)

    with ThreadPoolExecutor(64) as pool:
        tokens = list(pool.map(register, range(TEAMS)))
    hub.begin_window()
    began, earlier = time.monotonic(), len(hub.requests)
    with ThreadPoolExecutor(TEAMS) as pool:
        replies = list(pool.map(upload, range(len(files))))
    waits = [reply.seconds for reply in replies if reply.is_accepted]
    return {
        "Accepted": str(len(waits)),
        "In the bucket when answered": str(sum(reply.is_in_bucket for reply in replies)),
        "Refused": str(len(files) - len(waits)),
        "Calls to the Hub": str(len(hub.requests) - earlier),
        "Calls over its limit": str(hub.over_limit),
        "Receipt, median and p95": "{:.1f} s, {:.1f} s".format(*np.percentile(waits, [50, 95])),
        "Last reply": f"{time.monotonic() - began:.0f} s",
    }


def _zipped(content: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("team_result", content)
    return packed.getvalue()


def main() -> None:
    from tests.support.hub import BUCKET_ID, local_hub

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--uploads", type=int, default=500, help=f"at most {3 * TEAMS}")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--zip", action="store_true", help="zips wait in a line of their own")
    asked = parser.parse_args()
    files = [answers(seed) for seed in range(asked.uploads)]
    files = list(map(_zipped, files)) if asked.zip else files
    with (
        tempfile.TemporaryDirectory() as scratch,
        local_hub(Path(scratch, "hub")) as hub,
        LiveSite(Path(scratch)) as site,
    ):
        # Only one process may open the stand-in's files, and a listing's sizes are not used here.
        hub.size_of = lambda digest: 0
        # Here, since the Hub's client reads them on import, before the server is forked.
        os.environ.update(HF_ENDPOINT=hub.url, HF_HOME=scratch, HF_HUB_DISABLE_TELEMETRY="1")
        os.environ.update(HF_HUB_OFFLINE="0", HF_HUB_DISABLE_PROGRESS_BARS="1")
        site.env |= {"JINBANG_BUCKET": f"hf://buckets/{BUCKET_ID}", "JINBANG_BUCKET_TOKEN": "hf_x"}
        port = site.serve(write_contest(Path(scratch))).ready().port
        title = f"{asked.uploads} in {asked.seconds:g} s"
        print_table("", {title: rush(hub, port, files, asked.seconds)})


if __name__ == "__main__":
    main()
