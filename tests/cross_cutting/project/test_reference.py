"""docs/reference/ against the declarations that it is generated from."""

import pytest

from docs.generator import findings
from docs.generator.fields import Undescribed, fields_table
from docs.generator.pages import PAGES, path_of, text_of
from docs.generator.raised import raised_in
from evaluators.fields import Section
from evaluators.messages import topic_texts

# Only findings that an earlier release stored have these keys.
STORED_ONLY = {"reading.other-form", "reading.unscored-field"}


class Described(Section):
    size: int = 3
    """How many, as
    docs/keys.md says."""


class HalfDescribed(Described):
    colour: str = "red"


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_current(name):
    is_current = path_of(name).read_text(encoding="utf-8") == text_of(name)
    assert is_current, f"docs/reference/{name}.md is stale: run `make docs`"


def test_a_fields_row_comes_from_its_declaration():
    row = fields_table(Described, {}).splitlines()[-1]
    assert row == "| `size` | whole number | `3` | How many, as [keys.md](../keys.md) says. |"


def test_a_field_without_a_docstring_is_refused():
    with pytest.raises(Undescribed, match="`colour` of HalfDescribed"):
        fields_table(HalfDescribed, {})


def test_a_finding_without_a_message_is_refused(monkeypatch):
    monkeypatch.setitem(topic_texts("reading"), "empty-file", {"en": "", "zh": ""})
    with pytest.raises(Undescribed, match="empty-file"):
        text_of("findings")


def test_findings_are_found_however_the_source_names_them(tmp_path):
    (tmp_path / "source.py").write_text(
        "def read():\n"
        '    reject("empty-file", name)\n'
        '    level = "warning" if shifted else "note"\n'
        '    tally.add(level, "joining.ignored-rows")\n'
        '    report("note", f"joining.kept-{which}")\n'
        '    fault = "warning", "not-labels", {}\n'
    )
    assert raised_in(tmp_path / "source.py") == {
        ("error", "reading.empty-file"),
        *((level, "joining.ignored-rows") for level in ("warning", "note")),
        *(("note", f"joining.kept-{which}") for which in ("first", "last")),
        ("warning", "reading.not-labels"),
    }


@pytest.mark.parametrize("topic", ["reading", "joining", "claims", "wrapping", "guess"])
def test_no_finding_is_raised_in_a_way_that_the_page_misses(topic):
    """These topics hold only findings and the parts of their messages."""
    seen = {key for pairs in findings.raised_by_section().values() for _, key in pairs}
    assert {f"{topic}.{name}" for name in topic_texts(topic)} - seen - STORED_ONLY == set()
