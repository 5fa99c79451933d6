"""A process that writes the public's xlsx files, each of which would stall the server a second."""

import logging
from collections.abc import Mapping

from evaluators.contest.contest import Contest
from evaluators.messages import say
from evaluators.processes.parent import Crashed
from leaderboard.jobs.contest_process import LOW_PRIORITY, ContestProcess, Report
from leaderboard.service.errors import Busy
from leaderboard.service.spreadsheets import Table, as_xlsx

_SILENCE_SECONDS = 120

log = logging.getLogger(__name__)


class Workbooks:
    def __init__(self) -> None:
        self._process = ContestProcess("workbooks", _write, _SILENCE_SECONDS, LOW_PRIORITY)
        self.close = self._process.close

    def write(self, contest: Contest, sheets: Mapping[str, Table]) -> bytes:
        try:
            return self._process.carry_out(contest, sheets)
        except (Crashed, OSError) as failure:
            log.error("The process that writes workbooks failed: %s", failure)
            raise Busy(say("admission.no-workbook")) from None


def _write(contest: Contest, sheets: Mapping[str, Table], report: Report) -> bytes:
    return as_xlsx(sheets)
