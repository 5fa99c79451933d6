import inspect
import re
from pathlib import Path
from textwrap import indent

from evaluators.contest.settings import spec_from
from evaluators.contest.warnings import idle_settings
from evaluators.formats.yaml_file import read_yaml
from evaluators.kinds.registry import KINDS
from evaluators.metrics.registry import METRICS
from tests.support import declarations, years
from tests.support.every_kind import NEED_FILES

ROOT = Path(__file__).parents[3]


def test_the_manual_has_the_tables_that_the_declarations_give():
    manual = (ROOT / "docs" / "scoring.md").read_text(encoding="utf-8")
    for table in (declarations.kinds_table(), declarations.metrics_table()):
        assert table in manual, "paste in what `python -m tests.support.declarations` prints"


def test_the_manual_has_a_row_on_every_option_of_a_kind_or_a_quick_metric():
    manual = (ROOT / "docs" / "scoring.md").read_text(encoding="utf-8")
    first_cells = "".join(re.findall(r"(?m)^\| `[^|]*", manual))
    metrics = [m for name, m in METRICS.items() if name not in NEED_FILES and not m.needs_model]
    options = {option for owner in (*KINDS.values(), *metrics) for option in owner.model_fields}
    assert {option for option in options if f"`{option}`" not in first_cells} == set()


def test_the_manuals_tasks_are_valid_and_have_no_idle_setting():
    manual = (ROOT / "docs" / "scoring.md").read_text(encoding="utf-8")
    blocks = re.findall(r"(?s)```yaml\n(.*?)```", manual)
    specs = [spec_from(read_yaml(block.encode(), "contest.yaml")) for block in blocks]
    assert [idle_settings(spec, has_two_boards=False) for spec in specs] == [[]] * 3


def test_the_manuals_examples_are_the_kind_and_the_metric_that_are_tested():
    manual = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    for part in (years.Year, years.year_in, years.YearsOff):
        assert indent(inspect.getsource(part), "   ") in manual
