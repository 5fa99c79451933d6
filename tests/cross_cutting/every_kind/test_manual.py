import inspect
from pathlib import Path
from textwrap import indent

from tests.support import declarations, years

ROOT = Path(__file__).parents[3]


def test_the_manual_has_the_tables_that_the_declarations_give():
    manual = (ROOT / "docs" / "scoring.md").read_text(encoding="utf-8")
    for table in (declarations.kinds_table(), declarations.metrics_table()):
        assert table in manual, "paste in what `python -m tests.support.declarations` prints"


def test_the_manuals_examples_are_the_kind_and_the_metric_that_are_tested():
    manual = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    for part in (years.Year, years.year_in, years.YearsOff):
        assert indent(inspect.getsource(part), "   ") in manual
