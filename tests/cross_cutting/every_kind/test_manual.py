from pathlib import Path

from tests.support import declarations

ROOT = Path(__file__).parents[3]


def test_the_manual_has_the_tables_that_the_declarations_give():
    manual = (ROOT / "docs" / "scoring.md").read_text(encoding="utf-8")
    for table in (declarations.kinds_table(), declarations.metrics_table()):
        assert table in manual, "paste in what `python -m tests.support.declarations` prints"
