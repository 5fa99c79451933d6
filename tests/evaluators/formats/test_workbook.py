import re

import pytest

from evaluators.formats.limits import Limits
from evaluators.formats.workbook import read_cells
from tests.support.uploads import as_xlsx, codes, errors_of, with_part

SHEET = "xl/worksheets/sheet1.xml"
BOOK = as_xlsx([["a", None, 1.5], [], [2]])


def test_cells_come_as_a_rectangle_whatever_size_the_sheet_states():
    lying = with_part(BOOK, SHEET, lambda xml: xml.replace(b"A1:C3", b"A1:XFD1048576"))
    for data in (BOOK, lying):
        assert read_cells(data, "f", Limits()) == [["a", None, 1.5], [None] * 3, [2, None, None]]


@pytest.mark.parametrize(
    ("code", "path", "change"),
    [
        ("sheet-too-large", SHEET, lambda x: re.sub(rb'r="(A?)3"', rb'r="\g<1>999999"', x)),
        ("sheet-too-large", "xl/styles.xml", lambda x: x + b"<xf/>" * 200_000),
        ("bad-workbook", SHEET, lambda x: b'<!DOCTYPE a [<!ENTITY b "c">]>' + x),
        ("bad-workbook", SHEET, lambda x: x[:-40]),
        ("bad-workbook", "xl/workbook.xml", lambda x: b"oops"),
    ],
)
def test_workbooks_that_cannot_be_read(code, path, change):
    assert codes(errors_of(read_cells, with_part(BOOK, path, change), "f", Limits())) == [code]
