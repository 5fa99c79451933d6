"""The manual's own examples of kinds and metrics."""

import inspect
import re
from pathlib import Path
from textwrap import dedent

import pytest

from evaluators.contest.settings import spec_from
from evaluators.contest.warnings import idle_settings
from evaluators.formats.yaml_file import read_yaml
from tests.support import years

DOCS = Path(__file__).parents[3] / "docs"


def blocks_in(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return [dedent(block) for block in re.findall(rf"(?s)```{language}\n(.*?)```", text)]


@pytest.mark.parametrize(
    "page", ["contests", "choosing-kinds", "choosing-metrics", "keys", "upload-rules", "totals"]
)
def test_the_manuals_contests_are_valid_and_have_no_idle_setting(page):
    blocks = blocks_in(f"{page}.md", "yaml")
    specs = [spec_from(read_yaml(block.encode(), "contest.yaml")) for block in blocks]
    assert specs
    assert [found for spec in specs for found in idle_settings(spec, has_two_boards=False)] == []


def test_the_manuals_examples_are_the_kind_and_the_metric_that_are_tested():
    code = "".join(block for page in DOCS.rglob("*.md") for block in blocks_in(page, "python"))
    for part in (years.Year, years.year_in, years.YearsOff):
        assert inspect.getsource(part) in code
