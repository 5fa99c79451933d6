from contextlib import closing

import pytest

from leaderboard.server.workbooks import Workbooks
from leaderboard.service.errors import Busy
from leaderboard.service.spreadsheets import as_xlsx
from tests.support.site import quiz


def test_the_child_writes_the_same_workbook_and_its_failure_asks_for_another_try():
    contest, sheets = quiz(), {"A": [["Team", "Total"], ["=猫头鹰", 70.5]]}
    with closing(Workbooks()) as workbooks:
        with pytest.raises(Busy, match="could not write the spreadsheet"):
            workbooks.write(contest, {"no/such:title": sheets["A"]})
        assert workbooks.write(contest, sheets) == as_xlsx(sheets)
